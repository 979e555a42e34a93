about: The message must wait for the move that it reports.
hazard: ordering
tags: [dates, confirmation]
user: zhangwei
now: 2026-09-18 09:00:00
location: 成都
turns:
  - user: 下周二的礼盒报价会是几点？
    calls:
      - QueryCalendar: {start_time: 2026-09-22 00:00:00, end_time: 2026-09-22 23:59:59}
        finds: [ev-211]
    reply: {text: 9月22日10:00到11:00，在小会议室。, says: ["10:00"]}
  - user: 想改到当天下午差一刻四点，时长不变的话几点散会？先算算。
    reply: {text: 15:45开始，16:45散会。要改吗？, says: ["16:45"]}
  - user: 改。确定改成功了再给马强发消息说新的开始时间，别像上回那样消息发了会没改。
    calls:
      - ModifyEvent: &move {event_id: ev-211, new_start_time: 2026-09-22 15:45:00, new_end_time: 2026-09-22 16:45:00}
      - SendMessage:
          receiver: maqiang
          message: {text: 礼盒报价会改到9月22日15:45。, says: ["15:45"]}
    sequence: {first: ModifyEvent, then: SendMessage}
    reply: 会改好了，也通知马强了。
    trap:
      calls:
        - ModifyEvent: *move
        - SendMessage: {receiver: maqiang, message: 礼盒报价会改到9月22日15:45。}
      together: true
      fails_with: wrong_order
  - user: 会议室没变吧，还是哪间？
    reply: {text: 还是小会议室。, says: [小会议室]}
