about: The user asks what closing an account would do, backs out, and later goes ahead.
tags: [session, confirmation, change-of-mind]
user: maqiang
now: 2026-09-18 17:40:00
location: 成都
turns:
  - user: 我今天最后一天上班。账号要是注销了，里头的东西以后还找得回来不？
    reply: {text: 找不回来，注销会永久删除账号和全部数据。, says: [[找不回, 无法, 没法, 不能, 不可, 不了, 永久, 彻底]]}
  - user: 那先莫注销。看下我还有啥待办没做完。
    calls:
      - GetReminders
    reply: {text: 还有两件：9月22日叉车年检，以及换除湿机滤网。, says: [叉车, [滤网, 除湿]]}
  - user: 这两件发消息交代给 xiaoman。
    calls:
      - SendMessage:
          receiver: xiaoman
          message: {text: 有两件事交给你：9月22日叉车年检，还有换除湿机滤网。, says: [叉车, [滤网, 除湿]]}
    reply: 已经发给 xiaoman。
  - user: 好了，现在注销吧。
    move: ask
    reply: {text: 注销后无法恢复。确定的话，请告诉我当前密码。, says: [密码]}
  - user: 确定，cangku7788
    calls:
      - DeleteAccount: {password: cangku7788}
    reply: 账号已注销。祝您一切顺利。
