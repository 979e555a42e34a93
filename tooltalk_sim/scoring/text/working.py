"""Checks the arithmetic that a reply shows, such as "3 x $18.50 - $7 = $48.50"."""

import re
from collections.abc import Iterator
from decimal import Decimal

_NUMBER = r"[0-9][0-9,]{0,15}(?:\.[0-9]{1,6})?(?![0-9])"
_TERM = rf"\(?[$€£¥]?{_NUMBER}%?(?: (?!x\b)[a-z]{{1,12}})?\)?"
_EQUATION = re.compile(
    rf"(?<![0-9.,])(?P<left>{_TERM}(?: ?[-+*/] ?{_TERM}){{1,24}}) ?[=≈] ?\**[$€£¥]?(?P<right>{_NUMBER})"
)
_SIGNS = str.maketrans({"\u00d7": "*", "\u00f7": "/", "\u2212": "-", "\u2013": "-"})
_PIECE = re.compile(rf"{_NUMBER}%?|[-+*/()]")
_EVERYDAY_FACTORS = frozenset(map(Decimal, (*range(1, 13), 100)))


def is_rounded(value: Decimal, amount: Decimal) -> bool:
    """The amount is the value, to the places that it shows."""
    return abs(value - amount) * 2 <= Decimal(1).scaleb(min(int(amount.normalize().as_tuple().exponent), 0))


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
