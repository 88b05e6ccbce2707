"""The combinations in methods.txt are still accepted, and give the right product."""

import itertools
import random
import unittest

from installed import SAMPLES, parcurve, read_record

RECORD = read_record("methods.txt")
LISTS = {name: words[0].split(",") for name, words in RECORD if len(words) == 1}
PRODUCTS = dict(read_record("products.txt"))
FILES = {
    "incomplete": SAMPLES / "incomplete-edwards.json",
    "large": f"{SAMPLES}/supersingular.json:supersingular2112",
}
OPTIONS = ("--field", "--coordinates", "--algorithm", "--executor", "--strategy")
# Every combination of these is run. Of the rest, each value in each row is run at least once.
COMMON = {"-", "fixed", "clmul", "window", "ladder", "serial", "sequential", "per-request", "no", "yes"}
SCHOOLBOOK = {"digits", "bits"}


def values_of(column):
    return [value for word in column.split(",") for value in LISTS.get(word, [word])]


def rows_of(curve):
    return [[values_of(column) for column in columns] for name, columns in RECORD if name == curve]


def methods_to_run(curve):
    methods = set()
    chance = random.Random(curve)
    for row in rows_of(curve):
        methods.update(itertools.product(*([value for value in column if value in COMMON] for column in row)))
        longest = max(map(len, row))
        for _ in range(2):
            dealt = (itertools.cycle(chance.sample(column, len(column))) for column in row)
            methods.update(itertools.islice(zip(*dealt), longest))
    return sorted(methods)


def mul(curve, method, requests):
    *parts, public = method
    options = [f"{option}={part}" for option, part in zip(OPTIONS, parts) if part != "-"]
    options += ["--public-scalars"] if public == "yes" else []
    answers = parcurve(
        "mul", "--curve", FILES.get(curve, curve), "--threads=2", *options, stdin=requests.encode()
    )
    return answers.decode().split()


class Methods(unittest.TestCase):
    def test_each_gives_the_product(self):
        for curve, (scalar, *digits) in PRODUCTS.items():
            for method in methods_to_run(curve):
                # A schoolbook product can take minutes, so here those fields need only be accepted.
                count = 0 if method[0] in SCHOOLBOOK else 2
                with self.subTest(curve=curve, method=method):
                    self.assertEqual(mul(curve, method, f"{scalar} G\n" * count), ["".join(digits)] * count)

    def test_the_schoolbook_fields_double_a_point(self):
        two_g = "037cf27b188d034f7e8a52380304b51ac3c08969e277f21b35a60b48fc47669978"
        for field in SCHOOLBOOK:
            self.assertEqual(mul("P-256", (field, "-", "naf", "-", "-", "yes"), "2 G\n"), [two_g])
