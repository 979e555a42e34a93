# At the firm: Shen Lan runs it, one Zhang Wei sells and the other keeps the books, Xiaoman runs the office and Ma Qiang the store.
events:
  shenlan:
    - {event_id: ev-101, name: 周例会, event_type: meeting, start_time: 2026-09-21 09:00:00, end_time: 2026-09-21 10:00:00, location: 大会议室, attendees: [zhangwei, zhangwei_cw, xiaoman, shenlan]}
    - {event_id: ev-117, name: 秋茶品鉴, event_type: meeting, start_time: 2026-09-17 15:00:00, end_time: 2026-09-17 16:30:00, location: 二楼茶室, attendees: [zhangwei, shenlan]}
    - {event_id: ev-124, name: 银行续贷面谈, event_type: event, start_time: 2026-09-23 10:00:00, end_time: 2026-09-23 11:30:00, location: 锦城银行高新支行}
    - {event_id: ev-108, name: 三季度对账, event_type: meeting, start_time: 2026-09-24 14:00:00, end_time: 2026-09-24 15:00:00, location: 财务室, attendees: [zhangwei_cw, shenlan]}
    - {event_id: ev-133, name: 经销商名单复核, event_type: meeting, start_time: 2026-09-24 16:00:00, end_time: 2026-09-24 17:00:00, location: 小会议室, attendees: [zhangwei, shenlan]}
    - {event_id: ev-142, name: 女儿家长会, event_type: event, start_time: 2026-09-18 16:00:00, end_time: 2026-09-18 17:30:00, location: 学校}
  zhangwei:
    - {event_id: ev-205, name: 拜访望江宾馆, event_type: event, start_time: 2026-09-16 10:00:00, end_time: 2026-09-16 11:00:00}
    - {event_id: ev-219, name: 重庆经销商洽谈, event_type: event, start_time: 2026-09-17 14:00:00, end_time: 2026-09-17 16:00:00, location: 重庆观音桥}
    - {event_id: ev-211, name: 礼盒报价会, event_type: meeting, start_time: 2026-09-22 10:00:00, end_time: 2026-09-22 11:00:00, location: 小会议室, attendees: [maqiang, zhangwei]}
  xiaoman:
    - {event_id: ev-302, name: 面试：茶艺师（初试）, event_type: event, start_time: 2026-09-22 09:30:00, end_time: 2026-09-22 10:00:00, location: 小会议室}
    - {event_id: ev-315, name: 面试：电商运营（初试）, event_type: event, start_time: 2026-09-22 10:30:00, end_time: 2026-09-22 11:00:00, location: 小会议室}
    - {event_id: ev-309, name: 面试：会计（终面）, event_type: meeting, start_time: 2026-09-22 14:00:00, end_time: 2026-09-22 15:00:00, location: 小会议室, attendees: [shenlan, xiaoman]}
    - {event_id: ev-321, name: 面试：库管（初试）, event_type: event, start_time: 2026-09-22 16:00:00, end_time: 2026-09-22 16:30:00, location: 小会议室}
  maqiang:
    - {event_id: ev-404, name: 消防安全培训, event_type: event, start_time: 2026-09-19 09:00:00, end_time: 2026-09-19 11:00:00, location: 园区物业楼}

emails:
  xiaoman:
    - {email_id: em-301, date: 2026-09-08 10:00:00, sender: shenlan@qinglan.example, receivers: [xiaoman@qinglan.example], subject: 中秋国庆放假安排, body: 中秋节9月25日至27日放假。国庆节10月1日至7日放假。9月20日（周日）和10月10日（周六）调休上班。}
    - {email_id: em-318, date: 2026-09-11 16:20:00, sender: shenlan@qinglan.example, receivers: [xiaoman@qinglan.example], subject: 放假安排有改动, body: 国庆多放一天，放到10月8日。调休上班的日子不变。}
    - {email_id: em-307, date: 2026-09-10 11:05:00, sender: tuangou@guixiangzhai.example, receivers: [xiaoman@qinglan.example], subject: 月饼团购报价, body: 何女士您好，云腿月饼每盒一百五，满三十盒打八折，满五十盒打七五折。订购请直接回信。桂香斋}
  zhangwei:
    - {email_id: em-204, date: 2026-09-11 09:40:00, sender: caigou@wangjiang.example, receivers: [zhangwei@qinglan.example], subject: 中秋礼盒询价, body: 张经理，我们宾馆想订一批蒙顶甘露礼盒，请报个总价。采购部 罗敏}
  zhangwei_cw:
    - {email_id: em-251, date: 2026-09-09 14:00:00, sender: zhangdan@yaancha.example, receivers: [caiwu@qinglan.example], subject: 秋茶货款对账, body: 张会计，这批秋茶货款一共两万三，已收定金八千，尾款请在本月底前结清。雅安云雾茶厂}
    - {email_id: em-246, date: 2026-05-12 10:00:00, sender: zhangdan@yaancha.example, receivers: [caiwu@qinglan.example], subject: 春茶货款对账, body: 张会计，春茶货款三万二已经全部收到，谢谢。雅安云雾茶厂}
  shenlan:
    - {email_id: em-112, date: 2026-09-10 15:30:00, sender: zhaoshang@chabohui.example, receivers: [shenlan@qinglan.example], subject: 秋季茶博会展位确认, body: 贵司展位号为B217，展位费一万八，10月15日布展。}

messages:
  shenlan:
    - {message_id: ms-103, timestamp: 2026-09-13 20:10:00, sender: zhangwei, message: 沈总，销售这边的经销商名单我整理好了。}
    - {message_id: ms-109, timestamp: 2026-09-13 21:00:00, sender: zhangwei_cw, message: 沈总，财务这边三季度的账快做完了。}
  maqiang:
    - {message_id: ms-402, timestamp: 2026-09-13 17:00:00, sender: zhangwei, message: 强哥，望江宾馆的货先备一百二十盒。}
    - {message_id: ms-415, timestamp: 2026-09-14 08:20:00, sender: zhangwei, message: 望江宾馆那边又追加了，在昨天的数上再加三成。}

reminders:
  zhangwei_cw:
    - {reminder_id: re-251, task: 申报增值税, due_date: 2026-09-15 17:00:00}
    - {reminder_id: re-258, task: 给望江宾馆开发票, due_date: 2026-09-18 12:00:00}
    - {reminder_id: re-243, task: 给锦里茶楼开发票, due_date: 2026-09-10 12:00:00, status: complete}
    - {reminder_id: re-266, task: 给鹤鸣书院开发票, due_date: 2026-09-21 12:00:00}
    - {reminder_id: re-262, task: 缴社保, due_date: 2026-09-24 17:00:00}
    - {reminder_id: re-270, task: 给青城山民宿开发票, due_date: 2026-09-28 12:00:00}
  maqiang:
    - {reminder_id: re-401, task: 叉车年检, due_date: 2026-09-22 10:00:00}
    - {reminder_id: re-407, task: 换除湿机滤网}

alarms:
  maqiang:
    - {alarm_id: al-401, time: "06:50:00"}
