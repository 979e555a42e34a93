"""Checks the arithmetic that a reply shows, such as "3 x $18.50 - $7 = $48.50", and finds what it leaves unshown."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations, permutations

_NUMBER = r"[0-9][0-9,]{0,15}(?:\.[0-9]{1,6})?(?![0-9])"
_TERM = rf"\(?[$€£¥]?{_NUMBER}%?(?: (?!x\b)[a-z]{{1,12}})?\)?"
_EQUATION = re.compile(
    rf"(?<![0-9.,])(?P<left>{_TERM}(?: ?[-+*/] ?{_TERM}){{1,24}}) ?[=≈] ?\**[$€£¥]?(?P<right>{_NUMBER})"
)
_SIGNS = str.maketrans({"\u00d7": "*", "\u00f7": "/", "\u2212": "-", "\u2013": "-"})
_PIECE = re.compile(rf"{_NUMBER}%?|[-+*/()]")
_EVERYDAY_FACTORS = frozenset(map(Decimal, (*range(1, 13), 100)))
_COUNTS = frozenset(map(Decimal, range(2, 32)))
_MOST_FIGURES, _MOST_FIGURES_CHAINED = 24, 10
_DIGITS_TO_SHARE, _DIGITS_TO_CHAIN = 2, 4
_SLIPS_OF_THE_POINT = frozenset(map(Decimal, (10, 100)))
_HALF_A_CENT = Decimal("0.005")


def is_rounded(value: Decimal, amount: Decimal) -> bool:
    """The amount is the value, to the places that it shows."""
    return abs(value - amount) * 2 <= Decimal(1).scaleb(min(int(amount.normalize().as_tuple().exponent), 0))


def is_within_reach(amount: Decimal, figures: set[Decimal]) -> bool:
    """By a product, a share or a rate of the figures. The more digits it has, the less a longer way there is luck."""
    terms = {abs(figure) for figure in figures if figure}
    if not terms or len(terms) > _MOST_FIGURES:
        return False
    shape = amount.normalize().as_tuple()
    reached = {value for a, b in permutations(terms, 2) for value in (*_steps(a, b), a - b)}
    if len(shape.digits) >= _DIGITS_TO_SHARE:
        reached |= {term / count for term in terms for count in _EVERYDAY_FACTORS - _SLIPS_OF_THE_POINT}
    if len(shape.digits) >= _DIGITS_TO_CHAIN and len(terms) <= _MOST_FIGURES_CHAINED:
        reached |= {value for a in reached for b in terms for value in (*_steps(a, b), a + b, a - b)}
    if len(terms) <= _MOST_FIGURES_CHAINED:
        reached |= {(a + b) * count for a, b in combinations(terms, 2) for count in terms & _COUNTS}
    return any(abs(value - amount) <= _HALF_A_CENT for value in reached)


def _steps(value: Decimal, by: Decimal) -> tuple[Decimal, ...]:
    percent = by * 100 if by < 1 else by
    rates = (percent, 100 + percent, 100 - percent) if percent < 100 else ()
    return value * by, value / by, *(value * rate / 100 for rate in rates)


def shown_results(text: str, known: set[Decimal]) -> Iterator[Decimal]:
    """The result of each true equation whose figures are known, are known rates, or are earlier results."""
    rates = {amount / 100 for amount in known if 0 < amount < 100}
    allowed = known | rates | {1 + sign * rate for rate in rates for sign in (1, -1)} | _EVERYDAY_FACTORS
    plain = re.sub(r"(?<=[0-9 )])x(?=[0-9 $(])", "*", text.replace("**", "").translate(_SIGNS))
    for equation in _EQUATION.finditer(plain):
        pieces, result = _PIECE.findall(equation["left"]), _figure(equation["right"])
        if all(_figure(piece) in allowed for piece in pieces if piece[0].isdigit()):
            try:
                is_true = is_rounded(_sum(pieces[::-1]), result)
            except ArithmeticError:
                continue
            if is_true:
                allowed.add(result)
                yield result


def _figure(piece: str) -> Decimal:
    return Decimal(piece.rstrip("%").replace(",", "")) / (100 if piece.endswith("%") else 1)


def _sum(stack: list[str]) -> Decimal:
    total = _product(stack)
    while stack and (sign := stack.pop()) != ")":
        total += _product(stack) * (1 if sign == "+" else -1)
    return total


def _product(stack: list[str]) -> Decimal:
    total = _factor(stack)
    while stack and stack[-1] in "*/":
        total = total * _factor(stack) if stack.pop() == "*" else total / _factor(stack)
    return total


def _factor(stack: list[str]) -> Decimal:
    return _sum(stack) if (piece := stack.pop()) == "(" else _figure(piece)
