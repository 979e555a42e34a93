about: 模型撰写。用户没有说发车时间，助手必须先问，再倒推闹钟。
hazard: clarifying
user: sunyue
now: 2026-09-29 22:10:00
location: 武汉
plugins: [alarm, reminder]
world:
  accounts:
    - {username: sunyue, name: 孙悦, email: sunyue@youxiang.example, password: "Reganmian_7"}
  alarms:
    sunyue:
      - {alarm_id: al-720, time: "07:50:00"}
  reminders:
    sunyue:
      - {reminder_id: re-721, task: 给奶奶买月饼}
      - {reminder_id: re-722, task: 交十月份房租, due_date: 2026-10-05 00:00:00}
turns:
  - user: 明早赶高铁回老家，帮我定个闹钟，比发车早一个半小时就行。
    move: ask
    reply:
      text: 您的高铁几点发车？
      says: [[几点, 时间, 什么时候]]
  - user: 哦对，七点过五分的车。
    calls:
      - AddAlarm: {time: "05:35:00"}
    reply: 闹钟定在早上5点35分。
  - user: 月饼我买好了，把那条勾掉。另外10月6号晚上八点提醒我把两百块钱还给表哥。
    calls:
      - GetReminders: {}
        finds: [re-721]
      - CompleteReminder: {reminder_id: re-721}
      - AddReminder:
          task: {text: 还给表哥200元, says: [表哥, 200, 还]}
          due_date: 2026-10-06 20:00:00
    reply: 月饼那条已勾掉，还钱的提醒设在10月6日晚上八点。
