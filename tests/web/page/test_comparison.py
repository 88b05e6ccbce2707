"""The comparison view. Where a test needs certain times, it answers the page's calls itself."""

import csv
import json
import re
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect
from user import button, command, error, go_to, set_requests, take, tick


def labels(page):
    return page.locator(".row .label").all_text_contents()


def answer_timings(page, microseconds, requests=256):
    """A negative time is that of a variable-time method. Past the last time, a call gets no answer."""
    times = iter(microseconds)

    def answer(route):
        if time := next(times, None):
            fields = {
                "microseconds": abs(time),
                "requests": requests,
                "constant_time": time > 0,
                "explanation": "",
            }
            route.fulfill(body=json.dumps(fields) + "\n")

    page.route("**/time", answer)


def table(file):
    with file.open(newline="") as lines:
        return list(csv.DictReader(lines))


def test_a_comparison(page, shell):
    tick(page, curve=["P-192", "x25519"], algorithm=["tuned", "naf"])
    set_requests(page, 0)
    button(page, "Run").click()
    expect(error(page)).to_contain_text("from 1 to 65536")
    set_requests(page, 8)
    button(page, "Run").click()
    expect(page.get_by_text("Done: 3 of 4 combinations ran.")).to_be_visible()
    assert labels(page) == ["P-192: tuned", "P-192: naf †", "x25519: tuned"]
    expect(page.locator("figure")).to_contain_text("Microseconds for each multiplication")
    expect(page.locator(".refusal")).to_contain_text(re.compile("x25519: naf cannot run.*use its full group"))
    done = shell("set -e\n" + command(page, "#comparison-view"))
    assert done.returncode == 0, done.stderr
    printed = re.findall(r"[\d.]+ µs for each multiplication .* on (.*)", done.stdout)
    assert printed == ["P-192: tuned", "P-192: naf", "x25519: tuned"]
    assert command(page, "#comparison-view").count("--requests 8 --threads 1") == 3


def test_parts_are_compared_on_one_algorithm(page):
    tick(page, algorithm=[], executor=["serial", "lanes"])
    set_requests(page, 2)
    button(page, "Run").click()
    expect(page.get_by_text("Done: 2 of 2")).to_be_visible()
    assert (
        re.findall(r"algorithm: (\w+)", page.locator("#comparison-view .result").text_content())
        == ["window"] * 2
    )
    assert labels(page)[0] == "P-256: window, serial"
    tick(page, curve=["x25519"], algorithm=["ladder"], executor=[])
    button(page, "Run").click()
    expect(page.get_by_text("Done: 1 of 1")).to_be_visible()
    assert labels(page) == ["x25519: ladder"]


def test_a_curve_with_only_the_tuned_path_needs_no_algorithm(page):
    tick(page, curve=["P-192", "x25519"], algorithm=[], field=["fixed", "gmp"])
    set_requests(page, 2)
    button(page, "Run").click()
    expect(page.get_by_text("Done: 3 of 4")).to_be_visible()
    assert labels(page) == ["P-192: window, fixed", "P-192: window, gmp †", "x25519: tuned, fixed"]
    expect(page.locator(".refusal")).to_contain_text("x25519: gmp cannot run")


def test_the_pipeline_gets_the_algorithm_that_it_needs(page):
    tick(page, algorithm=[], strategy=["sequential", "pipeline"])
    set_requests(page, 2)
    button(page, "Run").click()
    expect(page.get_by_text("Done: 2 of 2")).to_be_visible()
    assert sorted(labels(page)) == ["P-256: right-to-left, pipeline †", "P-256: window, sequential"]


def test_later_rounds_keep_the_count_of_the_first(page):
    page.evaluate("""() => {
        const send = fetch;
        window.bodies = [];
        window.fetch = (url, options) => (url.endsWith('time') && bodies.push(options.body.text()), send(url, options));
    }""")
    answer_timings(page, [10] * 5, requests=100)
    tick(page, algorithm=["tuned"])
    button(page, "Run").click()
    expect(page.get_by_text("Done: 1 of 1")).to_be_visible()
    calls = map(json.loads, page.evaluate("Promise.all(bodies)"))
    assert [(call["requests"], "again" in call) for call in calls] == [(256, False)] + [(100, True)] * 4


def test_too_many_combinations(page):
    page.get_by_role("link", name="Comparison").click()
    page.locator("summary", has_text="Curves").click()
    for box in page.locator("input[name=curve]").all()[:26]:
        box.check()
    button(page, "Run").click()
    expect(error(page)).to_contain_text("the limit is 100")


