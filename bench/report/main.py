"""The command line of parcurve-report."""

import argparse
import sys
from pathlib import Path

from report import hardware, ours, page, papers, peers, tables
from report.experiment import Experiment
from report.names import file_name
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


def parse_arguments() -> argparse.Namespace:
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
        "--charts", type=Path, metavar="FOLDER", help="also write each chart there, as SVG and PDF"
    )
    parser.add_argument(
        "--hardware", type=Path, metavar="JSON", help="add the VHDL designs of hardware_sweep.py"
    )
    return parser.parse_args()


def write_charts(
    experiments: list[Experiment], headline: Experiment, arguments: argparse.Namespace
) -> dict[str, bytes]:
    """Writes the files that were asked for, and gives each SVG by its title. Raises ImportError without matplotlib."""
    from report import charts

    if arguments.charts:
        arguments.charts.mkdir(parents=True, exist_ok=True)
    drawn = {}
    for e in [*experiments, headline] if arguments.charts or arguments.peers_chart else experiments:
        files = charts.files_of(e, ["svg", "pdf"] if arguments.charts else ["svg"])
        if files:
            drawn[e.title] = files["svg"]
        if arguments.charts:
            for suffix, content in files.items():
                (arguments.charts / file_name(e.title, suffix)).write_bytes(content)
    if arguments.peers_chart:
        arguments.peers_chart.write_bytes(drawn[headline.title])
    return drawn


def write_report(arguments: argparse.Namespace) -> list[str]:
    """Gives what it had to leave out."""
    require_apart([arguments.output, arguments.peers_chart], [arguments.results, arguments.hardware])
    for folder in (arguments.charts, arguments.csv):
        if folder and folder.exists() and not folder.is_dir():
            raise ValueError(f"{folder} is a file; name a folder, which is made if need be")
    results = read(arguments.results)
    headline = peers.headline(results)
    if arguments.peers_chart and not headline.rows:
        raise ValueError(
            "the run has no peers, so there is no chart for --peers-chart; time some, or leave it out"
        )
    sections = [peers.section(results), ours.section(results), *papers.sections(results)]
    if arguments.hardware:
        sections.append(hardware.section(read(arguments.hardware)))
    experiments = [e for section in sections for e in section.experiments]
    drawn, left_out = {}, []
    try:
        drawn = write_charts(experiments, headline, arguments)
    except ImportError as error:
        left_out.append(
            f"The report has its tables but no charts, which need matplotlib ({error}). Install the package "
            "python3-matplotlib, or run parcurve-report with a Python that has it from 'pip install matplotlib'."
        )
    arguments.output.write_text(page.render(results, sections, drawn, left_out), encoding="utf-8")
    if arguments.csv:
        tables.write_all(arguments.csv, experiments)
    return left_out


def main() -> int:
    arguments = parse_arguments()
    try:
        left_out = write_report(arguments)
    except (OSError, ValueError) as error:
        print(f"parcurve-report: {error}", file=sys.stderr)
        return 2
    print(f"Wrote {arguments.output}")
    for message in left_out:
        print(f"parcurve-report: {message}", file=sys.stderr)
    return 1 if left_out else 0
