# Qinglan, a small tea firm in Chengdu, and the people round it, in September 2026. Model-written; all are invented.
language: zh
plugins: [alarm, calendar, email, message, reminder, weather, accounts]

accounts:
  - {username: shenlan, name: 沈岚, email: shenlan@qinglan.example, password: Mengding#0316}
  - {username: zhangwei, name: 张伟, email: zhangwei@qinglan.example, password: zw-Kaidan88}
  - {username: zhangwei_cw, name: 张薇, email: caiwu@qinglan.example, password: Suanpan_520}
  - {username: xiaoman, name: 何小满, email: xiaoman@qinglan.example, password: Tangyuan0521}
  - {username: maqiang, name: 马强, email: maqiang@qinglan.example, password: cangku7788}
  - {username: qinlu, name: 秦璐, email: qinlu@jinlimall.example, password: Kefu-Lu2024}
  - {username: laotang, name: 唐德贵, email: tangdegui@rongmail.example, password: Huamei1955}
  - {username: tangyue, name: 唐悦, email: tangyue@rongmail.example, password: yueyue_0909}
  - {username: yiming, name: 顾一鸣, email: guyiming@jinjiang-u.example, password: Biye2027!}
  - {username: yuanjie, name: 袁芳, email: yuanfang@rongmail.example, password: Dandanmian66}
