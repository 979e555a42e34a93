about: 模型撰写。先查出差地的天气，再按邮件里的报价回信还价。
user: maxiaolin
now: 2026-11-09 09:20:00
location: 苏州
plugins: [email, weather]
world:
  accounts:
    - {username: maxiaolin, name: 马晓琳, email: maxiaolin@chahang.example, password: "Biluochun!3"}
  weather:
    哈尔滨:
      - {date: 2026-11-09, high: 39, low: 25, conditions: 多云}
      - {date: 2026-11-10, high: 36, low: 23, conditions: 晴}
      - {date: 2026-11-11, high: 32, low: 14, conditions: 中雪}
      - {date: 2026-11-12, high: 28, low: 10, conditions: 多云}
  emails:
    maxiaolin:
      - {email_id: em-730, date: 2026-11-06 15:30:00, sender: wang@hengda-baozhuang.example, receivers: [maxiaolin@chahang.example], subject: 春节礼盒报价, body: 马经理您好，春节礼盒两千套，总价三万六千元，含税含运费，12月20日前交货。恒达包装 王志强}
turns:
  - user: 后天去哈尔滨出差，那天下不下雪？
    calls:
      - ForecastWeather: {location: 哈尔滨}
    reply:
      text: 后天（11月11日）哈尔滨有中雪，最高32华氏度，最低14华氏度。
      says: [雪]
  - user: 找一下恒达王总发来的礼盒报价，替我回封邮件：总价再让两千我们就签，交货要提前到12月10号。把还价后的总价写清楚，直接发就行。
    calls:
      - SearchInbox: {query: 礼盒}
        finds: [em-730]
      - SendEmail:
          to: [wang@hengda-baozhuang.example]
          subject: {text: 回复：春节礼盒报价, says: []}
          body: {text: 王总您好，总价如能降到34000元，并提前到12月10日交货，我们就签合同。马晓琳, says: [34000, 12月10日]}
    reply: 已回复王总，还价到34000元，要求12月10日交货。
