"""Liu, Kultinov and Wang's big integers. They preferred the arrays of digits, so those decide each verdict."""

from report.experiment import Experiment, Section, listed, times, verdict_on
from report.results import Results, Value, exact

OVER_BITS = "Speed-up over the bit array (times, log scale)"
# Table 3, by bits: microseconds for an addition on digits and on bits.
ADDITIONS = {
    160: (0.9024, 1.2686),
    192: (0.9602, 1.07),
    256: (0.7904, 1.115),
    384: (1.4684, 2.7106),
    512: (1.6644, 2.273),
}
OTHER_OPERATIONS = {"sub": "subtraction", "mul": "multiplication", "div": "division", "pow": "power"}
# Tables 4 and 5: each operation's benchmark, and its milliseconds on digits, on bits, and Jacobian on digits.
POINT_OPERATIONS = {
    "add": ("point/secp192r1/{}/{}/add/serial/u:1", 7.0504, 19.455, 8.2093),
    "double": ("point/secp192r1/{}/{}/double/serial/u:1", 25.488, 58.7686, 8.3371),
    "multiply": ("scalar/secp192r1/{}/{}/left-to-right", 448.0902, 1046.708, 294.576),
}


def digits_over_bits(results: Results, bits: int, operation: str) -> Value | None:
    return results.speed_up(*(f"integer/m:{bits}/{kind}/{operation}" for kind in ("digits", "bits")))


def addition(results: Results) -> Experiment:
    e = Experiment("Addition on digits and on bits (Table 3)", OVER_BITS, ratios=True, logarithmic=True)
    for bits, (on_digits, on_bits) in ADDITIONS.items():
        e.add(
            str(bits),
            {"digits": digits_over_bits(results, bits, "add")},
            {"paper": exact(on_bits / on_digits)},
        )
    e.judge("Digits add faster than bits", "digits")
    return e


def other_operations(results: Results) -> Experiment:
    e = Experiment("The other operations on digits and on bits (Sections 4.2 and 4.3)", OVER_BITS)
    e.ratios = e.logarithmic = e.variable_time = True
    e.note = "The paper timed these, and prints no figures. A dividend has twice the row's bits, and a power is modular."
    for bits in ADDITIONS:
        e.add(
            str(bits), {name: digits_over_bits(results, bits, key) for key, name in OTHER_OPERATIONS.items()}
        )
    if not e.absent and all(all(cells.values()) for cells in e.rows.values()):
        gains = {name: gain for name in OTHER_OPERATIONS.values() if (gain := e.typical(name))}
        least = Value(
            *map(min, zip(*((gain.median, gain.low, gain.high) for gain in gains.values()), strict=True))
        )
        e.verdict = verdict_on(least, above=1)
        figures = listed(f"{times(gain)} ({name})" for name, gain in gains.items())
        e.finding = f"Digits beat bits in each of the other operations: {figures} here"
    return e


def points(results: Results) -> Experiment:
    e = Experiment(
        "Point operations on digits, bits and GMP (Table 4)",
        OVER_BITS,
        "Affine, on P-192.",
        ratios=True,
        logarithmic=True,
    )
    for operation, (name, on_digits, on_bits, _) in POINT_OPERATIONS.items():
        gains = {
            f: results.speed_up(name.format(f, "affine"), name.format("bits", "affine"))
            for f in ("digits", "gmp")
        }
        e.add(operation, gains, {"paper": exact(on_bits / on_digits)})
    e.judge("Digits beat bits in point operations", "digits")
    return e


def jacobian(results: Results) -> Experiment:
    e = Experiment("Jacobian against affine (Table 5)", "Speed-up over affine (times)", ratios=True)
    e.note = "On P-192. The verdict is on digits, which the paper used."
    for operation, (name, affine, _, projective) in POINT_OPERATIONS.items():
        gains = {
            f: results.speed_up(name.format(f, "jacobian"), name.format(f, "affine"))
            for f in ("digits", "gmp")
        }
        e.add(operation, gains, {"paper": exact(affine / projective)})
    e.judge("Jacobian coordinates beat affine", "digits", ["gmp"])
    return e


def section(results: Results) -> Section:
    source = 'Liu, Kultinov and Wang, "The Implementations and Applications of Elliptic Curve Cryptography" (2024). GCC 4.9 on an Intel Core i7-7700K.'
    return Section(
        "Big integers", source, [make(results) for make in (addition, other_operations, points, jacobian)]
    )
