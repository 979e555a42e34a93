"""Inlines a page's style and script, under a policy that lets it load and run nothing else."""

import base64
import hashlib
import html
from pathlib import Path

from tooltalk_sim.errors import printable

_FOLDER = Path(__file__).with_name("page")
_SCRIPTS = ("core.js", "selection.js", "overview.js", "list.js", "attempt.js", "compare.js", "main.js")


def page_script() -> str:
    return "\n".join((_FOLDER / name).read_text("utf-8") for name in _SCRIPTS)


def page_head(title: str, script: str) -> str:
    allowed = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-{allowed}'"
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<link rel="icon" href="data:,">
<title>{html.escape(printable(title))}</title>
<style>{(_FOLDER / "style.css").read_text("utf-8")}</style></head><body>"""
