"""Every formula's graph, measured from its SVG: each line can be followed from its source to its use."""

import itertools
import json
import re
from collections import defaultdict
from xml.etree import ElementTree

import pytest

# The least space between the lines of two values, where they do not cross.
APART = 6


def corners_of(edge):
    line, arrow = (path.get("d") for path in edge)
    points = re.findall(r"[MQ](\d+) (\d+)", line) + re.findall(r"M(\d+) (\d+)", arrow)
    return [(int(x), int(y)) for x, y in points]


def check_graph(svg):
    root = ElementTree.fromstring(svg)
    drawing = root.find("{*}g[@transform]")
    left, top = map(int, re.findall(r"\d+", drawing.get("transform")))
    boxes, texts = {}, {}
    for i, group in enumerate(drawing):
        if (rect := group.find("{*}rect")) is not None:
            x, y, width, height = (int(rect.get(key)) for key in ("x", "y", "width", "height"))
            assert (
                0 <= x
                and left + x + width <= int(root.get("width"))
                and top + y + height <= int(root.get("height"))
            )
            name = group.get("data-name", i)
            boxes[name], texts[name] = (x, y, x + width, y + height), "".join(group.itertext())
    for a, b in itertools.combinations(boxes.values(), 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]

    uses, segments = set(), set()
    for edge in drawing.findall("{*}g[@class='edge']"):
        source, use, corners = edge.get("data-from"), edge.get("data-to"), corners_of(edge)
        uses.add((source, use))
        for (x, y), box, side in ((corners[0], boxes[source], 3), (corners[-1], boxes[use], 1)):
            assert box[0] < x < box[2] and y == box[side], (source, use)
        segments |= {(source, *sorted(ends)) for ends in itertools.pairwise(corners)}
    assert uses == {
        (used, name)
        for name, text in texts.items()
        for used in re.findall(r"[A-Z]\d+", text.partition("=")[2])
    }

    taken = defaultdict(list)
    for source, (x1, y1), (x2, y2) in segments:
        assert x1 == x2 or y1 == y2
        assert not any(x1 < b[2] and b[0] < x2 and y1 < b[3] and b[1] < y2 for b in boxes.values()), source
        way, place, start, end = ("down", x1, y1, y2) if x1 == x2 else ("across", y1, x1, x2)
        for near in range(place - APART + 1, place + APART):
            for other, first, last in taken[way, near]:
                assert other == source or last + APART <= start or end + APART <= first, (source, other)
        taken[way, place].append((source, start, end))
    return boxes, texts


@pytest.mark.parametrize("multipliers", range(1, 10))
def test_no_line_meets_another_or_passes_behind_a_box(server, multipliers):
    choices = server.call("choices")
    drawn = 0
    for form, coordinates, op in itertools.product(choices["forms"], choices["coordinates"], choices["ops"]):
        fields = {"form": form, "coordinates": coordinates, "op": op, "multipliers": multipliers}
        fields["count_constants"] = (drawn + multipliers) % 2 == 0
        reply = json.loads(server.request("POST", "/api/formula", json.dumps(fields) + "\n")[1])
        if "error" in reply:
            assert "use one of" in reply["error"]
            continue
        check_graph(reply["svg"])
        drawn += 1
    assert drawn > 80


@pytest.mark.parametrize(
    "choice", ["3DIK --op double --multipliers 1", "tripling --op triple --multipliers 5"]
)
def test_the_boxes_are_the_commands_schedule(shell, choice):
    def output(kind):
        return shell(f"parcurve formula --coordinates homogeneous --form {choice} --format {kind}").stdout

    assert "Tripling-oriented (3DIK)" in output("svg")
    boxes, texts = check_graph(output("svg"))
    formula = json.loads(output("json"))
    tops = sorted({box[1] for box in boxes.values()})
    for top, steps in zip(tops[1:], [*formula["schedule"], formula["outputs"]], strict=True):
        for name, expression in steps.items():
            plain = texts[name].replace("·", "*").replace("²", "^2").replace("−", "-")
            assert (boxes[name][1], plain.replace(" ", "")) == (top, f"{name}={expression}".replace(" ", ""))


@pytest.mark.parametrize("multipliers", [1, 5])
def test_lines_that_cross_differ_in_colour_while_there_are_enough(server, multipliers):
    reply = server.call(
        "formula", form="tripling", coordinates="homogeneous", op="double", multipliers=multipliers
    )
    segments = [
        (edge[0].get("stroke"), edge.get("data-from"), *sorted(ends))
        for edge in ElementTree.fromstring(reply["svg"]).iterfind(".//{*}g[@class='edge']")
        for ends in itertools.pairwise(corners_of(edge))
    ]
    for (colour, source, a, b), (other_colour, other, c, d) in itertools.combinations(segments, 2):
        crosses = a[0] <= d[0] and c[0] <= b[0] and a[1] <= d[1] and c[1] <= b[1]
        assert not crosses or source == other or colour != other_colour, (source, other)
