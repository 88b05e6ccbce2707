"""Which count of threads answers a paper's, and what a reader must know if the two differ."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from report.experiment import FAILS, Experiment
from report.results import Results, Value

# Fewer threads than a paper had can confirm its gain, but cannot refute it.
SHORT_ON_FEWER = "not reached on fewer threads"
SPEED_UP = "Speed-up over serial (times)"


def fits(results: Results, threads: int) -> bool:
    """Whether each thread could have a core, as far as the run's context says."""
    limits = (str(results.context.get(key)) for key in ("num_cpus", "usable_cores"))
    return all(threads <= int(limit) for limit in limits if re.fullmatch("[0-9]{1,9}", limit))


@dataclass(frozen=True)
class Team:
    """The threads of one experiment, here and in its paper."""

    results: Results
    used: int
    paper: int

    @classmethod
    def nearest(cls, results: Results, paper: int, counts: Iterable[int]) -> "Team":
        """Of the counts that had the cores: the paper's, or else the most below it, or else the fewest above."""
        used = min(counts, key=lambda u: (not fits(results, u), u > paper, abs(u - paper)), default=paper)
        return cls(results, used, paper)

    @classmethod
    def on_tasks(cls, results: Results, paper: int, pattern: str) -> "Team":
        """The nearest among the benchmarks whose names match the pattern up to their executor."""
        counts = (int(groups[-1]) for groups in results.matching(rf"{pattern}/tasks/u:(\d+)"))
        return cls.nearest(results, paper, (count for count in counts if count > 1))

    def tasks(self, name: str) -> str:
        return f"{name}/tasks/u:{self.used}"

    def speed_up(self, name: str) -> Value | None:
        return self.results.speed_up(self.tasks(name), f"{name}/serial/u:1")

    def describe(self, e: Experiment, scaled: bool = False) -> None:
        """Adds the counts to a finding. `scaled` says that the paper's figure is for this run's count already."""
        if self.used == self.paper:
            e.qualify(f"This run had the paper's {self.paper} threads")
        elif self.used > self.paper:
            e.qualify(f"This run had {self.used} threads, where the paper had {self.paper}")
        else:
            e.qualify(f"Here {self.used} threads stand in for the paper's {self.paper}")
            if e.verdict == FAILS and not scaled:
                e.verdict = SHORT_ON_FEWER
        self.require_cores(e)

    def require_cores(self, e: Experiment) -> None:
        if not fits(self.results, self.used):
            e.verdict = ""
            e.qualify("There is no verdict, since the run had fewer cores than threads")
