"""Short Weierstrass curves in plain affine arithmetic. A point is (x, y), or None for infinity."""

import json
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Model:
    def __init__(self, name):
        file = json.loads((ROOT / f"curves/{name}.json").read_text())
        self.p, self.n = int(file["field"]["p"], 16), int(file["order"], 16)
        self.a = int(file["params"]["a"]["raw"], 16)
        self.g = tuple(int(file["generator"][axis]["raw"], 16) for axis in "xy")
        self.size = (self.p.bit_length() + 7) // 8

    def negate(self, point):
        return point and (point[0], -point[1] % self.p)

    def add(self, first, second):
        if first is None or second is None:
            return first or second
        if first == self.negate(second):
            return None
        (x1, y1), (x2, y2) = first, second
        rise, run = (3 * x1 * x1 + self.a, 2 * y1) if first == second else (y2 - y1, x2 - x1)
        slope = rise * pow(run, -1, self.p)
        x = (slope * slope - x1 - x2) % self.p
        return x, (slope * (x1 - x) - y1) % self.p

    def multiply(self, k, point):
        product = None
        for bit in bin(k)[2:]:
            product = self.add(product, product)
            if bit == "1":
                product = self.add(product, point)
        return product

    def encode(self, point):
        return bytes([2 + point[1] % 2]) + point[0].to_bytes(self.size, "big") if point else b"\0"

    def decode(self, uncompressed):
        return tuple(int.from_bytes(uncompressed[at : at + self.size], "big") for at in (1, 1 + self.size))
