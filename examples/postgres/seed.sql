create table tickets (
    id uuid primary key default gen_random_uuid(),
    customer text not null,
    subject text not null,
    status text not null default 'open',
    opened timestamptz not null default now()
);
insert into tickets values ('11111111-1111-4111-8111-111111111111', 'omar', 'The invoice has the wrong address', 'open', '2026-04-28 14:00:00Z');
