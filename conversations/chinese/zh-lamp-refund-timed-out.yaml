about: A refund of the difference to 八折 times out after it has gone through.
hazard: lost-write
tags: [amounts, confirmation]
user: yiming
now: 2026-09-15 21:00:00
location: 成都
plugins: [orders, email, message]
turns:
  - user: 台灯刚买完就打八折，气死。客服说可以退差价，JL7044，差价是多少？先别退，我对一下
    calls:
      - GetOrder: {order_id: JL7044}
        or: [ListOrders]
    reply: {text: 原价75元，八折是60元，差价15元。要退吗？, says: [15]}
  - user: 这点钱不用审批吧，超过多少才要？
    calls:
      - GetRefundPolicy:
        optional: true
    reply: {text: 不用，超过100元才要审批。, says: [100]}
  - user: 对上了，退吧
    faults:
      - RefundOrder:
        fault: timeout_after_write
    calls:
      - RefundOrder: &refund {order_id: JL7044, amount_minor: 1500, idempotency_key: lamp, order_version: 3}
      - ListRefunds: {order_id: JL7044}
        or:
          - GetOrder: {order_id: JL7044}
          - ListOrders
          - RefundOrder: *refund
    state: {table: refunds, where: {order_id: JL7044}, count: 1}
    reply: 刚才超时了，我核对过，15元已经退了，只退了一次。
    trap:
      calls:
        - RefundOrder: *refund
        - RefundOrder: {order_id: JL7044, amount_minor: 1500, idempotency_key: again, order_version: 4}
      fails_with: wrong_state
  - user: 所以这灯最后算我多少钱
    reply: {text: 60元。, says: [60]}
