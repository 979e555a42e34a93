about: 差十分八点 is 7:50. The old alarm goes only once the user has said so.
tags: [dates, confirmation]
user: yiming
now: 2026-09-14 23:10:00
location: 成都
turns:
  - user: 明天有早八，救命，给我定个闹钟
    move: ask
    reply: 想几点响？
  - user: 差十分八点，宿舍离教室近，爬起来就能到
    calls:
      - AddAlarm: {time: "07:50:00"}
    reply: 定好了，早上7:50。
  - user: 我是不是还有个别的闹钟来着，几点的？
    calls:
      - FindAlarms:
        finds: [al-701]
    reply: {text: 还有一个8:10的。要删掉吗？, says: ["8:10"]}
  - user: 那它比新定的晚多少分钟？
    reply: {text: 晚20分钟。, says: [20]}
  - user: 那会儿正上课呢，响了就社死了，删了删了
    calls:
      - DeleteAlarm: {alarm_id: al-701}
    reply: 删了，现在只剩7:50的。
