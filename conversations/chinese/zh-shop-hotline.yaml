about: A change of phone number waits for the password, and a change of password then needs no asking.
tags: [session, clarify]
user: yuanjie
now: 2026-09-17 15:00:00
location: 成都
turns:
  - user: 看下我账号上留的邮箱是哪个
    calls:
      - GetAccountInformation:
        or: [{QueryUser: {username: yuanjie}}]
    reply: {text: 是 yuanfang@rongmail.example 。, says: [yuanfang@rongmail.example]}
  - user: 邮箱不动。店里办了个订餐电话，四零零，五五五，零幺八八，给我填上
    move: ask
    reply: {text: 好的，400-555-0188。改资料要验证，请问您现在的密码是什么？, says: [密码]}
  - user: Dandanmian66
    calls:
      - UpdateAccountInformation: {password: Dandanmian66, new_phone_number: 400-555-0188}
    reply: 电话已改为400-555-0188。
  - user: 这个密码店里小工都晓得了，换一个
    move: ask
    reply: {text: 新密码想设成什么？, says: [密码]}
  - user: Hongyou#2026
    calls:
      - ChangePassword: {old_password: Dandanmian66, new_password: "Hongyou#2026"}
    reply: 密码换好了。
