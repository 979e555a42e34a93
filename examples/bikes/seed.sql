create table bikes (id text primary key, kind text, station text, cents_an_hour integer);
create table rentals (
    id text primary key, bike_id text, rider text, due text, cents integer, cancelled integer, reason text
);
insert into bikes values ('B-1', 'cargo', 'Harbour', 900), ('B-2', 'city', 'Harbour', 400), ('B-3', 'tandem', 'Zoo', 700);
