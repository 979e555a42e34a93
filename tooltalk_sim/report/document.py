"""Lays out headings, paragraphs and tables for a terminal, Markdown or HTML."""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from rich.console import Console

from tooltalk_sim.errors import printable
from tooltalk_sim.report.assets import page_head
from tooltalk_sim.report.terminal import plain, table

_COLOURS = {"": "", "good": "green", "bad": "red", "warning": "yellow"}


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: Literal["", "good", "bad", "warning"] = ""


@dataclass(frozen=True)
class Grid:
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    numeric: Sequence[int] = ()


Block = Heading | Paragraph | Grid


def print_document(blocks: Iterable[Block], out: Console) -> None:
    for block in blocks:
        if isinstance(block, Grid):
            out.print(table(block.headers, block.rows, block.numeric))
        else:
            out.print(plain(block.text, "bold" if isinstance(block, Heading) else _COLOURS[block.tone]))
        out.print()


def as_markdown(blocks: Iterable[Block]) -> str:
    def escaped(content: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|&~$@!]", r"\\\g<0>", " ".join(printable(content).split()))

    def row(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    parts = []
    for block in blocks:
        if isinstance(block, Grid):
            rule = row("---:" if n in block.numeric else "---" for n in range(len(block.headers)))
            lines = [row(map(escaped, cells)) for cells in (block.headers, *block.rows)]
            parts.append("\n".join([lines[0], rule, *lines[1:]]))
        else:
            parts.append(("#" * block.level + " " if isinstance(block, Heading) else "") + escaped(block.text))
    return "\n\n".join(parts) + "\n"


def as_html(blocks: Iterable[Block], title: str) -> str:
    def element(tag: str, content: str, style: str = "") -> str:
        return f'<{tag} class="{style}">{html.escape(printable(content))}</{tag}>'

    def row(tag: str, cells: Sequence[str], grid: Grid) -> str:
        return f"<tr>{''.join(element(tag, cell, 'number' * (n in grid.numeric)) for n, cell in enumerate(cells))}</tr>"

    parts = [page_head(title), '<main class="document">']
    for block in blocks:
        if isinstance(block, Grid):
            head, body = row("th", block.headers, block), "\n".join(row("td", cells, block) for cells in block.rows)
            parts.append(f'<div class="card scroll"><table><thead>{head}</thead><tbody>{body}</tbody></table></div>')
        elif isinstance(block, Heading):
            parts.append(element(f"h{block.level}", block.text))
        else:
            parts.append(element("p", block.text, f"note {block.tone}"))
    return "\n".join([*parts, "</main></body></html>\n"])