@pytest.mark.parametrize("second, words", [(14, "no winner"), (20, "“tuned” is the fastest")])
def test_a_winner_needs_ranges_that_are_apart(page, second, words):
    answer_timings(page, [time for step in range(5) for time in (10 + step, second + step)])
    tick(page, algorithm=["tuned", "window"])
    button(page, "Run").click()
    expect(page.locator("#comparison-view .result")).to_contain_text(words)


def test_a_long_run_blocks_nothing_and_can_be_cancelled(page):
    tick(page, curve=["P-521"], algorithm=["ladder", "window", "naf", "wnaf"])
    set_requests(page, 65536)
    button(page, "Run").click()
    expect(page.locator(".row .label").first).to_contain_text("to save time")
    assert 0 < page.get_by_role("progressbar").evaluate("bar => bar.position") < 1
    page.get_by_role("link", name="Encryption").click()
    take(page, "Make keys")
    page.get_by_role("link", name="Comparison").click()
    button(page, "Cancel").click()
    asked = []
    page.on("request", lambda request: asked.append(request))
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    expect(button(page, "Run")).to_be_focused()
    page.wait_for_timeout(1500)
    assert asked == []


def test_a_sweep_of_window_widths(page):
    tick(page, algorithm=["ladder"], window=["2", "6"])
    button(page, "Run").click()
    expect(error(page)).to_contain_text("needs the algorithm wnaf or window")
    tick(page, algorithm=["ladder", "window"])
    expect(error(page)).to_have_count(0)
    set_requests(page, 2)
    button(page, "Run").click()
    expect(page.get_by_text("Done: 3 of 3")).to_be_visible()
    assert labels(page) == ["P-256: ladder", "P-256: window, width 2", "P-256: window, width 6"]
    expect(page.locator("#comparison-view .result")).to_contain_text("algorithm: window (width 6)")
    assert "--algorithm window --window 2 " in command(page, "#comparison-view")


def test_the_two_kinds_have_a_ratio_and_the_chart_is_saved(page, save):
    answer_timings(page, [time for step in range(5) for time in (-10 - step, 28 + step)], requests=100)
    tick(page, algorithm=["naf", "window"])
    button(page, "Run").click()
    expect(page.locator("#comparison-view .result")).to_contain_text(
        "“naf” in variable time runs at 2.5 times the speed of “window” in constant time."
    )
    assert command(page, "#comparison-view").count("--requests 100 ") == 2
    drawing = ElementTree.parse(save(button(page, "Save SVG"), "comparison.svg")).getroot()
    words = "".join(drawing.itertext())
    assert words == page.locator(".frame svg").text_content()
    for part in ("Constant time", "† Variable time", "30 µs (28–32) ×2.5", "timed on 100 requests"):
        assert part in words
    bars = [row.findall("{*}rect")[1] for row in drawing.findall("{*}g")]
    assert float(bars[1].get("width")) / float(bars[0].get("width")) == pytest.approx(2.5, abs=0.01)
    assert bars[0].get("fill") != bars[1].get("fill")
    assert Image.open(save(button(page, "Save PNG"), "comparison.png")).width == 3 * int(drawing.get("width"))
    columns = ("timing", "requests", "median_us", "low_us", "high_us", "round_2_us")
    assert [
        [row[name] for name in columns] for row in table(save(button(page, "Save CSV"), "comparison.csv"))
    ] == [
        ["variable-time", "100", "12", "10", "14", "11"],
        ["constant-time", "100", "30", "28", "32", "29"],
    ]


def test_a_cancelled_run_says_what_was_timed(page, save):
    answer_timings(page, [10, 20])
    go_to(page, "Comparison")
    button(page, "Run").click()
    expect(page.locator(".row .label")).to_have_count(2)
    button(page, "Cancel").click()
    left_out = "Not timed: P-256: ladder; P-256: window."
    expect(page.get_by_text(f"Cancelled. Timed once: P-256: tuned; P-256: naf. {left_out}")).to_be_visible()
    words = " ".join(page.locator(".frame text").all_text_contents())
    assert "10 µs (one timing)" in words and left_out in words and "median" not in words
    rows = table(save(button(page, "Save CSV"), "comparison.csv"))
    assert [row["status"] for row in rows] == ["1 round"] * 2 + ["not timed"] * 2
