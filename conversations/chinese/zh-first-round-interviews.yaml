about: Every first interview moves by a day, the final one stays, and one is dropped just before the change.
tags: [bulk, confirmation, change-of-mind]
user: xiaoman
now: 2026-09-17 16:00:00
location: 成都
turns:
  - user: 下周二我排了哪几个岗位的面试？
    calls:
      - QueryCalendar: {start_time: 2026-09-22 00:00:00, end_time: 2026-09-22 23:59:59}
    reply: {text: 9:30茶艺师初试，10:30电商运营初试，14:00会计终面，16:00库管初试。, says: [茶艺, [电商, 运营], 会计, 库管]}
  - user: 初试想全部顺延一天，钟点不变，终面不动。先说说会动到哪几场，别急着改。
    reply: {text: 茶艺师、电商运营和库管这三场会改到9月23日，钟点不变。要改吗？, says: [茶艺, [电商, 运营], 库管]}
  - user: 库管那个人刚来电话说不来了，那场直接删掉。其余照改。
    calls:
      - ModifyEvent: {event_id: ev-302, new_start_time: 2026-09-23 09:30:00, new_end_time: 2026-09-23 10:00:00}
      - ModifyEvent: {event_id: ev-315, new_start_time: 2026-09-23 10:30:00, new_end_time: 2026-09-23 11:00:00}
      - DeleteEvent: {event_id: ev-321}
    reply: 茶艺师和电商运营改到了9月23日，库管那场已删除。
  - user: 这样周二还剩哪场？
    reply: {text: 只剩14:00的会计终面。, says: [会计]}
