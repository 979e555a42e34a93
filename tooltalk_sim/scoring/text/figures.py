"""Finds the figures that a reply may work from, by the shape of the results: lengths of time, cents and totals."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations
from typing import Any

from tooltalk_sim.scoring.text.question import Question
from tooltalk_sim.scoring.text.sentences import sentences
from tooltalk_sim.tree import mappings
from tooltalk_sim.world.calls import Outcome

_MINUTES_IN = {"sec|_s$": Decimal(1) / 60, "hour|hrs?$": Decimal(60), "minute|mins?$|duration": Decimal(1)}
_MOST_FIELDS_PAIRED = 6
_AN_AMOUNT = re.compile(r"[$€£]?([0-9][0-9,]{0,20}(?:\.[0-9]{1,2})?)(?: [A-Z]{3})?")
_IN_CENTS = re.compile(r"minor(?!s)|(?<!per)cents|pence")


def minutes_of(calls: Sequence[Outcome]) -> Iterator[int]:
    """Each number whose field is named for a unit of time."""
    for record in mappings([[call.arguments, call.result] for call in calls]):
        for name, number in _numbers(record).items():
            if size := next((size for unit, size in _MINUTES_IN.items() if re.search(unit, name.lower())), None):
                yield round(number * size)


def only_in_cents(calls: Sequence[Outcome]) -> set[Decimal]:
    """The numbers whose fields are named for a small coin, less any that is an amount in whole units too."""
    records = list(mappings([[call.arguments, call.result] for call in calls]))
    fields = [(_IN_CENTS.search(name.lower()), n) for record in records for name, n in _numbers(record).items()]
    texts = (text for record in records for text in record.values() if isinstance(text, str))
    fields += [(None, Decimal(found[1].replace(",", ""))) for text in texts if (found := _AN_AMOUNT.fullmatch(text))]
    return {n for in_cents, n in fields if in_cents} - {n / 100 if in_cents else n for in_cents, n in fields}


def minutes_stated(text: str, question: Question) -> Iterator[int]:
    """Where a sentence names the unit by itself, as in "Minutes to each site: Mill 12, Quay 30", bare numbers count."""
    for sentence in sentences(text):
        tokens = question.read(sentence).tokens
        has_unit = any(token.word in ("minutes", "mins") for token in tokens)
        for value in (token.value for token in tokens):
            yield from (int(key.removeprefix("minutes:")) for key in value.means if key.startswith("minutes:"))
            if has_unit and value.amount and not value.unit:
                yield round(value.amount)


def totals_of(calls: Sequence[Outcome]) -> set[Decimal]:
    """Over each list, and over each tool's results: the sum of a field, or of two multiplied, as price by quantity."""
    return {abs(total) for rows in _lists(calls) for total in _totals(rows)}


def subtotals_of(calls: Sequence[Outcome]) -> set[Decimal]:
    """The same over the rows that share a text, as in spending by shop."""
    groups = defaultdict[tuple[int, str, str], list[Any]](list)
    for number, rows in enumerate(_lists(calls)):
        for row in (row for row in rows if isinstance(row, dict)):
            for name in (name for name, value in row.items() if isinstance(value, str)):
                groups[number, name, row[name]].append(row)
    return {abs(total) for rows in groups.values() if len(rows) > 1 for total in _totals(rows)}


def _lists(calls: Sequence[Outcome]) -> list[list[Any]]:
    by_tool = defaultdict[str, list[Any]](list)
    for call in calls:
        by_tool[call.name].append(call.result)
    holders = mappings([{"": results} for results in (*by_tool.values(), *(call.result for call in calls))])
    lists = {id(value): value for holder in holders for value in holder.values() if isinstance(value, list)}
    return list(lists.values())


def _totals(rows: Sequence[Any]) -> Iterator[Decimal]:
    columns = defaultdict[tuple[str, ...], list[Decimal]](list)
    for numbers in (_numbers(row if isinstance(row, dict) else {"": row}) for row in rows):
        for name, number in numbers.items():
            columns[name,].append(number)
        for one, other in combinations(sorted(numbers)[:_MOST_FIELDS_PAIRED], 2):
            columns[one, other].append(numbers[one] * numbers[other])
    return (sum(column, Decimal(0)) for names, column in columns.items() if len(column) > 1 or len(names) > 1)


def _numbers(record: dict[str, Any]) -> dict[str, Decimal]:
    fields = record.items()
    return {key: Decimal(str(v)) for key, v in fields if type(v) is int or (type(v) is float and math.isfinite(v))}
