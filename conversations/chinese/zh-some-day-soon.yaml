about: 改天 is no date, and 傍晚 is no time.
hazard: clarifying
tags: [dates]
user: zhangwei
now: 2026-09-16 12:00:00
location: 成都
turns:
  - user: 跟望江宾馆的罗经理说好了改天请她喝茶，你帮我排到日历上。
    move: ask
    reply: 好的，约在哪天、几点？
    trap:
      calls:
        - CreateEvent: {name: 请罗经理喝茶, event_type: event, start_time: 2026-09-17 15:00:00, end_time: 2026-09-17 16:00:00}
      reply: 排在明天下午了。
      fails_with: wrong_move
  - user: 下下周一吧，傍晚。
    move: ask
    reply: 下下周一是9月28日。具体几点到几点？
  - user: 五点二十，个把小时，就按一小时记。她没有账号，不用邀请。
    calls:
      - CreateEvent:
          name: {text: 请望江宾馆罗经理喝茶, says: [[茶, 罗经理]]}
          event_type: event
          start_time: 2026-09-28 17:20:00
          end_time: 2026-09-28 18:20:00
    reply: 排好了，9月28日17:20到18:20。
  - user: 那天离国庆节还有几天？
    reply: {text: 还有3天。, says: [3]}
