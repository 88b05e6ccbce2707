"""What a reader must know about the run before trusting its figures."""

import statistics

from report.results import Results

# Other work that takes this share of the cores, or a quarter of one core, disturbs the timings.
LOADED_SHARE = 0.05
UNSTEADY = 1.3


def number_in(value: object) -> float | None:
    return float(value) if isinstance(value, int | float) else None


def load_warning(results: Results) -> str | None:
    cores = number_in(results.context.get("num_cpus")) or 1
    limit = max(0.25, LOADED_SHARE * cores)
    advice = "Timings, and above all those on threads, may be wrong: run it again on a quiet machine."
    if families := results.by_family("other_load"):
        busy = {name: [load for load in loads if load >= limit] for name, loads in families.items()}
        hit = [name for name, loads in families.items() if len(busy[name]) >= len(loads) / 10]
        if not hit:
            return None
        taken = statistics.mean(load for name in hit for load in busy[name])
        return (
            f"The machine was loaded: other work took {taken:.1f} of its {cores:.0f} cores during a tenth or more "
            f"of the timings under {', '.join(f'{name}/' for name in hit)}. {advice}"
        )
    # Earlier releases recorded only this.
    averages = results.context.get("load_avg")
    average = number_in(averages[0]) if isinstance(averages, list) and averages else None
    if average is not None and average >= max(0.75, limit):
        return f"The machine was loaded: its load average at the start was {average:.1f}, on {cores:.0f} cores. {advice}"
    return None


def warnings(results: Results) -> list[str]:
    found = [load_warning(results)]
    if results.context.get("cpu_scaling_enabled") is True:
        found.append("The CPU's frequency was free to change, which widens the ranges.")
    timed = results.timed()
    spreads = [rate.high / rate.low for name in timed if (rate := results.rate(name)) and rate.low > 0]
    if spreads and (spread := statistics.median(spreads)) >= UNSTEADY:
        found.append(
            f"The timings were unsteady: a typical range ends at {spread:.1f} times its start. A virtual machine's "
            "neighbours do that. More --benchmark_repetitions narrow the ranges."
        )
    if single := sum(1 for repetitions in timed.values() if repetitions == 1):
        found.append(
            f"Some figures have no range: {single} of {len(timed)} come from one timing, so a verdict or a winner "
            "from those may be noise. Run it again with --benchmark_repetitions=5."
        )
    if not timed:
        found.append("The file has no timings.")
    if results.cut_short:
        found.append("The JSON file is cut short, so the last benchmarks are missing.")
    if results.failed:
        found.append(f"These benchmarks failed: {', '.join(sorted(set(results.failed)))}.")
    return [warning for warning in found if warning]
