"""Writes the page of a run, or of a comparison: one file, which the script in `page/` draws from the data in it."""

import html
from collections.abc import Container, Iterator, Mapping
from contextlib import ExitStack

from tooltalk_sim.errors import printable
from tooltalk_sim.jsontext import Json
from tooltalk_sim.report import figures, text
from tooltalk_sim.report.assets import page_head, page_script
from tooltalk_sim.report.comparison import comparison_document
from tooltalk_sim.report.document import as_html
from tooltalk_sim.report.links import Phrase, unlinked
from tooltalk_sim.report.page_data import ShownRun, page_data
from tooltalk_sim.report.saved import SavedRun
from tooltalk_sim.runs.folder import JOURNAL
from tooltalk_sim.runs.journal import Journal

_AUDIT = (
    "This is an audit. Many of its attempts are wrong on purpose, so these rates say nothing of a model. "
    "An attempt's name ends in the change that made it, and audit.json lists those that were misjudged."
)


def report_page(saved: SavedRun, journal: Journal) -> Iterator[bytes]:
    summary = saved.folder.summary()
    rates = "; ".join(f"{row.name} {row.value}" for row in figures.metric_rows(summary))
    heading = html.escape(printable(unlinked(figures.heading(summary))))
    body = f"<noscript><p>{heading}. {rates}. The rest needs JavaScript.</p></noscript>"
    run = ShownRun(summary["model"], saved, journal)
    return _page(summary["model"], body, page_data([run], _overview(saved, summary)))


def comparison_page(comparison: Json, runs: Mapping[str, SavedRun], paired: Container[str]) -> Iterator[bytes]:
    with ExitStack() as stack:
        shown = []
        for name, saved in runs.items():
            journal = stack.enter_context(saved.folder.journal()) if (saved.folder.path / JOURNAL).exists() else None
            shown.append(ShownRun(name, saved, journal, paired))
        yield from _page(" vs ".join(runs), as_html(comparison_document(comparison)), page_data(shown, None))


def _page(title: str, body: str, data: Iterator[str]) -> Iterator[bytes]:
    script = page_script()
    yield f"{page_head(f'{title} - tooltalk-sim', script)}<main>{body}</main>".encode()
    yield from (element.encode() for element in data)
    yield f'<script type="module">{script}</script></body></html>\n'.encode()


def _overview(saved: SavedRun, summary: Json) -> Json:
    manifest = saved.manifest
    recorded = {"created": manifest.created, "version": manifest.tool_version, **manifest.settings}
    hashes = {f"hash of {name}": value for name, value in manifest.hashes.items()}
    return {
        "slices": {by: summary.get(f"by_{by}", {}) for by in ("hazard", "level", "family", "tag", "tool", "plugin")},
        "heading": figures.heading(summary),
        "notices": [*[_AUDIT] * ("audit_seed" in recorded), *_notices(summary)],
        "metrics": [vars(row) for row in figures.metric_rows(summary)],
        "worst": figures.worst_slices(summary),
        "facts": list(figures.further_facts(summary)),
        "causes": text.CAUSE_MEANINGS,
        "settings": [
            (text.label(name), text.value(value))
            for name, value in (recorded | manifest.conditions | hashes).items()
            if name != "warnings" and value is not None and value is not False and value not in ([], {})
        ],
        "actions": [name for name, spec in saved.folder.snapshot.tools.items() if spec.is_action],
    }


def _notices(summary: Json) -> Iterator[Phrase]:
    if summary["stopped"]:
        yield f"The run stopped early. {summary['stopped']}"
    yield from figures.unmeasured(summary)
    yield from summary["warnings"]
