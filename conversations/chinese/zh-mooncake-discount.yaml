about: 八折 is 80% of the price and 七五折 is 75%. The order grows past the second threshold before it is sent.
tags: [amounts, change-of-mind, confirmation]
user: xiaoman
now: 2026-09-15 11:00:00
location: 成都
turns:
  - user: 桂香斋给我发过月饼报价，订四十盒的话一共多少钱？
    calls:
      - SearchInbox: {query: 月饼}
        finds: [em-307]
    reply: {text: 每盒150元，40盒打八折，一共4800元。, says: [4800]}
  - user: 要是凑到五十盒呢？
    reply: {text: 50盒打七五折，一共5625元。, says: [5625]}
  - user: 那还是四十盒吧。你等我问下沈总再发邮件哈。
    reply: 好的，先不发，等您消息。
  - user: 沈总说给客户也带上，订六十盒。回他们邮件吧，盒数和折后总价都写清楚。
    calls:
      - SendEmail:
          to: [tuangou@guixiangzhai.example]
          subject: 订购云腿月饼
          body: {text: 您好，我们订云腿月饼60盒，折后总价6750元。, says: [60, 6750]}
    reply: 发好了：60盒，折后6750元。
