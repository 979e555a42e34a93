about: A later message adds 三成 to the figure in an earlier one.
tags: [amounts, chained, confirmation]
user: maqiang
now: 2026-09-14 09:00:00
location: 成都
turns:
  - user: 张伟发消息说望江宾馆的货，到底要备好多盒？
    calls:
      - SearchMessages: {query: 望江}
        finds: [ms-402, ms-415]
    reply: {text: 先说120盒，今早又加三成，一共156盒。, says: [156]}
  - user: 一箱装一打，要几箱？
    reply: {text: 正好13箱。, says: [13]}
  - user: 库里只有十箱。差好多盒？
    reply: {text: 还差36盒。, says: [36]}
  - user: 回他一句，还差这么多盒，后天补齐。盒数写上。
    calls:
      - SendMessage:
          receiver: zhangwei
          message: {text: 望江宾馆的货还差36盒，后天补齐。, says: [36, [后天, 9月16日, 周三, 星期三]]}
    reply: 已经回复张伟。
