about: 小学老师要设补课的提醒和闹钟，却没说时间，助手得先问。本对话由模型编写。
hazard: clarifying
user: he_laoshi
now: 2026-09-15 17:30:00
location: 成都
plugins: [alarm, reminder]
world:
  accounts:
    - {username: he_laoshi, name: 何静, email: hejing@qingxi-school.example, password: Hejing-915}
  alarms:
    he_laoshi:
      - {alarm_id: al-711, time: 06:50:00}
      - {alarm_id: al-712, time: 13:40:00}
  reminders:
    he_laoshi:
      - {reminder_id: re-721, task: 收三（2）班的秋游回执, due_date: 2026-09-15 16:00:00}
      - {reminder_id: re-722, task: 收三（2）班的校服尺码表, due_date: 2026-09-18 16:00:00}
turns:
  - user: 明早要去给请病假的娃娃补课，得比平时早起，帮我加个闹钟。
    move: ask
    calls:
      - FindAlarms:
        optional: true
    reply:
      text: 好的，闹钟想定在几点？
      says: [[几点, 时间, 多早, 多久, 什么时候]]
  - user: 六点一刻吧。再提醒我周四下午三点把借的投影仪还给周老师。对了，秋游回执收齐了，那条打个勾。
    calls:
      - AddAlarm: {time: 06:15:00}
      - AddReminder:
          task: {text: 把投影仪还给周老师, says: [投影仪, [还, 归还], 周老师]}
          due_date: 2026-09-17 15:00:00
      - GetReminders:
        finds: [re-721]
      - CompleteReminder: {reminder_id: re-721}
    reply: 闹钟定在早上6:15；9月17日（周四）下午3点提醒您还投影仪；秋游回执那条已标为完成。
