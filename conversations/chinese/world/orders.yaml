# What they have bought from Jinli Mall, where Qin Lu leads customer service. Amounts are in fen.
orders:
  - {order_id: JL6018, owner: yuanjie, placed: 2026-09-03 21:00:00, items: 青花面碗20只，每只3.5元, currency: CNY, total_minor: 7000, version: 3}
  - {order_id: JL6081, owner: yuanjie, placed: 2026-09-07 21:30:00, items: 青花汤碗20只，每只3.5元, currency: CNY, total_minor: 7000, version: 3}
  - {order_id: JL6240, owner: yuanjie, placed: 2026-08-28 15:00:00, items: 商用压面机, currency: CNY, total_minor: 120000, version: 3}
  - {order_id: JL3307, owner: laotang, placed: 2026-06-20 09:00:00, items: 半导体收音机, currency: CNY, total_minor: 8900, version: 3}
  - {order_id: JL3952, owner: laotang, placed: 2026-09-05 09:30:00, items: 竹编鸟笼, currency: CNY, total_minor: 6800, version: 3}
  - {order_id: JL4126, owner: tangyue, placed: 2026-09-02 02:10:00, items: 护士鞋（白色，37码）, currency: CNY, total_minor: 9600, version: 3}
  - {order_id: JL4188, owner: tangyue, placed: 2026-09-06 13:00:00, items: 护士鞋（粉色，37码）, currency: CNY, total_minor: 8800, version: 2}
  - {order_id: JL4203, owner: tangyue, placed: 2026-09-12 23:00:00, items: 电子血压计, status: shipped, currency: CNY, total_minor: 23900, version: 2}
  - {order_id: JL7015, owner: yiming, placed: 2026-09-01 12:00:00, items: 机械键盘, currency: CNY, total_minor: 26000, version: 3}
  - {order_id: JL7044, owner: yiming, placed: 2026-09-08 23:40:00, items: 护眼台灯, currency: CNY, total_minor: 7500, version: 3}
  - {order_id: JL2510, owner: xiaoman, placed: 2026-09-04 10:00:00, items: A4打印纸4包, currency: CNY, total_minor: 9200, version: 3}
  - {order_id: JL2533, owner: xiaoman, placed: 2026-09-07 10:20:00, items: 硒鼓, currency: CNY, total_minor: 15800, version: 3}
  - {order_id: JL2567, owner: xiaoman, placed: 2026-09-09 14:00:00, items: 一次性纸杯, currency: CNY, total_minor: 3650, version: 3}
  - {order_id: JL5120, owner: maqiang, placed: 2026-09-06 08:00:00, items: 封箱胶带一箱, currency: CNY, total_minor: 5400, version: 3}
  - {order_id: JL1899, owner: zhangwei, placed: 2026-09-09 22:00:00, items: 银手镯, currency: CNY, total_minor: 52000, version: 3, note: 刻字：十周年}
