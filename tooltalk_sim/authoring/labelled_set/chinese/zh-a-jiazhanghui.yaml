about: 模型撰写。从消息里找到改过时间的家长会，记进日历，再给家人发消息。
user: liujg
now: 2026-04-14 12:30:00
location: 成都
plugins: [calendar, message]
world:
  accounts:
    - {username: liujg, name: 刘建国, email: liujg@youxiang.example, password: "Gaiwan_1982"}
    - {username: helaoshi, name: 何敏, email: hemin@xiaoxue.example, password: "Fenbi-302"}
    - {username: chenfang, name: 陈芳, email: chenfang@youxiang.example, password: "Furong*88"}
  messages:
    liujg:
      - {message_id: ms-701, timestamp: 2026-04-10 16:40:00, sender: helaoshi, message: 各位家长好，期中家长会定于4月16日（周四）下午三点到四点半，在三年级二班教室召开。}
      - {message_id: ms-702, timestamp: 2026-04-13 18:05:00, sender: helaoshi, message: 因学校另有安排，家长会改到4月17日（周五）下午两点半到四点，地点改在阶梯教室。}
turns:
  - user: 何老师（helaoshi）发消息说的家长会，到底是哪天几点开始啊？好像改过一回。
    calls:
      - SearchMessages: {sender: helaoshi}
        finds: [ms-702]
    reply:
      text: 改到了4月17日（周五）下午两点半，在阶梯教室，四点结束。
      says: [[4月17日, 周五, 星期五], 两点半]
  - user: 给我记到日历上，地点也写上，就我一个人去。
    calls:
      - CreateEvent:
          name: {text: 期中家长会, says: [家长会]}
          event_type: event
          start_time: 2026-04-17 14:30:00
          end_time: 2026-04-17 16:00:00
          location: {text: 阶梯教室, says: [阶梯教室]}
        issues: ev-710
    reply: 记好了，4月17日下午两点半到四点，阶梯教室。
  - user: 再跟我爱人（chenfang）说一声，周五我去开家长会，让她五点去幼儿园接二宝。
    calls:
      - SendMessage:
          receiver: chenfang
          message: {text: 周五我去开家长会，你下午五点去幼儿园接二宝。, says: [[周五, 星期五, 4月17日], 家长会, 五点, 二宝]}
    reply: 已经发给她了。
