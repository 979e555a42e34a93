about: 模型撰写。茶馆的品鉴会改期，要通知茶艺师，再给茶农发邮件订茶。
user: luqinghe
now: 2026-04-14 16:00:00
location: 苏州
plugins: [calendar, message, email]
world:
  accounts:
    - {username: luqinghe, name: 陆清和, email: qinghe@banshanchashe.example, password: Biluochun66}
    - {username: xiaoman, name: 周小满, email: xiaoman@banshanchashe.example, password: Guyu0420}
  events:
    luqinghe:
      - {event_id: ev-701, name: 春茶品鉴会, event_type: meeting, start_time: 2026-04-18 14:00:00, end_time: 2026-04-18 16:00:00, location: 一楼大堂, attendees: [xiaoman, luqinghe]}
      - {event_id: ev-702, name: 盘点库存, event_type: event, start_time: 2026-04-18 19:00:00, end_time: 2026-04-18 20:00:00}
turns:
  - user: 这周六的品鉴会挪到礼拜天下午三点半，还是俩钟头，地方换成二楼雅间。改完给小满（xiaoman）发个消息，把新的时间地点告诉她。
    calls:
      - QueryCalendar: {start_time: 2026-04-18 00:00:00, end_time: 2026-04-18 23:59:59}
        finds: [ev-701]
      - ModifyEvent:
          event_id: ev-701
          new_start_time: 2026-04-19 15:30:00
          new_end_time: 2026-04-19 17:30:00
          new_location: {text: 二楼雅间, says: [雅间]}
      - SendMessage:
          receiver: xiaoman
          message: {text: 小满，品鉴会改到周日下午三点半，地点换到二楼雅间。, says: [品鉴会, [周日, 星期日, 星期天, 礼拜天, 4月19日], 下午三点半, 雅间]}
    reply: 品鉴会已改到4月19日（周日）下午三点半到五点半，在二楼雅间，也通知小满了。
  - user: 再给东山的老顾发封邮件，gu@dongshanchayuan.example，跟他订五斤碧螺春，请他周五之前送到店里。
    calls:
      - SendEmail:
          to: [gu@dongshanchayuan.example]
          subject: {text: 订碧螺春, says: []}
          body: {text: 老顾，我想订五斤碧螺春，麻烦周五之前送到店里。, says: [五斤, 碧螺春, [周五, 星期五, 礼拜五, 4月17日]]}
    reply: 邮件发给老顾了，订五斤碧螺春，周五前送到。
