about: A daughter signs in on her father's phone, and hands it back. Each alarm belongs on one account.
tags: [session, dates]
user: laotang
now: 2026-09-19 19:30:00
location: 成都
turns:
  - user: 我是他女儿，借我爸手机用一下，切到我的号，tangyue。
    move: ask
    reply: {text: 好的，请问 tangyue 的密码是什么？, says: [密码]}
  - user: yueyue_0909。登上以后看看我下周二上午有没有班。
    calls:
      - LogoutUser
      - UserLogin: {username: tangyue, password: yueyue_0909}
      - QueryCalendar: {start_time: 2026-09-22 09:00:00, end_time: 2026-09-22 11:00:00}
    reply: {text: 已切到您的账号。9月22日上午没有排班。, says: [[没有, 没班, 没排, 没安排, 没事, 无班, 无安排, 无日程, 未安排, 休息, 空, 不上班, 不用上班]]}
  - user: 太好了。他那天八点四十复查，路上三刻钟，还得提前二十分钟到，几点出门？
    reply: {text: 早上7:35出门。, says: ["7:35"]}
  - user: 给我记个提醒，那天出门的点，陪爸复查。然后换回我爸的号，laotang，密码 Huamei1955，给他定个闹钟，比出门早半个钟头。
    calls:
      - AddReminder: {task: {text: 陪爸复查, says: [[复查, 复诊, 医院, 看病]]}, due_date: 2026-09-22 07:35:00}
      - LogoutUser
      - UserLogin: {username: laotang, password: Huamei1955}
      - AddAlarm: {time: "07:05:00"}
    reply: 您的提醒记在9月22日7:35。已换回您父亲的账号，闹钟定在7:05。
