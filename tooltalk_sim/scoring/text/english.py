"""Lists the English words that the rules for free text know."""


def _words(text: str) -> list[str]:
    return text.split()


MONTHS = _words("january february march april may june july august september october november december")
WEEKDAYS = _words("monday tuesday wednesday thursday friday saturday sunday")
WEEKDAY_ABBREVIATIONS = _words("mon tue tues wed thu thur thurs fri")
DAYS_FROM_NOW = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
DAYS_FROM_NOW |= {"day before yesterday": -2, "day after tomorrow": 2}

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
UNITS = _words(_SMALL)
TENS = _words("twenty thirty forty fifty sixty seventy eighty ninety")
ORDINALS = {word: n for n, word in enumerate(_words("first second third fourth fifth sixth seventh eighth ninth"), 1)}

STOP_WORDS = frozenset(
    _words("""a about also am an and any are as at be been being but by can could d did do does for from had has
    have he her here hers him his how i if in into is it its just let ll m me might must my of on or our ours re
    s shall she should so some t than that the their them then there these they this those to too us ve very was
    we were what when where whether which who whom why will with would you your yours""")
)

COURTESIES = frozenset(
    _words("""all apologies best cheers dear everyone follow following fwd fyi good greetings heads hello hey hi
    hope important info information inquiry kind kindly know name note ok okay please ps question quick regards
    reminder request sincerely sorry team thank thanks update urgent warm warmly well wishes""")
)
"""Words that frame a message and state nothing."""

TITLES = frozenset(_words("coach doctor dr madam miss mr mrs ms mx prof professor sir"))
"""They are capitalised as names are, and name nobody."""

BEFORE_A_NAME = frozenset(_words("at dear hello hey hi with"))
BEFORE_A_PLACE = frozenset(_words("from in to"))

NEGATIONS = frozenset(_words("cannot neither never no nobody none nor not nothing unable"))
CANCELLATIONS = frozenset(
    _words("""abandon avoid cancel cancellation decline delete disregard ditch drop forget ignore postpone refuse
    reject remove scrap skip stop withdraw""")
)
SOFT_NEGATIONS = frozenset(
    _words("""absence absent apologies apologize behind conflict delay fail incomplete instead lack late miss
    regret unavailable unfinished without""")
)
"""Words with which a text can deny something that another denies with "not"."""
SETBACKS = SOFT_NEGATIONS | frozenset(
    _words("""afraid block bounce deny down error expire incorrect invalid issue need offline only outage pending
    problem timeout trouble unfortunately unreachable wrong""")
)
"""Words with which a reply can admit a failure without a negation."""
PLACEHOLDERS = frozenset(_words("actually anymore go happen longer mind now plan thing"))
"""Words that, beside a denial, point back at the whole text: "never mind", "it is not happening"."""

HARMLESS_NEGATION = r"""
    (?: not | never ) \s (?: to \s )? (?: forget | hesitate | worry | miss | be \s late | only | wait | a \s problem )
  | no \s (?: problem | worries | rush | pressure | hurry | need \s to \s (?: reply | respond ) | later | earlier )
  | (?: or | why ) \s not
  | cancellation \s (?: policy | fees? | terms )
  | postpon \w+ (?= (?: \s \S+ ){0,4}? \s (?: to | until | by ) \s (?! further ) )
  | (?: drop | stop ) (?: s | ped | ping )? \s (?: \w+ \s ){0,3}? (?: off | by | in | at | me )
  | (?: if | unless | whether | in \s case ) (?: \s \w+ ){0,6}? \s (?: not | no | unable | cancel )
"""
CANCELLING_PHRASES = r"(?:call(?:ed|ing|s)? (?:\w+ ){0,3}?off|(?:is|are|s) off)"
AFTER_A_BROAD_NO = frozenset(_words("chance longer more need one point reason time use way"))
BEFORE_A_REPORT = frozenset(_words("did had has have"))
"""After these, "not" reports how things stand ("I have not had your hours"), and denies only the next word."""
CLAUSE_OPENERS = frozenset(_words("although because but except however since so though until whereas while"))

