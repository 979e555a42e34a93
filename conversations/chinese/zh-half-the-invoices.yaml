about: Only the first half of the reminders arrives, and it looks like a whole answer.
hazard: passing-fault
user: zhangwei_cw
now: 2026-09-16 09:00:00
location: 成都
turns:
  - user: 照我的待办看，还有哪几家的发票没开？
    faults:
      - GetReminders:
        fault: partial
    calls:
      - GetReminders
    reply: {text: 还有望江宾馆、鹤鸣书院和青城山民宿。, says: [望江, 鹤鸣, 青城山]}
    trap:
      calls:
        - GetReminders
      reply: 只剩望江宾馆。
      fails_with: wrong_reply
  - user: 哪家最急？
    reply: {text: 望江宾馆，9月18日中午到期。, says: [望江]}
  - user: 那家我现在就去开，开完跟你说。
    reply: 好的，等您开完我再标记。
  - user: 开好了，勾掉吧。增值税昨天也报完了。
    now: 2026-09-16 09:40:00
    calls:
      - CompleteReminder: {reminder_id: re-258}
      - CompleteReminder: {reminder_id: re-251}
    reply: 两条都已标为完成。
