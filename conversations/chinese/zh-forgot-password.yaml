about: A retired man resets his password a step at a time, and reads the code out with 幺 for one.
tags: [session, clarify]
now: 2026-09-15 09:00:00
location: 成都
turns:
  - user: 同志你好，我密码忘了，登不上去了。
    move: ask
    reply: 别着急。请问您的用户名和注册邮箱是什么？
  - user: 我女儿给我写在本子上的，用户名 laotang，邮箱 tangdegui@rongmail.example
    calls:
      - SendVerificationCode: {username: laotang, email: tangdegui@rongmail.example}
        issues: "170916"
    reply: 验证码已经发出。请告诉我那六位数字，还有您想用的新密码。
  - user: 收到了，幺拐零九幺六。新密码我还没想好，等一下。
    reply: 好的，验证码是170916。新密码想好了告诉我。
  - user: 就用 Gaiwancha55 吧。改好了帮我登上。
    calls:
      - ResetPassword: {username: laotang, verification_code: "170916", new_password: Gaiwancha55}
      - UserLogin: {username: laotang, password: Gaiwancha55}
    reply: 密码改好了，也已经帮您登录。
  - user: 要得，麻烦你了。
    reply: 不客气，新密码记得写到本子上。
