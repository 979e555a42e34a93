about: 两万三 less 八千 is owed by 月底. An older mail from the same supplier has 三万二.
tags: [amounts, dates, chained, confirmation]
user: zhangwei_cw
now: 2026-09-15 10:00:00
location: 成都
turns:
  - user: 翻一下邮件，雅安茶厂的秋茶我们还欠多少？
    calls:
      - SearchInbox: {query: 秋茶}
        finds: [em-251]
    reply: {text: 货款23000元，已付定金8000元，还欠15000元，对方要求本月底前结清。, says: [15000]}
  - user: 要是这周先付六千五，还剩多少？
    reply: {text: 还剩8500元。, says: [8500]}
  - user: 就这么办。拟个回信，说这周先付多少、剩下多少月底付清，两个数都写上。先别发，给我看看。
    reply: {text: 草稿：“您好，秋茶尾款本周先付6500元，其余8500元月底付清。”可以发吗？, says: [6500, 8500]}
  - user: 可以，发。再在月底最后一天上午十点提醒我付尾款。
    calls:
      - SendEmail:
          to: [zhangdan@yaancha.example]
          subject: 秋茶尾款
          body: {text: 您好，秋茶尾款本周先付6500元，其余8500元月底付清。, says: [6500, 8500]}
      - AddReminder: {task: {text: 付雅安茶厂秋茶尾款, says: [[尾款, 余款, 货款, 8500]]}, due_date: 2026-09-30 10:00:00}
    reply: 邮件发了，9月30日10:00提醒您付尾款。
