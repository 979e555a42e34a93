about: A meeting is given a piece at a time, read back before it is booked, and then cut short.
tags: [dates, confirmation, change-of-mind]
user: shenlan
now: 2026-09-14 09:20:00
location: 成都
turns:
  - user: 下周想约销售和仓库碰一下礼盒的事，帮我排个会。
    move: ask
    reply: 好的。定在下周哪天、几点，开多久，请哪几位？
  - user: 下周三下午两点一刻，一个半小时，叫上 zhangwei 和 maqiang，名字就叫礼盒碰头会。你先把日期和起止时间报一遍，我点头了再建。
    reply: {text: 礼盒碰头会，9月23日周三，14:15到15:45，请 zhangwei 和 maqiang 参加。这样建可以吗？, says: [9月23日, "14:15", "15:45"]}
  - user: 对，建吧。
    calls:
      - CreateEvent:
          name: {text: 礼盒碰头会, says: [礼盒]}
          event_type: meeting
          start_time: 2026-09-23 14:15:00
          end_time: 2026-09-23 15:45:00
          attendees: [zhangwei, maqiang]
        issues: ev-150
    reply: 建好了，9月23日14:15到15:45。
  - user: 想了想用不了那么久，三刻钟就够了，开始时间不变。
    calls:
      - ModifyEvent: {event_id: ev-150, new_start_time: 2026-09-23 14:15:00, new_end_time: 2026-09-23 15:00:00}
    reply: 改好了，14:15到15:00。
  - user: 他们俩那边会自动收到通知吗？不会的话也不用你发，我等下当面说。
    reply: {text: 不会，建日程和改日程都不会通知参会的人。, says: [[不会, 收不到, 不通知, 不自动, 不发, 没有通知, 未通知]]}
