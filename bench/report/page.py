"""The HTML. Everything that came from the JSON is escaped here, and charts are inert images."""

from base64 import b64encode
from html import escape
from urllib.parse import quote

from report import conditions, tables
from report.experiment import RULE, Experiment, Section
from report.names import file_name
from report.peers import missing_peers
from report.results import Results, Value
from report.timing import MARK, MEANING, marked

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; color: #1b1b1b; }
h2 { border-bottom: 1px solid #ccc; margin-top: 3rem; }
img { max-width: 100%; }
.scroll { overflow: auto; max-height: 30rem; }
table { border-collapse: collapse; font-size: 14px; }
th, td { padding: .2rem .6rem; border-bottom: 1px solid #e4e4e4; text-align: right; }
th:first-child, .words td, .words th { text-align: left; }
tbody th, td span { white-space: nowrap; }
small, .source { color: #555; }
.warning { border-left: 4px solid #b45f06; padding: .2rem .8rem; background: #fff4e0; }
@media print { .scroll { max-height: none; } }
"""


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def cell(value: Value | None) -> str:
    if value is None:
        return "<td>–</td>"
    spread = f" <small>{number(value.low)}–{number(value.high)}</small>" if value.low != value.high else ""
    return f"<td><span>{number(value.median)}{spread}</span></td>"


def table_html(e: Experiment) -> str:
    columns, word_columns = e.columns(), e.word_columns()
    head = "".join(f"<th>{escape(title)}</th>" for title in [e.across, *map(marked, columns), *word_columns])
    body = "".join(
        f"<tr><th>{escape(marked(row))}</th>"
        + "".join(cell(cells.get(column)) for column in columns)
        + "".join(f"<td>{escape(e.words[row].get(column, ''))}</td>" for column in word_columns)
        + "</tr>"
        for row, cells in e.rows.items()
    )
    return f"<div class=scroll><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"


def experiment_html(e: Experiment, svg: bytes | None) -> str:
    parts = [f"<h3>{escape(e.title)}</h3>"]
    if e.finding:
        parts.append(
            f"<p><b>{escape(e.verdict.capitalize())}{'.' if e.verdict else ''}</b> {escape(e.finding)}.</p>"
        )
    timing = f" Every method here is variable-time {MARK}." if e.variable_time else ""
    parts.append(f"<p class=source>{escape(e.note)}{timing}</p>")
    table = "data:text/csv;charset=utf-8," + quote(tables.as_csv(e), errors="replace")
    links = [f'<a download="{file_name(e.title, "csv")}" href="{table}">This table as CSV</a>']
    if svg:
        image = "data:image/svg+xml;base64," + b64encode(svg).decode()
        parts.append(f'<img alt="{escape(e.title)}; the table has the same figures" src="{image}">')
        links.append(f'<a download="{file_name(e.title, "svg")}" href="{image}">The chart as SVG</a>')
    parts += [table_html(e), f"<p>{' · '.join(links)}</p>"]
    return "\n".join(parts)


def findings_html(sections: list[Section]) -> list[str]:
    experiments = [e for section in sections for e in section.experiments]
    parts = []
    if plain := [f"<li>{escape(e.finding)}.</li>" for e in experiments if e.finding and not e.verdict]:
        parts += ["<ul>", *plain, "</ul>"]
    verdicts = []
    for section in sections:
        if judged := [e for e in section.experiments if e.verdict]:
            verdicts.append(f"<tr><th colspan=2>{escape(section.title)}</th></tr>")
            verdicts += [
                f"<tr><td>{escape(e.finding)}</td><td><b>{escape(e.verdict)}</b></td></tr>" for e in judged
            ]
    if verdicts:
        rule = f"{RULE} Only ratios are compared, since the papers ran on older hardware."
        parts += ["<table class=words>", *verdicts, f"</table><p class=source>{rule}</p>"]
    return ["<h2>Findings</h2>", *parts] if parts else []


def method_html(sections: list[Section]) -> list[str]:
    parts = [
        "<h2>About the figures</h2><p class=source>"
        "A figure is a median over repetitions. Its range is a 95% confidence interval for that median or, with "
        "eight repetitions or fewer, the least to the greatest. A ratio's range runs from its worst pairing to its "
        "best, and several rows give their geometric mean, whose range takes the rows' errors as independent: "
        f"the root of the sum of their squared logarithms, over the count of rows. {MEANING}</p>"
    ]
    if absent := [e.title for section in sections for e in section.experiments if not e.rows]:
        parts.append(
            f"<details class=source><summary>Experiments that are not in this run: {len(absent)}</summary>"
            f"{escape('; '.join(absent))}.</details>"
        )
    return parts


def render(results: Results, sections: list[Section], charts: dict[str, bytes], warnings: list[str]) -> str:
    """`charts` has the SVG files by their experiments' titles, and `warnings` adds to those about the run."""
    labels = {
        "cpu": "CPU",
        "num_cpus": "cores",
        "compiler": "compiler",
        "backend": "back end",
        "openssl": "OpenSSL",
        "other_peers": "built with",
        "loaded_peers": "loaded",
        "date": "date",
    }
    machine = "; ".join(
        f"{label}: {results.context[key]}" for key, label in labels.items() if results.context.get(key)
    )
    parts = [
        "<h1>parcurve benchmark report</h1>",
        f"<p class=source>{escape(machine)}</p>",
        *(
            f"<p class=warning><b>Warning.</b> {escape(warning)}</p>"
            for warning in warnings + conditions.warnings(results) + missing_peers(results)
        ),
        *findings_html(sections),
    ]
    for section in sections:
        if present := [e for e in section.experiments if e.rows]:
            parts += [
                f"<h2>{escape(section.title)}</h2><p class=source>{escape(section.source)}</p>",
                *(experiment_html(e, charts.get(e.title)) for e in present),
            ]
    parts += method_html(sections)
    head = f"<meta charset=utf-8><meta name=viewport content='width=device-width'><title>parcurve benchmark report</title><style>{STYLE}</style>"
    return (
        f"<!doctype html><html lang=en><head>{head}</head><body>\n" + "\n".join(parts) + "\n</body></html>\n"
    )
