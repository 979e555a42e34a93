about: An alarm moves only if tomorrow is wet, and the user means the morning though she does not say so.
tags: [conditional, dates]
user: yuanjie
now: 2026-09-15 20:00:00
location: 成都
turns:
  - user: 今天成都这是啥天气哦，在后厨一天都没出去
    calls:
      - CurrentWeather: {location: {value: 成都, or: [成都市, Chengdu]}}
    reply: {text: 今天成都是小雨，20到25摄氏度。, says: [雨]}
  - user: 一下雨去批发市场就堵。平时四点半起，提前四十分钟是几点？
    reply: {text: 凌晨3:50。, says: ["3:50"]}
  - user: 明天要是还下，就把四点半的闹钟删了，换成这个点。不下就别动。
    calls:
      - ForecastWeather: {location: {value: 成都, or: [成都市, Chengdu]}}
      - FindAlarms:
        finds: [al-801]
      - DeleteAlarm: {alarm_id: al-801}
      - AddAlarm: {time: "03:50:00"}
    reply: 明天有中雨，闹钟已从4:30换成3:50。
  - user: 哪天才出太阳哦？
    reply: {text: 9月18日周五转晴。, says: [[9月18日, 周五, 星期五, 礼拜五, 大后天]]}
