"""An experiment's table as CSV, at full precision, with each range in two more columns."""

import csv
import io
import re
from pathlib import Path

from report.experiment import Experiment
from report.names import file_name
from report.timing import is_variable_time, marked


def text_cell(text: str) -> str:
    """A spreadsheet would take a user's curve name for a formula if it began with one of these."""
    return f"'{text}" if re.match(r"\s*[=+\-@]|[\t\r\n]", text) else text


def as_csv(e: Experiment) -> str:
    columns, word_columns = e.columns(), e.word_columns()
    head = [f"{marked(column)}{suffix}" for column in columns for suffix in ("", ", low", ", high")]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(text_cell, [e.across or "row", *head, *word_columns, "measure", "timing"]))
    for row, cells in e.rows.items():
        values = [cells.get(column) for column in columns]
        variable = e.variable_time or is_variable_time(row)
        writer.writerow(
            [
                text_cell(marked(row)),
                *(number for v in values for number in ((v.median, v.low, v.high) if v else ("", "", ""))),
                *(text_cell(e.words[row].get(column, "")) for column in word_columns),
                e.measure,
                "variable-time" if variable else "",
            ]
        )
    # Excel reads UTF-8 only after this mark.
    return "\ufeff" + text.getvalue()


def write_all(folder: Path, experiments: list[Experiment]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for e in experiments:
        if e.rows:
            (folder / file_name(e.title, "csv")).write_bytes(as_csv(e).encode(errors="replace"))
