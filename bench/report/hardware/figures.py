"""Looks up what the sweep found of a design."""

from dataclasses import dataclass

from report.experiment import Cells
from report.results import Results, Value, exact

# Alkhatib's multiplier, which decides his claims, and the default one.
KINDS = OWN_KIND, DEFAULT_KIND = "carry-save", "montgomery"
AREA = ("LUTs", "flip-flops", "DSP blocks", "block RAM")


@dataclass(frozen=True)
class Measured:
    results: Results
    name: str

    @classmethod
    def of(
        cls,
        results: Results,
        curve: str,
        algorithm: str,
        multipliers: int,
        kind: str = DEFAULT_KIND,
        coordinates: str = "homogeneous",
    ) -> "Measured":
        return cls(results, f"hardware/{curve}/{coordinates}/{algorithm}/{kind}/k:{multipliers}")

    def __getitem__(self, key: str) -> Value | None:
        return self.results.counter(self.name, key)

    def below(self, part: str) -> "Measured":
        return Measured(self.results, f"{self.name}/{part}")

    def found(self, *keys: str) -> Cells:
        return {key: value for key in keys if (value := self[key])}

    def cost(self, power: int) -> Value | None:
        """Thousands of LUTs, times thousands of cycles to this power."""
        area, time = self["LUTs"], self["cycles"]
        return exact(area.median / 1000 * (time.median / 1000) ** power) if area and time else None

    def cycles_an_answer(self) -> Value | None:
        """With cores, this is from the longest stream that was simulated."""
        streams = self.results.matching(rf"{self.name}/r:([1-9]\d*)")
        if not streams:
            return None if self["cores"] else self["cycles"]
        total = self.below(f"r:{streams[-1][0]}")["total cycles"]
        return total.scaled(1 / int(streams[-1][0])) if total else None
