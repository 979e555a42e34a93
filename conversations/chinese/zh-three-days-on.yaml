about: 大后天 is three days on, the last day that the forecast reaches. A reminder depends on it.
tags: [dates, conditional]
user: zhangwei
now: 2026-09-14 18:00:00
location: 成都
turns:
  - user: 大后天要出差，那边天气咋样？
    calls:
      - QueryCalendar: {start_time: 2026-09-17 00:00:00, end_time: 2026-09-17 23:59:59}
        finds: [ev-219]
        optional: true
    reply: 您说的是去重庆那趟吗？
  - user: 对，去重庆。
    calls:
      - ForecastWeather: {location: {value: 重庆, or: [重庆市, Chongqing]}}
    reply: {text: 9月17日重庆有雷阵雨，气温22到28摄氏度。, says: [[雷阵雨, 阵雨, 雷雨, 有雨, 下雨, 降雨]]}
  - user: 那明天呢，也下？
    reply: {text: 明天重庆是晴天。, says: [晴]}
  - user: 行。出差前一天晚上九点半提醒我带伞。
    calls:
      - AddReminder: {task: {text: 带伞, says: [[伞, 雨具]]}, due_date: 2026-09-16 21:30:00}
    reply: 好，9月16日21:30提醒您带伞。
