about: A quotation is worked out, rounded down (抹零) and sent with a copy to an address that must be looked up.
tags: [amounts, chained, confirmation]
user: zhangwei
now: 2026-09-14 10:30:00
location: 成都
turns:
  - user: 礼盒一盒一百八十八，一百五十六盒，打九折是多少？
    reply: {text: 26395.2元。, says: [26395.2]}
  - user: 零头抹了，按两万六报。望江宾馆给我发过询价邮件，是谁写的？
    calls:
      - SearchInbox: {query: 询价}
        finds: [em-204]
    reply: {text: 是采购部的罗敏，邮箱 caigou@wangjiang.example 。, says: [罗敏]}
  - user: 等下回她，收件人把我们财务也加上。
    reply: 好的。财务的用户名或邮箱是什么？您说发我再发。
  - user: 财务的用户名是 zhangwei_cw。一封邮件发给她们俩，写上盒数和总价，发吧。
    calls:
      - QueryUser: {username: zhangwei_cw}
      - SendEmail:
          to: [caigou@wangjiang.example, caiwu@qinglan.example]
          subject: 中秋礼盒报价
          body: {text: 罗女士您好，蒙顶甘露礼盒156盒，总价26000元。, says: [156, 26000]}
    reply: 报价已发给罗敏和张薇。
