"""Fills an inbox with notes that bear on nothing, as a real one is filled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

from .absences import ANNOUNCED, Absent
from .facts import worded
from .family import Setting
from .notes import PAGE, Note, new_note, senders_of

_LINES = (
    "Thanks for the lift [the other night|last week]. [I owe you one|Coffee is on me next time].",
    "I found [your umbrella|a blue scarf|your pen] in the [kitchen|car park]. It's at reception.",
    "[That podcast|The book|The film] you recommended was [excellent|odd, but I liked it].",
    "There's [cake|banana bread|leftover pizza] in the kitchen, thanks to {name}.",
    "{name} is watering my [tomatoes|ferns] these days, and they have never looked better.",
    "The [lift|front door|coffee machine] is working again, at last.",
    "Did you see the [match|game] last night? [What a finish|I gave up at half time].",
    "{name} is collecting for the [food bank|fun run], in case you hadn't heard.",
    "[Nice|Good] talk at the all-hands. {name} thought so too.",
    "The new [noodle|taco|falafel] place round the corner is [worth a try|overrated].",
    "My [badge|laptop] gave up again. [IT has been very patient|They've lent me a spare].",
    "We came [second|third|last] in the quiz. {name} knew all the [flags|rivers].",
    "Photos from the [picnic|bowling night] are on the shared drive.",
    "I've put the [atlas|charger|cookbook] that I borrowed back on your shelf.",
    "[Traffic|The train] was dreadful this morning. I may take up cycling.",
    "{name} says hello, and [still has your novel|wants a rematch at chess].",
    "The [choir|book club|running group] is looking for new members. No pressure.",
    "Never mind my question about the [wifi|fonts|expenses form]: I worked it out.",
    "Someone has left a [bicycle helmet|lunch box|glove] in the stairwell.",
    "Congratulations on the [newsletter piece|ten years]. Well deserved.",
    "The [window cleaners|carpet fitters] came early, hence the noise.",
    "Our [puppy|kitten] has settled in, at some cost to the [sofa|curtains].",
    "{name} showed me a neat trick with [pivot tables|keyboard shortcuts]. Remind me to pass it on.",
    "The fire drill took [four|six] minutes, which I'm told is [a record|not good enough].",
    "I tried your [soup|lentil|flatbread] recipe. [It went down well|Mine came out rather grey].",
    "It's [freezing|stuffy] on the [second|third] floor again.",
    "The cover of the new brochure looks [great|a bit purple], doesn't it?",
    "A parcel came for you. {name} signed for it, and it's by the [post trays|coat rack].",
    "I've finally cleared out [the stationery cupboard|my drawers], and found [eleven staplers|a fax].",
    "[Swallows|Pigeons] are nesting over the loading bay.",
)
_BEFORE_THE_TASK = ANNOUNCED[1] + 1, -8
_FROM_EACH_BYSTANDER = 16


def with_small_talk(notices: Sequence[Note], others: Sequence[Note], setting: Setting) -> Iterator[Note]:
    """The notices of absence, and the small talk that surrounds them from level 3."""
    bystanders = setting.people(setting.by_level(0, 1, 2, 4, 6))
    lines = _lines(setting, bystanders)
    yield from (replace(notice, small_talk=next(lines)) for notice in notices)
    if setting.level < 3:
        return
    # A notice that is found by its sender lies behind a full page of that sender's notes.
    for sender in (notice.sender for notice in notices if isinstance(notice.facts[0], Absent)):
        for _ in range(PAGE - sum(note.sender == sender for note in others)):
            yield replace(new_note(setting, sender, setting.some_moment(*_BEFORE_THE_TASK)), small_talk=next(lines))
    for who in bystanders:
        yield from _from_a_bystander(who, [other for other in bystanders if other != who], setting)


def _from_a_bystander(who: str, others: Sequence[str], setting: Setting) -> Iterator[Note]:
    """One note is of an absence still to come, so that a search for any word of absence finds more than matters."""
    random, lines = setting.random, _lines(setting, others)
    first = setting.monday + timedelta(random.randrange(4), weeks=random.randint(2, 6))
    absence = Absent(random.choice(others), first, first + timedelta(random.randint(1, 4)))
    for facts in [(absence,), *[()] * (_FROM_EACH_BYSTANDER - 1)]:
        note = new_note(setting, random.choice(senders_of(who)), setting.some_moment(ANNOUNCED[0], 0), *facts)
        yield replace(note, small_talk=next(lines))


def _lines(setting: Setting, names: Sequence[str]) -> Iterator[str]:
    """None comes twice."""
    for line in setting.random.sample(_LINES, len(_LINES)):
        yield worded(line, setting.random).format(name=setting.random.choice(names))
