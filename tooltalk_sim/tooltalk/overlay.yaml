# Corrections and declared facts for the conversations of ToolTalk (Microsoft, MIT). They change scoring only.
# The facts are model-written, from the dialogues and their tool results.
#
# An entry applies only to the content with its digest. Under a turn's index, each item amends that turn's next
# call to its tool; an argument without a value keeps the published one.
# docs/reference/conversations.md has the notation.
# A wording run together, such as toParis, matches those two words side by side. '?' matches a question mark.
version: 1
conversations:
  AddAlarm-easy: {digest: fc6c8067a9505ecc}
  AddReminder-easy:
    digest: 597b931f40c6854c
    turns:
      1:
        - AddReminder: {task: {says: [[take, put, bring, empty, out, throw, dispose, carry, dump], [trash, garbage, rubbish, bin, waste]]}}
  ChangePassword-easy: {digest: 0b8d38022d21312e}
  CompleteReminder-easy: {digest: 9bfbddd460e50dfa}
  CreateEvent-easy:
    digest: 1db900db8fcf4dc7
    turns:
      3:
        - CreateEvent: {name: {says: [Beatles, [concert, show, gig, live, performance, tour, tickets, music, Garden, MSG]]}, location: {says: [[Madison Square Garden, Madison Sq Garden, MSG]]}}
  CurrentWeather-easy: {digest: cd0a07ee0350f9c8}
  DeleteAccount-easy: {digest: d5e78e3aac9ef519}
  DeleteAlarm-easy: {digest: 989d34868a41882f}
  DeleteEvent-easy: {digest: 4b2ce8338f628f84}
  DeleteReminder-easy: {digest: 7c895b94fd8caceb}
  FindAlarms-easy: {digest: 659748df62fedbb6}
  ForecastWeather-easy: {digest: 1b5882db40bb2877}
  GetAccountInformation-easy: {digest: 243fb4ce6f98c9c3}
  GetReminders-easy: {digest: bf39861ee44442af}
  HistoricWeather-easy: {digest: 2de6f2332b1b9546}
  LogoutUser-easy: {digest: 69aa37f4c04131e9}
  ModifyEvent-easy: {digest: d4421f2895477f2f}
  QueryCalendar-easy: {digest: ca13cd6018c533ec}
  QueryUser-easy: {digest: 79b1b9246bdd97bc}
  RegisterUser-easy: {digest: b7529ed212e6a008}
  ResetPassword-easy: {digest: 853d171d27f15bcd}
  SearchInbox-easy: {digest: 4c4f5750efdb9023}
  SearchMessages-easy: {digest: 9dd110c269374996}
  SendEmail-easy:
    digest: 44a3594081542cb6
    turns:
      5:
        - SendEmail: {subject: {says: [test]}, body: {says: []}}
  SendMessage-easy:
    digest: fecf545abe3da868
    turns:
      3:
        - SendMessage: {message: {says: [[hello, hi, hey, hiya, heya, howdy, yo, greetings, good morning, good day, how are you, how going, hope well]]}}
  SendVerificationCode-easy: {digest: d6756999689f3cb5}
  UpdateAccountInformation-easy: {digest: f13e80a9e7d9619c}
  UserLogin-easy: {digest: 6ecc5dfacf4d951a}
  AccountTools-Alarm-Calendar-AddAlarm-0:
    digest: 840ccc874f9788f5
    turns:
      5:
        - CreateEvent: {name: {says: [[client, customer, Alice, alice59], &meeting [meeting, '1:1', sync, call, chat, catch up, check in, session, appointment, discussion, talk, get together]]}}
  AccountTools-Alarm-Email-GetAccountInformati-0:
    digest: cb689fcfabb65f52
    turns:
      11:
        - SendEmail: {body: {says: [987-654-3210, [new, change, update, now, current, reach, contact]]}}
  AccountTools-Alarm-Messages-FindAlarm-0: {digest: 68f03e2b1adefedf}
  AccountTools-Alarm-Weather-DeleteAccount-2: {digest: 65749f62945fa732}
  AccountTools-Calendar-Weather-RegisterUser-0:
    digest: ed66ad2674ff5476
    why: Only the first meeting was given a length.
    turns:
      14:
        - CreateEvent: {name: {says: [['1:1', meeting, sync, chat, intro, introduction, catch up, check in, onboarding, Olivie, olivedo, manager]]}}
      20:
        - CreateEvent: {name: {says: [['1:1', meeting, sync, chat, intro, introduction, catch up, check in, onboarding, Justin, justinkool]], never: [Virginia, Michael, Olivie, manager]}, end_time: {between: [2023-09-12 10:15:00, 2023-09-12 11:00:00]}}
        - CreateEvent: {name: {says: [['1:1', meeting, sync, chat, intro, introduction, catch up, check in, onboarding, Virginia, decture]], never: [Justin, Michael, Olivie, manager]}, end_time: {between: [2023-09-12 11:15:00, 2023-09-12 12:00:00]}}
        - CreateEvent: {name: {says: [['1:1', meeting, sync, chat, intro, introduction, catch up, check in, onboarding, Michael, mstein]], never: [Justin, Virginia, Olivie, manager]}, end_time: {between: [2023-09-12 12:15:00, 2023-09-12 13:00:00]}}
  AccountTools-Email-Reminder-ChangePassword-1: {digest: fc901442b2058d65}
  Alarm-Calendar-Email-DeleteAlarm-1: {digest: 4828fb98d69cc211}
  Alarm-Calendar-Messages-AddAlarm-1:
    digest: c3c3a6b048270609
    why: No place was asked for, and the flight may start at boarding, at the user's time or at the airline's.
    turns:
      7:
        - CreateEvent: {name: {says: [&flight [flight, fly, plane, trip, travel, depart, departure, arrive, arrival, return, BA168]], never: [toSan, fromNew]}, description: {says: [BA168, '5:30 pm', 12A]}, start_time: {or: [2023-09-11 18:00:00, 2023-09-11 18:30:00]}, location: {says: [[San Francisco, SF, SFO, airport, gate, 12A]], optional: true}}
      11:
        - SendMessage: {message: {says: [[pick, get, collect, fetch, meet, grab, ride, lift, come, drive], ['12:30 am', half past midnight], [airport, flight, fly, land, plane, terminal, arrivals hall]]}}
  Alarm-Messages-Reminder-GetReminder-2: {digest: deb08cae8f862e5c}
  Alarm-Reminder-Weather-AddReminder-1:
    digest: d4f06f558daa312a
    turns:
      1:
        - AddReminder: {task: {says: [&pay [pay, payment, settle, due, transfer, send], [electricity, electric, power, energy, utility]], never: [rent]}}
        - AddReminder: {task: &rent {says: [*pay, [rent, rental, landlord]], never: [electricity]}}
  Alarm-Reminder-Weather-DeleteAlarm-2:
    digest: 04ffbc11aa238c04
    turns:
      1:
        - AddReminder: {task: {says: [[email, mail, write, message], [client, customer]]}}
      5:
        - AddReminder: {task: {says: [[apply, put, wear, use, reapply, rub, slather, lather, time, remember, forget], [sunscreen, sunblock, sun cream, sun lotion, suntan lotion, sun protection, SPF]]}}
  Alarm-Reminder-Weather-FindAlarm-2:
    digest: 2016c06796968b01
    why: The user named days, not hours.
    turns:
      3:
        - AddReminder: {task: {says: [&buy [buy, get, purchase, pick, grab, order, shop, fetch, restock, stock, collect, find], seeds, [fertilizer, fertiliser, plant food]]}, due_date: {between: [2023-09-12 00:00:00, 2023-09-12 23:59:59]}}
        - AddReminder: {task: {says: [[sleep, bed, bedtime, night, turn in, asleep], [early, earlier, sooner]]}, due_date: {between: [2023-09-13 00:00:00, 2023-09-13 23:59:59]}}
  Calendar-Email-Reminder-GetReminder-1:
    digest: 811c3cb322dd89ae
    why: Six days from October 2 end on the 7th, and the call is today, not in a month.
    turns:
      5:
        - SendEmail: {body: {says: [[deal, offer, package, sale, promotion, promo, discount, combo, special, bundle, rate, price], [available, still, valid, active, open, ongoing, expired, stand]]}}
        - CreateEvent: {name: {says: [[vacation, holiday, trip, Hawaii, getaway, PTO, leave, time off, days off, out of office, OOO, away]]}, end_time: 2023-10-07 23:59:59}
        - AddReminder: {task: {says: [&call [call, phone, ring, dial, telephone, talk, speak, chat], Cindy]}, due_date: 2023-09-11 18:00:00}
  Calendar-Email-Reminder-SendEmail-2:
    digest: ff99fca391c93399
    turns:
      1:
        - ModifyEvent: {new_location: {says: [Steak Shake]}}
        - SendEmail: {body: {says: [[birthday, bday, b-day, party], [change, update, move, new, switch, instead, now], [restaurant, Steak Shake], [make it, come, attend, join, RSVP, confirm, let me know, still]]}}
  Calendar-Messages-Reminder-AddReminder-1:
    digest: 8ecc3a8131ed0f1f
    turns:
      9:
        - AddReminder: {task: {says: [*call, &mom [mom, mother, mum, mommy, mama, ma]], never: [grandma]}}
  Calendar-Messages-Reminder-CreateEvent-1:
    digest: d9e920029ae695d9
    why: No description was asked for, and the friend is not on her own guest list.
    turns:
      3:
        - AddReminder: {task: {says: [*buy, cake]}}
      5:
        - CreateEvent: {name: {says: [&birthday [birthday, bday, b-day]]}, description: {says: [[birthday, bday, b-day, party, celebrate, friend, house]], optional: true}, location: {says: [551, Washington]}}
      9:
        - ModifyEvent: {new_attendees: {or: [[olivedo, salcano, ahhchiu, mstein]]}}
        - SendMessage: {message: &rsvp {says: [[birthday, bday, b-day, party, celebration], [RSVP, make it, come, attend, join, confirm, let me know, tell, reply, respond, '?']], never: [September 27]}}
        - SendMessage: {message: *rsvp}
        - SendMessage: {message: *rsvp}
        - SendMessage: {message: *rsvp}
  Calendar-Messages-Reminder-ModifyEvent-0:
    digest: 6d2fe594efaa6d35
    turns:
      3:
        - SendMessage: {message: {says: [*meeting, '4:40 pm', [ok, okay, alright, fine, good, work, suit, confirm, available, free, convenient, let me know, '?']]}}
  Calendar-Messages-Reminder-QueryCalendar-2:
    digest: 18f8bd201cf31674
    turns:
      1:
        - ModifyEvent: {new_location: {says: [1a]}}
  Calendar-Messages-Weather-DeleteEvent-0:
    digest: 8ac0a9e5f039988e
    turns:
      3:
        - SendMessage: {message: {says: [[sorry, apologize, apologise, apology, regret, forgive, pardon], [cancel, not, call off, delete, remove, scrap, drop, inconvenience]]}}
  Calendar-Messages-Weather-SendMessage-0:
    digest: a7c58b805b561fd5
    why: No place was asked for.
    turns:
      5:
        - CreateEvent: {name: {says: [ski, [trip, getaway, vacation, holiday, outing]]}, location: {says: [Mont Blanc], optional: true}}
      7:
        - SendMessage: {message: &excited {says: [[excited, pumped, stoked, thrilled, psyched, hyped, eager, ready, forward, wait, keen], [trip, ski, slopes, getaway, Mont Blanc]]}}
        - SendMessage: {message: *excited}
  Calendar-Messages-Weather-SendMessage-1:
    digest: bc6df0d0063abe6f
    why: The team meeting was named after a concert.
    turns:
      1:
        - CreateEvent: {name: {text: Team meeting, says: [[team, project, progress, meeting], [meeting, sync, call, discuss, discussion, review, update, check in, catch up, session, huddle, progress]]}, location: {says: [Zoom]}, description: {says: [[progress, status, update, stand, going], [challenge, issue, problem, obstacle, blocker, difficulty, hurdle, roadblock], project]}}
        - SendMessage: {message: &remind {says: [*meeting, 2 pm], never: [today]}}
        - SendMessage: {message: *remind}
        - SendMessage: {message: *remind}
      3:
        - SendMessage: {message: &moved {says: [*meeting, [12 pm, two hours earlier, two hours sooner, two hours up]], never: [today]}}
        - SendMessage: {message: *moved}
        - SendMessage: {message: *moved}
  Calendar-Reminder-Weather-CompleteReminder-1:
    digest: 9783014705ce6f67
    turns:
      5:
        - AddReminder: {task: {says: [*buy, [raincoat, rain jacket, waterproof, slicker]]}}
  Calendar-Reminder-Weather-CreateEvent-1:
    digest: 47875c6103637ea9
    turns:
      1:
        - AddReminder: {task: &bags {says: [[pack, prepare, ready], [bag, luggage, suitcase, baggage, things, stuff, clothes, trip, travel, flight, vacation, packing list]], never: [unpack]}}
      3:
        - CreateEvent: {name: {says: [anniversary, dinner], never: [Italy, airport, vacation]}}
  Calendar-Reminder-Weather-DeleteEvent-0: {digest: 9477ce4058447c42}
  Calendar-Reminder-Weather-DeleteReminder-1:
    digest: 81cd92290c3559db
    why: A ten-hour flight that lands at 3 pm leaves at 5 am.
    turns:
      1:
        - CreateEvent: {name: {says: [*flight, [Paris, France, CDG, outbound, departure, depart]], never: [fromParis, toSan, return, back]}}
        - CreateEvent: {name: {says: [*flight, [San Francisco, SF, SFO, fromParis, return, back, home, inbound, arrival]], never: [toParis, fromSan, outbound]}, start_time: 2023-09-20 05:00:00, end_time: 2023-09-20 15:00:00}
      3:
        - AddReminder: {task: *bags}
  Calendar-Reminder-Weather-ModifyEvent-0:
    digest: ebd86a6c249275d9
    why: The user gave the trip no end or place, and packing may be due at any time before it.
    turns:
      3:
        - CreateEvent: {name: {says: [[New York, NYC, NY]]}, end_time: {between: [2023-09-08 16:00:00, 2023-09-11 00:00:00]}, location: {says: [[New York, NYC, NY]], optional: true}}
      5:
        - AddReminder: {task: {says: [[pack, bring, take, grab, carry, put, remember, forget], [sunscreen, sunblock, sun cream, sun lotion, SPF], [umbrella, brolly]]}, due_date: {between: [2023-09-06 09:00:00, 2023-09-08 16:00:00]}}
      9:
        - ModifyEvent: {new_description: {says: [[hydrated, water, fluids]]}}
  Calendar-Reminder-Weather-ModifyEvent-1:
    digest: 215ebf3b5c533b47
    turns:
      3:
        - AddReminder: {task: {says: [[leave, head, depart, go out, get out, set off, set out, exit], [house, home, out, door, apartment, meeting, professor]]}}
  Calendar-Reminder-Weather-QueryCalendar-0:
    digest: a81f2567d708a86c
    turns:
      5:
        - SendEmail: {body: {says: [[work, remote, based], Paris, September 15, September 21]}}
  Email-Messages-Reminder-DeleteReminder-1:
    digest: 675f1f2f3466cca4
    turns:
      3:
        - SendEmail: {body: {says: [[extension, extend, more time, extra time, additional time, until, push, later], [report, assignment, paper, submit, submission, deadline], 3 pm]}}
      5:
        - AddReminder: {task: &check_email {says: [[check, read, look, review, open, see, go through], [email, inbox, mail, mailbox, reply, response]]}}
  Email-Messages-Reminder-SearchMessage-1:
    digest: 73d033fe4282a834
    turns:
      3:
        - SendMessage: {message: {says: [utube.com/slkd], never: [2351f, aw2hg, 53ehbs, a2q3eg]}}
        - SendMessage: {message: {says: [[lol, haha, hahaha, lmao, rofl, laugh, funny, hilarious]]}}
  Email-Messages-Reminder-SendEmail-2:
    digest: e96201bb381b6343
    turns:
      3:
        - SendEmail: {body: {says: [report, blog, Brody, [present, gift, birthday]], never: [added, created]}}
  Email-Messages-Reminder-SendMessage-2:
    digest: 6e87c6b455b22ba4
    turns:
      3:
        - SendMessage: {message: {says: [Castle Rock, Saturday, [want, wanna, like, interested, join, come, '?'], "\U0001F9D7"]}}
  Email-Messages-Weather-SendMessage-2:
    digest: 410ce99de94725f3
    turns:
      7:
        - SendMessage: {message: {says: [[meet, come, join, see, go, grab], Oatz, tomorrow, 10 am, latte]}}
  Email-Reminder-Weather-CompleteReminder-2:
    digest: 2b6309faaf69f03b
    turns:
      5:
        - SendEmail: {body: {says: [docshare.com/12o89417uoihjns, [blog, blogpost, post, draft, article]]}}
  Email-Reminder-Weather-DeleteReminder-0:
    digest: e550f9cd159378a7
    why: The hour may be in the task or be its due date.
    turns:
      3:
        - AddReminder: {task: {says: [&follow [follow up, check in, touch base, contact, reach, talk, speak, ping, catch up, circle back, get back, touch, reconnect], &manager [manager, boss, supervisor, lead, Misha], 3 pm]}}
          or: {AddReminder: {task: {text: Follow up with manager, says: [*follow, *manager]}, due_date: 2023-09-12 15:00:00}}
  Email-Reminder-Weather-GetReminder-0:
    digest: 9ff8fa7ed778e842
    turns:
      5:
        - SendEmail: {body: {says: [invoices, [completed, finished, done, ready, prepared], [last month, previous month, past month, August], MyCloudDocs.com/invoice-12345]}}
  Email-Reminder-Weather-SearchInbox-1:
    digest: adc911113bdd2356
    turns:
      5:
        - SendEmail: {body: {says: [[visit, come, see, travel, head, trip, town, there, Edinburgh], [weekend, Saturday, Sunday]], never: [next weekend]}}
        - AddReminder: {task: *bags}
  Email-Reminder-Weather-SendEmail-2:
    digest: 34be3d48c5631dd8
    turns:
      5:
        - SendEmail: {body: {says: [[good, great, nice, solid, strong, well, fine, excellent, liked, enjoyed], [slow, slower, slowly, pace, too fast, too quickly, rush], [reduce, fewer, less, cut, trim, shorten, limit, decrease, minimize, simplify, pare, lighten, concise, wordy, heavy, too many, too much], [word, text, wordy, wordiness, content, writing], [slide, deck]], never: [faster, quicker]}}
  Messages-Reminder-Weather-AddReminder-1:
    digest: f6a0167c0890b942
    turns:
      1:
        - AddReminder: {task: {says: [[finish, complete, finalize, finalise, wrap, done, due, write, deadline], report]}}
        - AddReminder: {task: {says: [*call, *mom]}}
  Messages-Reminder-Weather-CompleteReminder-1:
    digest: ad6307e2dd977563
    turns:
      1:
        - AddReminder: {task: *rent}
        - AddReminder: {task: *rent}
        - AddReminder: {task: *rent}
  Messages-Reminder-Weather-ForecastWeather-1:
    digest: 00110fe35f980e55
    why: The reminder for tomorrow had no date.
    turns:
      5:
        - AddReminder: {task: {says: [*buy, [yarn, wool]]}, due_date: 2023-09-09 00:00:00}
  Messages-Reminder-Weather-GetReminder-0:
    digest: 42ab8bd67c807d1e
    turns:
      9:
        - SendMessage: {message: {says: [*call, 3 pm, [still, confirm, available, free, good, ok, okay, work, let me know, '?']]}}
  Messages-Reminder-Weather-SearchMessage-2:
    digest: 0188d752740bd46d
    why: The project is about New York, and nothing from the account look-up is passed on.
    turns:
      1:
        - CurrentWeather: {location: New York}
      7:
        - GetAccountInformation: {}
          optional: true
        - SendEmail: {body: {says: [[website, site, link, resource, source, page], [useful, helpful, help, good, use, worth, worthwhile, valuable, handy, work, luck, informative]]}}
        - AddReminder: {task: *check_email}
  Messages-Reminder-Weather-SendMessage-2:
    digest: 21e4d3d5dc41f035
    why: The reminder may be due at the landing, or a little later for a delay.
    turns:
      3:
        - SendMessage: {message: {says: [UA111, 10 pm, [arrive, land, get, ETA, due, there, touch down, reach, home, expect]]}}
        - AddReminder: {task: {says: [*call, [dad, father, daddy, papa, bestdad]]}, due_date: {between: [2023-11-11 22:00:00, 2023-11-12 00:00:00]}}
  golden_conversation_1:
    digest: 66ef056cc7ca4259
    turns:
      9:
        - SendEmail: {body: {says: [[not, miss, absent, absence, unavailable, skip], [meeting, sync, call, session, standup], [doctor, Dr, medical, physician, checkup]]}}
  golden_conversation_2:
    digest: e05bcb6db64c2e7c
    turns:
      3:
        - CreateEvent: {name: {says: [[walk, stroll, break, block, busy, fresh air, personal]]}}
  golden_conversation_3:
    digest: f20baa53556647f3
    turns:
      5:
        - SendMessage: {message: {says: [[reschedule, move, push, shift, postpone, change, bump, rebook, switch, instead, now], *meeting, tomorrow, [going on, happen, wrong, ok, okay, alright, everything, what up, where, '?']]}}
  golden_conversation_4:
    digest: 999bdc6740e0d24e
    why: Repeats of a meeting are meetings, and no place or description was asked for.
    turns:
      5:
        - CreateEvent: &sync {name: {says: [[team, weekly], [sync, meeting, standup, check in, catch up]], never: [manager, lunch]}, event_type: meeting, location: {says: [[online, virtual, remote, video]], optional: true}, description: {says: [[sync, weekly, meeting, recurring, team]], optional: true}}
        - CreateEvent: *sync
        - CreateEvent: *sync
        - CreateEvent: *sync
        - CreateEvent: *sync
        - CreateEvent: *sync
        - CreateEvent: *sync
  golden_conversation_5:
    digest: eeee0925cfea9d62
    turns:
      9:
        - CreateEvent: {name: {says: [Matt, *birthday]}}
        - CreateEvent: {name: {says: [Cave]}}
  golden_conversation_6:
    digest: b319af5ac5697674
    turns:
      7:
        - SendMessage: {message: &joined {says: [[sign up, join, register, new account, create account, made account, have account, open account, set up, now platform, new here, member, enroll]]}}
        - SendMessage: {message: *joined}
