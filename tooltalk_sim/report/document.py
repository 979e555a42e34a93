"""Lays out headings, paragraphs and tables for a terminal, Markdown or HTML."""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from rich.console import Console

from tooltalk_sim.errors import printable
from tooltalk_sim.report.links import Link, Phrase, parts_of, unlinked
from tooltalk_sim.report.terminal import COLOURS, plain, table


@dataclass(frozen=True)
class Heading:
    text: Phrase
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: Literal["", "good", "bad", "warning"] = ""


@dataclass(frozen=True)
class Grid:
    headers: Sequence[str]
    rows: Sequence[Sequence[Phrase]]
    numeric: Sequence[int] = ()


Block = Heading | Paragraph | Grid


def print_document(blocks: Iterable[Block], out: Console) -> None:
    for block in blocks:
        if isinstance(block, Grid):
            out.print(table(block.headers, (list(map(unlinked, cells)) for cells in block.rows), block.numeric))
        else:
            out.print(plain(unlinked(block.text), "bold" if isinstance(block, Heading) else COLOURS[block.tone]))
        out.print()


def as_markdown(blocks: Iterable[Block]) -> str:
    def escaped(content: Phrase) -> str:
        return re.sub(r"[\\`*_\[\]<>|&~$@!]", r"\\\g<0>", " ".join(printable(unlinked(content)).split()))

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


def as_html(blocks: Iterable[Block]) -> str:
    def escaped(part: str | Link) -> str:
        if isinstance(part, Link):
            return f'<a href="{escaped(part.address)}">{escaped(part.text)}</a>'
        return html.escape(printable(part))

    def element(tag: str, content: Phrase, style: str = "", label: str = "") -> str:
        attributes = f' class="{style}"' * bool(style) + f' data-label="{escaped(label)}"' * bool(label)
        return f"<{tag}{attributes}>{''.join(map(escaped, parts_of(content)))}</{tag}>"

    def row(tag: str, cells: Sequence[Phrase], grid: Grid) -> str:
        """On a phone a row stands as a list, so each cell carries its header."""
        made = (element(tag, cell, "number" * (n in grid.numeric), grid.headers[n]) for n, cell in enumerate(cells))
        return f"<tr>{''.join(made)}</tr>"

    parts = []
    for block in blocks:
        if isinstance(block, Grid):
            head, body = row("th", block.headers, block), "\n".join(row("td", cells, block) for cells in block.rows)
            parts.append(f'<div class="card grid"><table><thead>{head}</thead><tbody>{body}</tbody></table></div>')
        elif isinstance(block, Heading):
            parts.append(element(f"h{block.level}", block.text))
        else:
            parts.append(element("p", block.text, f"note {block.tone}"))
    return "\n".join(['<div class="document">', *parts, "</div>"])
