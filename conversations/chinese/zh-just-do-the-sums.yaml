about: The user gives every figure, and wants only the arithmetic of 斤, 两 and 满减 until the last turn.
hazard: no-call
tags: [amounts]
user: laotang
now: 2026-09-19 10:00:00
location: 成都
turns:
  - user: 不用查啥，就帮我算个账。花茶一斤二百四，我称三两，好多钱？
    move: answer
    reply: {text: 72元。, says: [72]}
    trap:
      calls:
        - SearchInbox: {query: 花茶}
      fails_with: wrong_move
  - user: 称一斤半的话，一家是满三百减五十，一家是打八五折，便宜的那家要好多？
    move: answer
    reply: {text: 打八五折的便宜，306元，另一家是310元。, says: [306]}
  - user: 才差这点嗦。差几块？
    move: answer
    reply: {text: 差4元。, says: [4]}
  - user: 四块也是钱。给我记一条买花茶，不定日子。
    calls:
      - AddReminder: {task: {text: 买花茶, says: [花茶]}}
    reply: 记好了：买花茶。
