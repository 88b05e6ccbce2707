"""An experiment's chart, as SVG or PDF. Series differ in hatching or marker as well as in colour."""

import io

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from report.experiment import Experiment
from report.results import Value
from report.timing import MARK, MEANING, is_variable_time, kind_of, marked

COLOURS = ("#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#d55e00")
HATCHES = ("", "////", "....", "\\\\\\\\", "xxxx", "----")
MARKERS = "os^Dvx"
PLAIN_NUMBERS = FuncFormatter(lambda value, _: f"{value:,.10g}")


STYLE = {
    # A name from a user's file may hold dollar signs, which must not start a formula.
    "text.parse_math": False,
    # Text stays text in both formats. Many publishers refuse a PDF with the default fonts, of Type 3.
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
    "svg.hashsalt": "parcurve",
    "font.size": 10,
    "hatch.linewidth": 0.5,
}
# Without a date, the same results give the same file.
METADATA = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}


def label_bar(axes: Axes, place: float, value: Value) -> None:
    text = f"{value.median:.2f}x" if value.median < 2 else f"{value.median:,.1f}x"
    axes.annotate(text, (max(value.high, 1), place), (4, 0), textcoords="offset points", va="center")


def draw_bars(axes: Axes, e: Experiment, rows: list[str], columns: list[str]) -> None:
    """Each row takes the height of the bars that it has."""
    place = 0.0
    middles = []
    for row in rows:
        start = place
        for index, column in enumerate(columns):
            if value := e.rows[row].get(column):
                spread = [[value.median - value.low], [value.high - value.median]]
                series = int(is_variable_time(row)) if e.by_timing else index
                colour = "white" if column == "paper" else COLOURS[series % len(COLOURS)]
                # On a log scale only 1 is no arbitrary start, so a loss points left and a gain right.
                start_at = 1 if e.ratios and e.logarithmic else 0
                if start_at:
                    label_bar(axes, place, value)
                axes.barh(
                    place,
                    value.median - start_at,
                    1,
                    left=start_at,
                    xerr=spread,
                    label=kind_of(row) if e.by_timing else marked(column),
                    color=colour,
                    hatch=HATCHES[series % len(HATCHES)],
                    edgecolor="#333",
                    linewidth=0.6,
                )
                place += 1
        middles.append((start + place - 1) / 2)
        place += 0.5
    axes.set_yticks(middles, [marked(row[:64]) for row in rows])
    axes.set_ylim(place - 0.5, -1)
    axes.set_xlabel(e.measure)
    if e.logarithmic:
        axes.set_xscale("log")
        low, high = axes.get_xlim()
        if e.ratios:
            # Room for the bars' labels.
            low, high = axes.set_xlim(min(low, 0.9), high * (high / low) ** 0.06)
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low < 300 else (1,)))
        axes.xaxis.set_minor_formatter(NullFormatter())
    axes.xaxis.set_major_formatter(PLAIN_NUMBERS)
    axes.grid(axis="x", color="#ddd")
    if e.ratios:
        axes.axvline(1, color="black", linestyle="--", linewidth=1)


def draw_lines(axes: Axes, e: Experiment, rows: list[str], columns: list[str]) -> None:
    for index, column in enumerate(columns):
        points = [(float(row), value) for row in rows if (value := e.rows[row].get(column))]
        spread = [[v.median - v.low for _, v in points], [v.high - v.median for _, v in points]]
        axes.errorbar(
            [x for x, _ in points],
            [v.median for _, v in points],
            spread,
            label=marked(column),
            color=COLOURS[index % len(COLOURS)],
            marker=MARKERS[(index + index // len(COLOURS)) % len(MARKERS)],
            linestyle="--" if is_variable_time(column) else "-",
            markeredgecolor="#333",
        )
    if e.evenly:
        axes.set_xticks([float(row) for row in rows])
    else:
        axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter(PLAIN_NUMBERS)
    axes.set(xlabel=e.across, ylabel=e.measure, ylim=(0, None))
    axes.grid(color="#ddd")
    if e.ratios:
        axes.axhline(1, color="black", linestyle="--", linewidth=1)


def figure_of(e: Experiment) -> Figure | None:
    rows = list(e.rows) if e.drawn_rows is None else e.drawn_rows
    columns = e.columns() if e.drawn_columns is None else e.drawn_columns
    bars = sum(1 for row in rows for column in columns if e.rows[row].get(column))
    if bars == 0:
        return None
    # A chart is also published without the page, so it explains its own marks.
    footnote = MEANING if any(map(is_variable_time, rows + columns)) else ""
    if e.variable_time:
        footnote = f"Every method here is variable-time {MARK}."
    if e.by_timing and len(rows) < len(e.rows):
        footnote += f" These are the fastest {len(rows)} by curve and kind, of {len(e.rows)} timed."
    height = 4 if e.across else 1.2 + 0.17 * bars + 0.08 * len(rows)
    figure = Figure(figsize=(9, height + (0.25 if footnote else 0)), layout="constrained")
    if footnote:
        figure.supxlabel(footnote, fontsize="small")
    axes = figure.subplots()
    axes.set_axisbelow(True)
    (draw_lines if e.across else draw_bars)(axes, e, rows, columns)
    handles = dict(zip(*reversed(axes.get_legend_handles_labels()), strict=True))
    if len(columns) > 1 or e.by_timing or e.across:
        axes.legend(
            handles.values(),
            handles.keys(),
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=max(1, min(len(handles), 5, 100 // (8 + max(map(len, handles))))),
            frameon=False,
        )
    return figure


def files_of(e: Experiment, formats: list[str]) -> dict[str, bytes]:
    """One drawing in each format, or nothing if there is nothing to draw."""
    files = {}
    with matplotlib.rc_context(STYLE):
        if figure := figure_of(e):
            for suffix in formats:
                file = io.BytesIO()
                figure.savefig(file, format=suffix, metadata=METADATA[suffix])
                files[suffix] = file.getvalue()
    return files
