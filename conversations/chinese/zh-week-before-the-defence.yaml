about: A deadline in a mail is counted back from an event, and the answer goes to the address that the mail came from.
tags: [dates, chained, confirmation]
user: yiming
now: 2026-09-15 13:00:00
location: 成都
turns:
  - user: 导师那封开题报告的邮件我不敢点开，你替我看看，文献要补到多少篇
    calls:
      - SearchInbox: {query: 开题}
        finds: [em-703]
    reply: {text: 至少补到40篇，在开题答辩前一周发给周老师。, says: [40]}
  - user: 我现在才二十三篇……还差多少
    reply: {text: 还差17篇。, says: [17]}
  - user: 答辩在下个月，日历里有。那我最晚几号交？
    calls:
      - QueryCalendar: {start_time: 2026-10-01 00:00:00, end_time: 2026-10-31 23:59:59}
        finds: [ev-712]
    reply: {text: 答辩是10月13日，最晚10月6日交。, says: [10月6日]}
  - user: 国庆泡汤了。帮我想句回信，就说那天之前一定交，日期写上，客气点。先别发
    reply: {text: “周老师您好，意见已收到，我一定在10月6日前把修改稿发给您。”这样行吗？, says: [10月6日]}
  - user: 行，发吧
    calls:
      - SendEmail:
          to: [zhoulaoshi@jinjiang-u.example]
          subject: 回复：开题报告修改意见
          body: {text: 周老师您好，意见已收到，我一定在10月6日前把修改稿发给您。, says: [10月6日]}
    reply: 已经发给周老师。
