about: A surname is told from its homophone by the parts of its character, and the first username is taken.
tags: [session, failing-call]
now: 2026-09-16 20:00:00
location: 成都
turns:
  - user: 我想注册个账号，要些啥？
    reply: {text: 需要用户名、密码和邮箱，姓名和电话可以选填。, says: [[用户名, 账号名, 账户名], 密码, [邮箱, 邮件]]}
  - user: 用户名 xiaoman，密码 Lizhi_0707，邮箱 zxm@rongmail.example。姓名也填上，章晓曼，立早章，不是弓长张。电话不留。
    calls:
      - RegisterUser: {username: xiaoman, password: Lizhi_0707, email: zxm@rongmail.example, name: 章晓曼}
        fails: true
    reply: {text: 用户名 xiaoman 已被占用，请换一个。, says: [[占用, 存在, 被注册, 有人, 被人, 被使用, 换, 重名]]}
  - user: 啊，撞名了。那我密码和邮箱也得换吗？
    reply: {text: 不用，只换用户名就行。, says: [[不用, 不需要, 无需, 不必, 不变, 照旧, 沿用, 只换, 只需, 只要, 只改]]}
  - user: 那就 xiaoman77
    calls:
      - RegisterUser: {username: xiaoman77, password: Lizhi_0707, email: zxm@rongmail.example, name: 章晓曼}
    reply: 注册成功，章晓曼，您现在已经登录。
