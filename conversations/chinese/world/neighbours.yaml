# Old Tang is retired, his daughter is a nurse, Yiming is a graduate student, and Yuan Fang has a noodle shop.
events:
  laotang:
    - {event_id: ev-503, name: 老年大学书法课, event_type: event, start_time: 2026-09-16 09:00:00, end_time: 2026-09-16 10:30:00, location: 街道活动中心}
    - {event_id: ev-511, name: 心内科复查, event_type: event, start_time: 2026-09-22 08:40:00, end_time: 2026-09-22 09:40:00, location: 锦江医院门诊三楼}
  tangyue:
    - {event_id: ev-602, name: 白班, event_type: event, start_time: 2026-09-15 08:00:00, end_time: 2026-09-15 16:00:00}
    - {event_id: ev-614, name: 夜班, event_type: event, start_time: 2026-09-18 22:00:00, end_time: 2026-09-19 08:00:00}
    - {event_id: ev-607, name: 白班, event_type: event, start_time: 2026-09-21 08:00:00, end_time: 2026-09-21 16:00:00}
    - {event_id: ev-621, name: 瑜伽课, event_type: event, start_time: 2026-09-23 19:00:00, end_time: 2026-09-23 20:00:00}
  yiming:
    - {event_id: ev-701, name: 课题组组会, event_type: event, start_time: 2026-09-18 14:00:00, end_time: 2026-09-18 16:00:00, location: 逸夫楼305}
    - {event_id: ev-712, name: 开题答辩, event_type: event, start_time: 2026-10-13 09:00:00, end_time: 2026-10-13 11:00:00, location: 逸夫楼201}

emails:
  yiming:
    - {email_id: em-703, date: 2026-09-12 22:15:00, sender: zhoulaoshi@jinjiang-u.example, receivers: [guyiming@jinjiang-u.example], subject: 开题报告修改意见, body: 一鸣，文献综述太单薄，至少补到四十篇。改好后在开题答辩前一周发我。周}

messages:
  tangyue:
    - {message_id: ms-601, timestamp: 2026-09-13 19:30:00, sender: laotang, message: 悦悦，我下周二早上八点四十复查，你有空陪我去不？}
  yuanjie:
    - {message_id: ms-801, timestamp: 2026-09-13 15:00:00, sender: xiaoman, message: 袁姐，周三中午我们公司订十四碗牛肉面，其中四碗免辣，十二点一刻送到。}

reminders:
  laotang:
    - {reminder_id: re-501, task: 交燃气费, due_date: 2026-09-20 10:00:00}
    - {reminder_id: re-506, task: 交物业费, due_date: 2026-09-30 10:00:00}
    - {reminder_id: re-509, task: 给画眉买鸟食}
  yuanjie:
    - {reminder_id: re-801, task: 办健康证, due_date: 2026-09-29 09:00:00}

alarms:
  laotang:
    - {alarm_id: al-501, time: "06:00:00"}
    - {alarm_id: al-504, time: "20:30:00"}
  tangyue:
    - {alarm_id: al-601, time: "06:15:00"}
    - {alarm_id: al-605, time: "06:30:00"}
    - {alarm_id: al-603, time: "06:45:00"}
    - {alarm_id: al-609, time: "21:00:00"}
  yiming:
    - {alarm_id: al-701, time: "08:10:00"}
  yuanjie:
    - {alarm_id: al-801, time: "04:30:00"}
