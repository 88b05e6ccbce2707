"""Which methods take a time that depends on the scalar. A test holds these names to what the command says."""

VARIABLE_TIME = frozenset(
    "gmp digits bits shift-add comb-right comb-left left-to-right right-to-left naf wnaf double-base "
    "parallel-right-to-left parallel-naf pipeline".split()
)
MARK = "†"
MEANING = f"{MARK} marks a variable-time method, which is for public scalars only."


def is_variable_time(label: str) -> bool:
    """Whether a row or column names such a part."""
    return not VARIABLE_TIME.isdisjoint(label.replace(",", " ").split())


def kind_of(label: str) -> str:
    return "variable-time" if is_variable_time(label) else "constant-time"


def marked(label: str) -> str:
    return f"{label} {MARK}" if is_variable_time(label) else label