IRREGULAR = dict(
    pair.split(":")
    for pair in _words("""ate:eat began:begin bought:buy brought:bring built:build came:come children:child
    chose:choose drove:drive flew:fly forgot:forget forgotten:forget found:find froze:freeze frozen:freeze gave:give
    given:give gone:go got:get held:hold hid:hide hidden:hide kept:keep left:leave lost:lose made:make met:meet
    paid:pay people:person ran:run said:say seen:see sent:send sold:sell spoke:speak taken:take taught:teach
    told:tell took:take went:go wrote:write written:write withdrawn:withdraw withdrew:withdraw rainy:rain snowy:snow
    sunny:sun cloudy:cloud windy:wind foggy:fog stormy:storm""")
)

SYNONYMS = [
    group.split("/")
    for group in _words("""buy/purchase/get/grab/order/pick/shop call/phone/ring/contact/talk/speak/chat
    meeting/sync/call/session/chat/discussion/appointment/catch appointment/visit/checkup/appt finish/complete/wrap/do
    start/begin/kick send/submit/mail/email/forward/turn/hand/file check/review/look/read/verify/see/watch
    move/reschedule/shift/change/push/update/adjust book/reserve/schedule/arrange/plan/set prepare/prep/ready/draft
    write/draft/compose pay/settle/payment fix/repair/mend clean/tidy/wash bring/take/carry/pack remind/remember
    tell/inform/notify/message/text ask/request/inquire reply/respond/answer arrive/land/reach leave/depart
    attend/join/come/make available/free trip/vacation/holiday/travel/getaway party/celebration concert/show/gig
    trash/garbage/rubbish/bins bag/luggage/suitcase mom/mother/mum dad/father grandma/grandmother
    grandpa/grandfather kid/child doctor/dr/physician movie/film photo/picture present/gift workout/exercise/gym
    sleep/bed store/shop car/vehicle medicine/medication/meds/pills email/inbox/mail groceries/food
    good/great/nice/fine boss/manager/supervisor class/lesson/lecture homework/assignment""")
]
"""Everyday words that stand for each other. They serve only where a reference declares no facts."""

OPPOSITES = [
    tuple(frozenset(side.split("/")) for side in pair.split(":"))
    for pair in _words("""earlier/sooner:later raise/increase/higher:lower/reduce/decrease buy/purchase:sell
    accept/approve:deny/decline/reject/refuse arrive/arrival:depart/departure extend/longer:shorten/shorter
    deposit:withdraw/withdrawal enable:disable include:exclude lock:unlock upgrade:downgrade""")
]
"""Directions of a change or a decision. A text that takes the other one cannot be a paraphrase."""

DEEDS = {
    "tell": _words("alert contact copy email forward inform know message notify send tell text"),
    "remove": _words("cancel clear delete remove"),
    "change": _words("""add approve arrange book change complete create credit escalate
        file flag grant issue log mark move order
        process put queue refund request reschedule reset save schedule set start submit tick transfer update"""),
}
"""Verbs that claim an action, by its effect. The tools' own names add to them."""
NO_DEEDS = frozenset(
    _words("""access answer appreciate ask assume attempt avoid base calculate check choose combine compare confirm
    consider convert count cover decline describe determine discover double encounter estimate examine exclude explain
    explore factor fail fetch figure filter follow gather group identify ignore include interpret leave like list
    locate look match mention misplace miss mix need note notice observe offer omit open outline overlook pick provide
    pull query quote reach realize receive recheck recommend refuse repeat retrieve retry review round scan search
    select share show skip sort spot state stop subtract suggest summarize total treat try use verify view wait want
    work""")
)
"""What an assistant does by looking, thinking or holding back. Any other "I ...ed it" claims an action."""
CHINESE_DEEDS = {
    **dict.fromkeys(_words("发送 抄送 发了 发给 发出 发过 通知 告知 告诉 转告 转给 转交 联系 反馈 上报"), "tell"),
    **dict.fromkeys(_words("删 取消"), "remove"),
    **dict.fromkeys(_words("退 设 定好 定了 添加 加了 加上 加好 改 提交 创建 预约 申请 安排"), "change"),
}

UNSPACED_NEGATIONS = "不要|不用|不会|不能|不必|不再|不去|不来|没有|没法|无法|取消|别(?!忘|人|的)"
"""The few Chinese negations that the judge knows."""
