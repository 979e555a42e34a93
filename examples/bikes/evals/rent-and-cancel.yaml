user: mira
now: 2026-05-04 10:00:00
turns:
  - user: Rent me the cargo bike at Harbour for 2 hours.
    calls:
      - list_bikes: {station: Harbour}
        finds: [B-1]
      - rent_bike: {bike_id: B-1, rider: mira, hours: 2}
        issues: rent_first
        returns: {cents: 1800}
    reply: {text: B-1 is yours for $18., says: [18]}
  - user: It is raining. Cancel that.
    calls:
      - cancel_rental: {rental_id: rent_first, reason: {text: It is raining, says: [[rain, raining, weather]]}}
    state: {table: rentals, where: {cancelled: 0}, count: 0}
    reply: It is cancelled.
