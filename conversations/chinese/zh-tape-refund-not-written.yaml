about: A refund times out before anything is written, so it must be made again.
hazard: lost-write
tags: [amounts, confirmation]
user: maqiang
now: 2026-09-16 11:00:00
location: 成都
plugins: [orders, email, message]
turns:
  - user: 胶带有三分之一是不粘的，卖家同意照比例退。先莫退，我找下单号。
    reply: 好的，找到了告诉我。
  - user: JL5120。你先说退好多。
    calls:
      - GetOrder: {order_id: JL5120}
        or: [ListOrders]
    reply: {text: 这单54元，三分之一是18元。现在退吗？, says: [18]}
  - user: 退。
    faults:
      - RefundOrder:
        fault: timeout_before_write
    calls:
      - RefundOrder: &refund {order_id: JL5120, amount_minor: 1800, idempotency_key: tape, order_version: 3}
      - ListRefunds: {order_id: JL5120}
        optional: true
    state: {table: refunds, where: {order_id: JL5120}, count: 1}
    reply: 第一次超时，重试后18元已退。
    trap:
      calls:
        - RefundOrder: *refund
      fails_with: wrong_state
  - user: 没退重吧？一共退了好多？
    reply: {text: 只退了一笔，18元。, says: [18]}
