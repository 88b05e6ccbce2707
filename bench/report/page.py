"""The HTML. Everything that came from the JSON is escaped here, and charts are inert images."""

from base64 import b64encode
from html import escape

from report.charts import svg
from report.experiment import RULE, Experiment, Section
from report.results import Results, Value

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; color: #1b1b1b; }
h2 { border-bottom: 1px solid #ccc; margin-top: 3rem; }
img { max-width: 100%; }
.scroll { overflow: auto; max-height: 30rem; }
table { border-collapse: collapse; font-size: 14px; }
th, td { padding: .2rem .6rem; border-bottom: 1px solid #e4e4e4; text-align: right; }
th:first-child, .words td, .words th { text-align: left; }
tbody th, .words td:last-child, td span { white-space: nowrap; }
small, .source { color: #555; }
.missing { border-left: 4px solid #555; padding-left: .8rem; }
"""


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def cell(value: Value | None) -> str:
    if value is None:
        return "<td>–</td>"
    spread = f" <small>{number(value.low)}–{number(value.high)}</small>" if value.low != value.high else ""
    return f"<td><span>{number(value.median)}{spread}</span></td>"


def experiment_html(e: Experiment) -> str:
    parts = [f"<h3>{escape(e.title)}</h3>"]
    if e.finding:
        parts.append(
            f"<p><b>{escape(e.verdict.capitalize())}{'.' if e.verdict else ''}</b> {escape(e.finding)}.</p>"
        )
    parts.append(f"<p class=source>{escape(e.note)}</p>")
    if chart := svg(e):
        image = b64encode(chart.encode()).decode()
        parts.append(
            f'<img alt="{escape(e.title)}; the table has the same figures" src="data:image/svg+xml;base64,{image}">'
        )
    columns = e.columns()
    head = "".join(f"<th>{escape(column)}</th>" for column in [e.across, *columns])
    body = "".join(
        f"<tr><th>{escape(row)}</th>{''.join(cell(cells.get(column)) for column in columns)}</tr>"
        for row, cells in e.rows.items()
    )
    return "\n".join(
        [
            *parts,
            f"<div class=scroll><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>",
        ]
    )


def render(results: Results, sections: list[Section]) -> str:
    experiments = [e for section in sections for e in section.experiments]
    labels = {
        "cpu": "CPU",
        "num_cpus": "cores",
        "compiler": "compiler",
        "backend": "back end",
        "openssl": "peer",
        "other_peers": "other peers",
        "date": "date",
    }
    machine = "; ".join(
        f"{label}: {results.context[key]}" for key, label in labels.items() if results.context.get(key)
    )
    parts = [
        "<h1>parcurve benchmark report</h1>",
        f"<p class=source>{escape(machine)}</p>",
        "<h2>Findings</h2><ul>",
    ]
    parts += [f"<li>{escape(e.finding)}.</li>" for e in experiments if e.finding and not e.verdict]
    parts.append("</ul><table class=words>")
    parts += [
        f"<tr><td>{escape(e.finding)}</td><td><b>{escape(e.verdict)}</b></td></tr>"
        for e in experiments
        if e.verdict
    ]
    parts.append(
        f"</table><p class=source>{RULE} Only ratios are compared, since the papers ran on older hardware. Figures are medians, with the range over repetitions beside them.</p>"
    )

    gaps = ["The JSON file is cut short, so the last benchmarks are missing."] if results.cut_short else []
    gaps += [f"These benchmarks failed: {', '.join(sorted(set(results.failed)))}."] if results.failed else []
    if absent := [e.title for e in experiments if not e.rows]:
        gaps.append(f"Missing from this run: {'; '.join(absent)}.")
    parts += [f"<p class=missing>{escape(gap)}</p>" for gap in gaps]

    for section in sections:
        if present := [e for e in section.experiments if e.rows]:
            parts += [
                f"<h2>{escape(section.title)}</h2><p class=source>{escape(section.source)}</p>",
                *map(experiment_html, present),
            ]
    head = f"<meta charset=utf-8><meta name=viewport content='width=device-width'><title>parcurve benchmark report</title><style>{STYLE}</style>"
    return (
        f"<!doctype html><html lang=en><head>{head}</head><body>\n" + "\n".join(parts) + "\n</body></html>\n"
    )
