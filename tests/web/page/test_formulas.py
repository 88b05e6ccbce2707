"""The formulas view. test_graphs.py checks the graph's lines."""

import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect
from user import button, command, error, go_to

DOUBLING = "#formulas?form=tripling&coordinates=homogeneous&op=double&multipliers="


def test_a_formula_and_its_files(page, shell, save):
    go_to(page, "Formulas")
    page.get_by_label("Curve form").select_option("edwards")
    page.locator("#formulas-view").get_by_label("Coordinates").select_option("jacobian")
    expect(error(page)).to_contain_text("use one of: affine, homogeneous, extended")
    expect(page.locator(".picture")).to_have_count(0)
    page.get_by_label("Curve form").select_option(label="Tripling-oriented (3DIK)")
    page.get_by_label("Operation").select_option("add")
    page.get_by_label("Products by constants").check()
    page.get_by_label("Multipliers").select_option("5")
    expect(page.locator("#formulas-view .command")).to_contain_text("add --multipliers 5 --count-constants")
    as_text, as_svg = command(page, "#formulas-view").splitlines()
    expected = json.loads(shell(as_text + " --format json").stdout)
    idle = 5 * expected["levels"] - sum(expected["cost"].values())
    expect(page.locator(".idle")).to_have_count(idle)
    expect(page.locator(".figures")).to_contain_text(f"{idle} of {5 * expected['levels']}")

    page.locator("[data-name=Y3]").hover()
    marked = page.locator(".node.near").evaluate_all("nodes => nodes.map(node => node.dataset.name)")
    assert set(marked) == {"Y3", *re.findall(r"[A-Z]\d+", expected["outputs"]["Y3"])}
    expect(page.locator(".edge.near")).to_have_count(len(marked) - 1)

    # Neither zooming nor pointing shows in a file.
    button(page, "Zoom in").click()
    name = "tripling-jacobian-add-5-constants"
    file = save(button(page, "Save SVG"), f"{name}.svg")
    saved = file.read_text()
    file.unlink()
    assert shell(as_svg).returncode == 0 and file.read_text() == saved
    image = Image.open(save(button(page, "Save PNG"), f"{name}.png")).convert("RGBA")
    assert image.size == tuple(
        3 * int(size) for size in re.search(r'width="(\d+)" height="(\d+)"', saved).groups()
    )
    colours = {colour for _, colour in image.getcolors(1 << 20)}
    assert {(255, 255, 255, 255), (0x00, 0x72, 0xB2, 255), (0x1A, 0x1F, 0x27, 255)} <= colours


def test_the_whole_graph_fits_a_phone_and_zooms(open_page, server):
    page = open_page(server.url + DOUBLING + "5")
    page.set_viewport_size({"width": 390, "height": 800})
    graph = page.locator(".frame svg")
    fitted = graph.bounding_box()
    assert 0 <= fitted["x"] and fitted["x"] + fitted["width"] <= 390
    # In this browser's font, each text lies inside its box.
    spare = page.locator(".node").evaluate_all(
        "nodes => nodes.map(n => n.firstChild.getBBox().width - n.getBBox().width)"
    )
    assert len(spare) == 18 and min(spare) > -0.1
    for name, factor in (("Zoom in", 1.5), ("Zoom in", 2.25), ("Zoom out", 1.5), ("Fit", 1)):
        button(page, name).click()
        assert graph.bounding_box()["width"] == pytest.approx(factor * fitted["width"], abs=1)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize("multipliers", "15")
def test_a_print_has_the_whole_graph_whatever_the_zoom(open_page, server, browser, multipliers):
    if browser.browser_type.name != "chromium":
        pytest.skip("Playwright shows a page as printed only in Chromium")
    page = open_page(server.url + DOUBLING + multipliers)
    button(page, "Zoom in").click()
    page.emulate_media(media="print")
    # What A4 leaves inside its margins.
    page.set_viewport_size({"width": 718, "height": 1047})
    box = page.locator(".frame svg").bounding_box()
    assert box["x"] + box["width"] <= 718 and box["height"] <= 1047
    assert box["width"] > 650 or box["height"] > 850
    expect(button(page, "Zoom in")).to_be_hidden()
