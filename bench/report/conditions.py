"""What a reader must know about the run before trusting its figures."""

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
    if loads := results.every("other_load"):
        busy = [load for load in loads if load >= limit]
        if len(busy) < len(loads) / 10:
            return None
        return (
            f"The machine was loaded: during {len(busy) / len(loads):.0%} of the timings, other work took "
            f"{sum(busy) / len(busy):.1f} of its {cores:.0f} cores. {advice}"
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
    if (spread := results.unsteadiness()) >= UNSTEADY:
        found.append(
            f"The timings were unsteady: a typical benchmark's slowest repetition took {spread:.1f} times as long as "
            "its fastest. A virtual machine's neighbours do that. More --benchmark_repetitions narrow the ranges."
        )
    if results.repetitions() == 1:
        found.append(
            "Each figure comes from one timing and has no range, so no verdict or winner here is shown to be more "
            "than noise. Run it again with --benchmark_repetitions=5."
        )
    if results.cut_short:
        found.append("The JSON file is cut short, so the last benchmarks are missing.")
    if results.failed:
        found.append(f"These benchmarks failed: {', '.join(sorted(set(results.failed)))}.")
    return [warning for warning in found if warning]
