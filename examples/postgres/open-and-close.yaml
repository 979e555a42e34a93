user: omar
now: 2026-05-04 10:00:00
turns:
  - user: My printer is jammed. Please open a ticket.
    calls:
      - open_ticket: {customer: omar, subject: {text: The printer is jammed, says: [printer]}}
        issues: 22222222-2222-4222-8222-222222222222
    reply: I have opened a ticket.
  - user: It works again, so close that one.
    calls:
      - close_ticket: {ticket_id: 22222222-2222-4222-8222-222222222222}
    reply: It is closed.
