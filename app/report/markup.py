"""HTML and CSV in which whatever people have typed stays text."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from html import escape

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #232a45; background: #faf7f1; margin: 0 }
header { background: #151a2b; color: #fff6e6; padding: 1.2em 0 }
h1, main { max-width: 1120px; margin: 0 auto; padding: 0 1rem }
h2 { margin: 1.6em 0 0.2em; overflow-wrap: anywhere }
.charts { display: grid; gap: 12px; grid-template-columns: repeat(auto-fit, minmax(320px, 1fr)) }
svg { width: 100%; height: auto; max-height: 340px; background: #fff; border-radius: 12px }
.figures { display: flex; flex-wrap: wrap; gap: 12px; margin: 0.8em 0 12px }
.figures div { flex: 1 1 7em; background: #fff; border-radius: 12px; padding: 0.7em 1em }
.figures dd { margin: 0; font-size: 2em; font-weight: 700; line-height: 1.2 }
table { border-collapse: collapse; width: 100%; margin: 1em 0; background: #fff }
th, td { text-align: left; padding: 0.45em 0.8em }
td { white-space: pre-wrap; overflow-wrap: anywhere; border-top: 1px solid #e9e4d8 }
"""
_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def page(title: str, parts: Iterable[str]) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"{element('title', title)}<style>{_STYLE}</style></head>\n"
        f"<body><header>{element('h1', title)}</header><main>{''.join(parts)}</main></body></html>"
    )


def element(tag: str, text: object) -> str:
    return f"<{tag}>{escape(str(text))}</{tag}>\n"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["".join(element("th", name) for name in header)]
    lines += ["".join(element("td", cell) for cell in row) for row in rows]
    return f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>\n"


def figures(values: Mapping[str, object]) -> str:
    items = (element("dt", name) + element("dd", value) for name, value in values.items())
    return f'<dl class="figures"><div>{"</div><div>".join(items)}</div></dl>\n'


def gallery(charts: Iterable[str]) -> str:
    return f'<div class="charts">{"".join(charts)}</div>\n'


def spreadsheet(header: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    """With a BOM, by which Excel knows UTF-8, and a quote before what it would run as a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, str) and (
        value.startswith(_FORMULA) or value.lstrip().startswith(_FORMULA)
    ):
        return f"'{value}"
    return round(value, 4) if isinstance(value, float) else value
