"""Alkhatib and Aldalbahy's claims that can be counted."""

from report.experiment import FAILS, HOLDS, Experiment, times
from report.papers.counts import COUNTED, FREE, judge_levels, levels
from report.results import Results, exact, ratio

# Tables 1 to 3: the products of a doubling, as printed and once its missing term is restored.
PRODUCTS = {"homogeneous": (14, 14), "lopez-dahab": (12, 12), "jacobian": (9, 10)}


def doubling_levels(results: Results) -> Experiment:
    e = Experiment(
        "3DIK doubling on four multipliers (Tables 1 to 3)", "Levels of products (fewer is better)"
    )
    e.note = "Counted, not timed. The paper does not count products by the curve's constant."
    e.drawn_columns = [FREE, COUNTED, "paper"]
    for system, (printed, corrected) in PRODUCTS.items():
        formula = f"tripling/{system}/double"
        products = {
            "products": levels(results, formula, 1)[FREE],
            "products, paper": exact(corrected),
            "products, printed": exact(printed),
        }
        e.add(system, levels(results, formula, 4), {"paper": exact(4), **products})
    judge_levels(e, "A 3DIK doubling fits in four levels on four multipliers")
    e.qualify("The paper takes them as free")
    return e


def against_weierstrass(results: Results) -> Experiment:
    e = Experiment(
        "3DIK against the Weierstrass form (Sections 1 and 3)",
        "Weierstrass products over 3DIK products (times)",
        "Counted, not timed: homogeneous coordinates, on curves with general coefficients.",
        ratios=True,
    )
    for operation in ("double", "add"):
        standard, tripling = (
            levels(results, f"{form}/homogeneous/{operation}", 1) for form in ("weierstrass", "tripling")
        )
        e.add(operation, {column: ratio(standard[column], tripling[column]) for column in (FREE, COUNTED)})
    if not e.absent and (free := e.typical(FREE)) and (counted := e.typical(COUNTED)):
        e.verdict = HOLDS if free.median > 1 else FAILS
        e.finding = (
            f"3DIK doubles and adds in fewer products than the Weierstrass form: {times(free)} ({FREE}) and "
            f"{times(counted)} ({COUNTED}) here. The paper gives no figure, and its algorithms do not use the "
            "form's fast tripling"
        )
    return e
