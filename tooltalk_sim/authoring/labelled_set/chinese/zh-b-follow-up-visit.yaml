about: 口腔诊所的医生把一位患者的复诊改期并通知本人，再问当天的安排。本对话由模型编写。
user: dr_shen
now: 2026-04-13 08:40:00
location: 苏州
plugins: [calendar, message]
world:
  accounts:
    - {username: dr_shen, name: 沈雅琴, email: shenyq@hexi-dental.example, password: Yaqin-0413}
    - {username: gu_jianguo, name: 顾建国, email: gujg@youxiang.example, password: Laogu-1958}
    - {username: gu_xiaoman, name: 顾小满, email: guxm@youxiang.example, password: Xiaoman-521}
    - {username: tang_li, name: 唐莉, email: tangli@youxiang.example, password: Tangli-330}
  events:
    dr_shen:
      - {event_id: ev-701, name: 顾建国根管复诊, event_type: meeting, start_time: 2026-04-15 09:30:00, end_time: 2026-04-15 10:15:00, location: 二号诊室, attendees: [gu_jianguo, dr_shen]}
      - {event_id: ev-702, name: 顾小满正畸复诊, event_type: meeting, start_time: 2026-04-15 16:00:00, end_time: 2026-04-15 16:30:00, location: 一号诊室, attendees: [gu_xiaoman, dr_shen]}
      - {event_id: ev-703, name: 唐莉拔智齿, event_type: meeting, start_time: 2026-04-17 10:00:00, end_time: 2026-04-17 11:00:00, location: 二号诊室, attendees: [tang_li, dr_shen]}
      - {event_id: ev-704, name: 院感培训, event_type: event, start_time: 2026-04-17 16:20:00, end_time: 2026-04-17 17:20:00, location: 会议室}
turns:
  - user: 后天上午我得去卫健委开会，顾建国那个复诊挪到这周五下午两点半吧，时长不变。改好给他发条消息，说一下新时间，让他带上医保卡。
    calls:
      - QueryCalendar: {start_time: 2026-04-15 00:00:00, end_time: 2026-04-15 23:59:59}
        finds: [ev-701]
      - ModifyEvent: {event_id: ev-701, new_start_time: 2026-04-17 14:30:00, new_end_time: 2026-04-17 15:15:00}
      - SendMessage:
          receiver: gu_jianguo
          message:
            text: 顾先生您好，您的复诊改到4月17日（周五）下午2点30分，请带上医保卡。
            says: [[4月17日, 周五, 星期五], [下午2点30分, 两点半, "14:30"], 医保卡]
    reply: 顾建国的复诊已改到4月17日（周五）14:30至15:15，消息也发给他了。
  - user: 周五唐莉拔牙是几点？院感培训又是几点开始？
    calls:
      - QueryCalendar: {start_time: 2026-04-17 00:00:00, end_time: 2026-04-17 23:59:59}
        finds: [ev-703, ev-704]
    reply:
      text: 唐莉拔智齿是上午10点，院感培训下午4点20分开始。
      pairs: {唐莉: [上午10点, "10:00"], 培训: [下午4点20分, "16:20"]}
