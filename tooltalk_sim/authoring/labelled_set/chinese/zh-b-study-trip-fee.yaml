about: 研学费用更正过一次，班主任查到最新的数目后写邮件告诉家委会。本对话由模型编写。
user: fang_laoshi
now: 2026-10-19 10:05:00
location: 合肥
plugins: [email, accounts]
world:
  accounts:
    - {username: fang_laoshi, name: 方志远, email: fangzy@luyang-school.example, password: Zhiyuan-1019}
    - {username: jiawei_xu, name: 许红梅, email: xuhongmei@youxiang.example, password: Hongmei-703}
  emails:
    fang_laoshi:
      - {email_id: em-731, date: 2026-10-12 09:00:00, sender: deyu@luyang-school.example, receivers: [fangzy@luyang-school.example], subject: 七年级研学活动通知, body: 研学定于11月6日，每生收费320元，请各班于10月28日前收齐。}
      - {email_id: em-732, date: 2026-10-16 16:30:00, sender: deyu@luyang-school.example, receivers: [fangzy@luyang-school.example], subject: 研学费用更正, body: 因车费下调，每生收费改为285元，缴费截止日期提前到10月26日。活动日期不变。}
      - {email_id: em-733, date: 2026-10-17 08:15:00, sender: zongwu@luyang-school.example, receivers: [fangzy@luyang-school.example], subject: 十一月午餐费, body: 十一月午餐费每生294元，10月30日前缴纳。}
turns:
  - user: 德育处发的研学通知，最后定的是每人多少钱？我们班四十二个人，总共该收多少？
    calls:
      - SearchInbox: {query: 研学}
        finds: [em-732]
    reply:
      text: 更正后是每人285元，42人共11970元，10月26日截止。
      says: [285元, 11970元]
  - user: 给家委会的许红梅写封邮件，她用户名是 jiawei_xu。把每人交多少、哪天截止告诉她，请她帮忙代收。
    calls:
      - QueryUser: {username: jiawei_xu}
      - SendEmail:
          to: [xuhongmei@youxiang.example]
          subject: {text: 研学费用代收, says: []}
          body:
            text: 许女士您好，本次研学每人285元，10月26日截止，麻烦您帮忙代收，谢谢。
            says: [285元, 10月26日, [代收, 收齐, 收一下, 收取]]
    reply: 邮件已发给许红梅，写明了每人285元、10月26日截止，并请她代收。
