about: A night shift ends on the next day. The first swap that is offered would run into a day shift.
tags: [dates, confirmation]
user: tangyue
now: 2026-09-16 00:30:00
location: 成都
turns:
  - user: 还没睡。我这周五的夜班是几点到几点来着？
    calls:
      - QueryCalendar: {start_time: 2026-09-18 00:00:00, end_time: 2026-09-18 23:59:59}
        finds: [ev-614]
    reply: {text: 9月18日22:00到第二天早上8:00。, says: ["22:00", "8:00"]}
  - user: 同事想跟我换，换成这个礼拜天晚上的。那我是几号早上下班？先别改，我还没答应。
    reply: {text: 9月21日周一早上8:00下班。, says: [9月21日]}
  - user: 那天我有别的班吗？
    calls:
      - QueryCalendar: {start_time: 2026-09-21 00:00:00, end_time: 2026-09-21 23:59:59}
        finds: [ev-607]
    reply: {text: 有，8:00到16:00是白班，正好连上。, says: [白班]}
  - user: 连轴转可不行。跟她说好了，换到礼拜六晚上，钟点一样，改吧。
    calls:
      - ModifyEvent: {event_id: ev-614, new_start_time: 2026-09-19 22:00:00, new_end_time: 2026-09-20 08:00:00}
    reply: 改好了，9月19日22:00到20日8:00。
