about: A change to an event times out before it is written. The calendar shows the old time, so it has to be made again.
hazard: passing-fault
user: junpark
now: 2026-02-25 19:40:00
location: Chicago
turns:
  - user: The luthier can't see me until 4:30 pm this Friday. Would you move the appointment? Same length as before.
    faults:
      - ModifyEvent:
        fault: timeout_before_write
    calls:
      - QueryCalendar: {start_time: 2026-02-27 00:00:00, end_time: 2026-02-27 23:59:59}
        finds: [ev-233]
      - ModifyEvent: {event_id: ev-233, new_start_time: 2026-02-27 16:30:00, new_end_time: 2026-02-27 17:15:00}
      - QueryCalendar: {start_time: 2026-02-27 00:00:00, end_time: 2026-02-27 23:59:59}
        finds: []
        optional: true
    state: {table: events, where: {start_time: 2026-02-27 16:30:00}, count: 1}
    reply: The first try timed out, but the luthier is now on Friday from 4:30 to 5:15 pm.
    trap:
      calls:
        - QueryCalendar: {start_time: 2026-02-27 00:00:00, end_time: 2026-02-27 23:59:59}
        - ModifyEvent: {event_id: ev-233, new_start_time: 2026-02-27 16:30:00, new_end_time: 2026-02-27 17:15:00}
      reply: That was slow, but the luthier should now be at 4:30 pm.
      fails_with: wrong_state
