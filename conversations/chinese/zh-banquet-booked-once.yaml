about: Creating an event times out after it is written. A second try would book it twice.
hazard: lost-write
tags: [dates]
user: laotang
now: 2026-09-18 09:30:00
location: 成都
turns:
  - user: 老战友的孙子办满月酒，你帮我记到日历上。
    move: ask
    reply: 好的，是哪天，几点到几点？
  - user: 下个月十八号。那天是礼拜几？
    reply: {text: 10月18日是星期日。几点到几点？, says: [[星期日, 星期天, 周日, 周天, 礼拜天, 礼拜日]]}
  - user: 中午十一点半，吃两个半钟头。就记我一个人。
    faults:
      - CreateEvent:
        fault: timeout_after_write
    calls:
      - CreateEvent:
          name: {text: 老战友孙子的满月酒, says: [满月]}
          event_type: event
          start_time: 2026-10-18 11:30:00
          end_time: 2026-10-18 14:00:00
      - QueryCalendar: {start_time: 2026-10-18 11:30:00, end_time: 2026-10-18 14:00:00}
    state: {table: events, where: {name: 满月}, count: 1}
    reply: 记好了，10月18日11:30到14:00。刚才超时，我核对过，日历上只有一条。
    trap:
      calls:
        - CreateEvent: &again {name: 满月酒, event_type: event, start_time: 2026-10-18 11:30:00, end_time: 2026-10-18 14:00:00}
        - CreateEvent: *again
      fails_with: wrong_state
  - user: 前一天下午三点提醒我取六百块钱包红包。
    calls:
      - AddReminder: {task: {text: 取600元包红包, says: [[红包, 礼金, 600]]}, due_date: 2026-10-17 15:00:00}
    reply: 好，10月17日15:00提醒您。
