about: One mail gives the holidays and the 调休 workdays, and a later one lengthens the holiday.
tags: [dates, chained, near-duplicate]
user: xiaoman
now: 2026-09-14 14:00:00
location: 成都
turns:
  - user: 沈总发过放假安排的邮件，你看下，国庆后哪天开始上班？
    calls:
      - SearchInbox: {query: 放假}
        finds: [em-301, em-318]
    reply: {text: 10月9日周五上班。沈总后来又发了一封，说国庆多放一天。, says: [10月9日]}
  - user: 那这个周末能双休不？
    reply: {text: 不能，9月20日周日调休上班。, says: [[周日, 星期日, 星期天, 周天, 礼拜天, 9月20日], [上班, 补班, 调休, 工作日]]}
  - user: 唉。节后第二个工作日要盘点办公用品，帮我记到日历上，就我自己。
    move: ask
    reply: 节后第二个工作日是10月10日，周六调休上班。几点到几点？
  - user: 上午九点半到十一点。
    calls:
      - CreateEvent:
          name: {text: 盘点办公用品, says: [盘点]}
          event_type: event
          start_time: 2026-10-10 09:30:00
          end_time: 2026-10-10 11:00:00
    reply: 记好了，10月10日9:30到11:00盘点办公用品。
