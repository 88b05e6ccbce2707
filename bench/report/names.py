"""What the report calls a curve, and the files of an experiment."""

import re
import unicodedata

NIST_NAMES = {f"secp{bits}r1": f"P-{bits}" for bits in (192, 224, 256, 384, 521)}


def shown(curve: str) -> str:
    return NIST_NAMES.get(curve, curve)


def file_name(title: str, suffix: str) -> str:
    plain = unicodedata.normalize("NFKD", title.replace("'", "")).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", plain.lower()))[:100] + f".{suffix}"
