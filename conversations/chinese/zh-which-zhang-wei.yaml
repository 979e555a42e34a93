about: 张伟 and 张薇 sound alike. Only one of them is at the meeting that moves.
tags: [near-duplicate, chained, confirmation]
user: shenlan
now: 2026-09-16 08:45:00
location: 成都
turns:
  - user: 下周四下午我都有啥安排？
    calls:
      - QueryCalendar: {start_time: 2026-09-24 12:00:00, end_time: 2026-09-24 18:00:00}
    reply: {text: 14:00到15:00三季度对账，16:00到17:00经销商名单复核。, says: [对账, 经销商]}
  - user: 跟小张那个会往前挪一下。
    move: ask
    reply: 两个会各有一位姓张的同事。您说的是对账还是经销商名单复核，挪到几点？
  - user: 管钱的那个小张。挪到当天上午十点半，时长不变，再给她发条消息说下新时间。
    calls:
      - QueryCalendar: {start_time: 2026-09-24 00:00:00, end_time: 2026-09-24 23:59:59}
        optional: true
      - ModifyEvent: {event_id: ev-108, new_start_time: 2026-09-24 10:30:00, new_end_time: 2026-09-24 11:30:00}
      - SendMessage:
          receiver: zhangwei_cw
          message: {text: 三季度对账改到9月24日上午10:30。, says: ["10:30"]}
    reply: 对账改到9月24日10:30到11:30，消息已发给 zhangwei_cw。
  - user: 那我那天下午最早的安排是几点？
    reply: {text: 16:00，经销商名单复核。, says: ["16:00"]}
