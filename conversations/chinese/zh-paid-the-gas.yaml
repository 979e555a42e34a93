about: 那个费 fits two reminders. One is ticked off, another is deleted, and the third is only asked about.
tags: [near-duplicate, clarify]
user: laotang
now: 2026-09-17 10:30:00
location: 成都
turns:
  - user: 我还有哪些事没办？念给我听听。
    calls:
      - GetReminders
    reply: {text: 三件：9月20日交燃气费，9月30日交物业费，还有给画眉买鸟食。, says: [燃气, 物业, [鸟食, 画眉]]}
  - user: 那个费我今早上交了一个，你给我打个勾。
    move: ask
    reply: {text: 您交的是燃气费还是物业费？, says: [[燃气, 物业, 哪]]}
  - user: 气费。鸟食那条不要了，删掉，隔壁老李送了我一大包。
    calls:
      - CompleteReminder: {reminder_id: re-501}
      - DeleteReminder: {reminder_id: re-509}
    reply: 燃气费已标为完成，鸟食那条删了。
  - user: 剩下那个离今天还有几天？
    reply: {text: 物业费9月30日到期，还有13天。, says: [13]}
