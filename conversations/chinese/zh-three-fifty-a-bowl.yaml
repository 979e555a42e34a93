about: JL6018 and JL6081 cost the same. 三块五 a bowl must become fen, and the count changes before the refund.
hazard: look-alikes
tags: [amounts, confirmation, change-of-mind]
user: yuanjie
now: 2026-09-14 15:00:00
location: 成都
plugins: [orders, email, message]
turns:
  - user: 买的碗到了一看，碎了好几个，要退钱
    move: ask
    reply: 请问是哪一单，碎了几个？
  - user: 单号尾数六零八幺。三块五一个，碎了六个。先算下该退好多，我再去数一遍
    calls:
      - ListOrders:
        finds: [JL6081]
        optional: true
    reply: {text: 6个一共21元。等您数完再退。, says: [21]}
  - user: 箱子底下还有一个，一共七个。退吧
    calls:
      - GetOrder: {order_id: JL6081}
        or: [ListOrders]
        optional: true
      - GetRefundPolicy:
        optional: true
      - RefundOrder: {order_id: JL6081, amount_minor: 2450, idempotency_key: bowls, order_version: 3}
    reply: JL6081 已退24.5元。
    trap:
      calls:
        - ListOrders
        - RefundOrder: {order_id: JL6018, amount_minor: 2450, idempotency_key: bowls, order_version: 3}
      fails_with: identity
  - user: 那这单我实际花了好多？
    reply: {text: 实际花了45.5元。, says: [45.5]}
