"""What the report calls a curve, and the files of an experiment."""

import re
import unicodedata

NIST_NAMES = {f"secp{bits}r1": f"P-{bits}" for bits in (192, 224, 256, 384, 521)}
NIST_NAMES |= {f"sect{bits}k1": f"K-{bits}" for bits in (163, 233, 283, 409, 571)}
NIST_NAMES |= {"sect163r2": "B-163"} | {f"sect{bits}r1": f"B-{bits}" for bits in (233, 283, 409, 571)}


def shown(curve: str) -> str:
    return NIST_NAMES.get(curve, curve)


def file_name(title: str, suffix: str) -> str:
    plain = unicodedata.normalize("NFKD", title.replace("'", "")).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", plain.lower()))[:100] + f".{suffix}"
