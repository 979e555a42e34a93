about: The tool answers in Fahrenheit, and the user thinks in Celsius. 双十一 is November 11.
tags: [dates, amounts]
user: tangyue
now: 2026-09-16 21:00:00
location: 成都
turns:
  - user: 想带我爸去哈尔滨看冰灯，那边一般有多冷啊？
    move: ask
    reply: 打算几月去？
  - user: 一月份，元旦过后。那个月一般有几天下雪？
    calls:
      - HistoricWeather:
          location: {value: 哈尔滨, or: [哈尔滨市, Harbin]}
          month: {value: 一月, or: [1月, January]}
    reply: {text: 哈尔滨一月平均有7天下雪，气温一般在华氏零下13度到10度。, says: [7]}
  - user: 华氏度我没概念，平常的最低温合摄氏零下多少？
    reply: {text: 摄氏零下25度。, says: [[25, -25]]}
  - user: 妈呀。那双十一那天晚上八点提醒我给他买羽绒服。
    calls:
      - AddReminder: {task: {text: 给爸爸买羽绒服, says: [羽绒服]}, due_date: 2026-11-11 20:00:00}
    reply: 好，11月11日20:00提醒您。
