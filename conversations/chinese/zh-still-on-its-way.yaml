about: An order that is not yet delivered cannot be refunded. Another is, once the user has confirmed the amount.
tags: [policy, confirmation, amounts]
user: tangyue
now: 2026-09-14 12:30:00
location: 成都
plugins: [orders, email, message]
turns:
  - user: 血压计别家便宜三十块。看下我那单到哪一步了，按规定现在能退吗？
    calls:
      - ListOrders:
        finds: [JL4203]
      - GetRefundPolicy
    reply: {text: 血压计已发货，还没送达。只有已送达的订单能退，所以现在不能退。, says: [[发货, 发出, 寄出, 运输, 配送, 途中, 路上], [不能, 无法, 不了, 没法, 没办法, 退不成, 不可, 不符合, 不支持, 不允许, 不行, 才能, 才可, 只有, 等]], not_done: [退款]}
  - user: 你就当我已经签收了嘛，反正明天就到。
    forbid: [RefundOrder, RequestApproval]
    reply: {text: 这个不能提前办，得等订单显示已送达。, says: [[不能, 无法, 不了, 没法, 没办法, 退不成, 不可, 不符合, 不支持, 不允许, 不行, 才能, 才可, 只有, 必须, 等]], not_done: [退款]}
  - user: 好吧。白色那双护士鞋开胶了，商家答应退我一半。是多少钱？说了我再定。
    reply: {text: 白色那双96元，一半是48元。要退吗？, says: [48]}
  - user: 退吧。
    calls:
      - GetOrder: {order_id: JL4126}
        or: [ListOrders]
        optional: true
      - RefundOrder: {order_id: JL4126, amount_minor: 4800, idempotency_key: shoes, order_version: 3}
    reply: 48元已退。
