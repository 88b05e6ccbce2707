"""The command line of parcurve-report."""

import argparse
import sys
from pathlib import Path

from report import hardware, ours, papers, peers, tables
from report.results import Results

MAX_BYTES = 256 << 20


def read(path: Path) -> Results:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError("the file is larger than the limit of 256 MiB")
    return Results(data.decode(errors="replace"))


def require_apart(outputs: list[Path | None], inputs: list[Path | None]) -> None:
    for output in filter(None, outputs):
        if output.is_file() and any(output.samefile(given) for given in filter(None, inputs)):
            raise ValueError(f"{output} is read, so it is not replaced; name another output")


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="parcurve-report", description="Make one HTML page from the JSON of parcurve-bench."
    )
    parser.add_argument(
        "results", type=Path, help="from parcurve-bench --benchmark_out=FILE; it may be cut short"
    )
    parser.add_argument("-o", "--output", type=Path, default=Path("report.html"), help="default: %(default)s")
    parser.add_argument(
        "--peers-chart", type=Path, metavar="SVG", help="also write the chart of parcurve beside its peers"
    )
    parser.add_argument("--csv", type=Path, metavar="FOLDER", help="also write each table there, as CSV")
    parser.add_argument(
        "--hardware", type=Path, metavar="JSON", help="add the VHDL designs of hardware_sweep.py"
    )
    arguments = parser.parse_args()
    try:
        # Imported late, so that a missing matplotlib gets a message and --help works without it.
        from report import charts, page

        require_apart([arguments.output, arguments.peers_chart], [arguments.results, arguments.hardware])
        results = read(arguments.results)
        chart = charts.svg(peers.headline(results)) if arguments.peers_chart else ""
        if arguments.peers_chart and not chart:
            raise ValueError(
                "the run has no peers, so there is no chart for --peers-chart; time some, or leave it out"
            )
        sections = [peers.section(results), ours.section(results), *papers.sections(results)]
        if arguments.hardware:
            sections.append(hardware.section(read(arguments.hardware)))
        arguments.output.write_text(page.render(results, sections), encoding="utf-8")
        if arguments.csv:
            tables.write_all(arguments.csv, [e for section in sections for e in section.experiments])
        if chart:
            arguments.peers_chart.write_text(chart, encoding="utf-8")
    except (ImportError, OSError, ValueError) as error:
        print(f"parcurve-report: {error}", file=sys.stderr)
        return 2
    print(f"Wrote {arguments.output}")
    return 0
