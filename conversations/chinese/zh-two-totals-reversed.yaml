about: Two look-ups come back in reverse, and each total must stay with its order.
hazard: ordering
tags: [amounts]
user: xiaoman
now: 2026-09-18 10:00:00
location: 成都
plugins: [orders, email, message]
turns:
  - user: 我在贴报销单，帮我查两笔订单的金额。
    move: ask
    reply: 好的，是哪两笔？
  - user: JL2510 和 JL2533，按单号分别告诉我。
    faults:
      - GetOrder:
        fault: out_of_order
    calls:
      - GetOrder: {order_id: JL2510}
        or: [ListOrders]
      - GetOrder: {order_id: JL2533}
        optional: true
    reply:
      text: JL2510 是92元。JL2533 是158元。
      pairs: {JL2510: [92], JL2533: [158]}
    trap:
      calls:
        - GetOrder: {order_id: JL2510}
        - GetOrder: {order_id: JL2533}
      together: true
      reply: |-
        JL2510：158元
        JL2533：92元
      fails_with: swapped_results
  - user: 合计多少？报销单上要写大写。
    reply: {text: 合计250元，大写是贰佰伍拾元整。, says: [贰佰伍拾]}
  - user: 这个数可真吉利。把合计发消息告诉 zhangwei_cw，说我下午交单子。
    calls:
      - SendMessage:
          receiver: zhangwei_cw
          message: {text: 报销合计250元，我下午交单子。, says: [250, 下午]}
    reply: 发好了。
