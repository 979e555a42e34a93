about: 模型撰写。用户没说闹钟定几点，助手得先问，再换闹钟、加提醒。
hazard: clarifying
user: hejiayi
now: 2026-05-11 21:10:00
location: 成都
plugins: [alarm, reminder]
world:
  accounts:
    - {username: hejiayi, name: 何佳怡, email: jiayi@hejia.example, password: Furong511}
  alarms:
    hejiayi:
      - {alarm_id: al-711, time: 07:30:00}
      - {alarm_id: al-712, time: 19:30:00}
  reminders:
    hejiayi:
      - {reminder_id: re-711, task: 交燃气费, due_date: 2026-05-20 00:00:00}
turns:
  - user: 明天要陪外婆去医院复查，得早起，帮我把早上的闹钟换一下。
    move: ask
    calls:
      - FindAlarms:
        optional: true
    reply:
      text: 您早上的闹钟现在是七点半，想换成几点？
      says: [[几点, 时间, 多早, 什么时候]]
  - user: 差一刻六点吧，原来那个删掉。再加个提醒，明早六点二十，带上外婆的医保卡。
    calls:
      - FindAlarms:
        optional: true
      - DeleteAlarm: {alarm_id: al-711}
      - AddAlarm: {time: 05:45:00}
      - AddReminder:
          task: {text: 带上外婆的医保卡, says: [医保卡]}
          due_date: 2026-05-12 06:20:00
    reply: 七点半的闹钟删了，新闹钟是早上五点四十五。明早六点二十提醒您带外婆的医保卡。
