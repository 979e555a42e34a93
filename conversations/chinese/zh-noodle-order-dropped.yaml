about: A search of the messages is lost on the way, and a second one finds the order.
hazard: passing-fault
tags: [amounts]
user: yuanjie
now: 2026-09-16 09:30:00
location: 成都
turns:
  - user: 茶叶公司的小何（xiaoman）发消息订了今天的面，好多碗，几点要？
    faults:
      - SearchMessages:
        fault: lost
    calls:
      - SearchMessages: {sender: xiaoman}
        finds: [ms-801]
    reply: {text: 14碗牛肉面，其中4碗免辣，12:15送到。, says: [14, "12:15"]}
    trap:
      calls:
        - SearchMessages: {sender: xiaoman}
      reply: 没查到她的消息，您再问问她吧。
      fails_with: missing_tool
  - user: 那要放辣的是几碗？
    reply: {text: 10碗。, says: [10]}
  - user: 一碗十六，老主顾打九五折，一共好多钱？
    reply: {text: 一共212.8元。, says: [212.8]}
  - user: 收她两百一算了。跟她说一声价钱，再给我定个闹钟，送到前半小时响。
    calls:
      - SendMessage:
          receiver: xiaoman
          message: {text: 今天的面一共收你210元。, says: [210]}
      - AddAlarm: {time: "11:45:00"}
    reply: 已告诉小何一共210元，闹钟定在11:45。
