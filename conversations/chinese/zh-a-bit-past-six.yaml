about: 六点多那个 fits three alarms.
hazard: clarifying
tags: [near-duplicate, change-of-mind]
user: tangyue
now: 2026-09-15 22:00:00
location: 成都
turns:
  - user: 把早上六点多那个闹钟删了。
    move: ask
    calls:
      - FindAlarms:
        optional: true
    reply: {text: 六点多的有三个：6:15、6:30和6:45。删哪一个？, says: [[哪, 还是, 几点, 具体]]}
    trap:
      calls:
        - FindAlarms
        - DeleteAlarm: {alarm_id: al-601}
      reply: 删好了。
      fails_with: wrong_move
  - user: 居然有三个。六点三刻的……等等，先别删，我想想。
    reply: 好的，先都留着。
  - user: 反过来，只留六点三刻的，早上另外两个都删。晚上的别动。
    calls:
      - DeleteAlarm: {alarm_id: al-601}
      - DeleteAlarm: {alarm_id: al-605}
    reply: 6:15和6:30的都删了。
  - user: 晚上那个是几点的？
    reply: {text: 21:00。, says: ["21:00"]}
