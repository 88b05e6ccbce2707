import pytest
from playwright.sync_api import expect
from user import STEPS, button


def test_by_keyboard_at_a_phones_width(page):
    def press(name, key="Tab"):
        for _ in range(80):
            page.keyboard.press(key)
            if page.evaluate("document.activeElement.textContent") == name:
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab does not reach {name}")

    def assert_it_fits():
        assert page.evaluate("document.documentElement.scrollWidth") <= 320

    page.set_viewport_size({"width": 320, "height": 640})
    expect(button(page, "Make keys")).to_be_visible()
    for name, done in STEPS.items():
        press(name)
        expect(page.get_by_text(done)).to_be_visible()
    assert_it_fits()
    press("Formulas", "Shift+Tab")
    expect(page.locator(".frame svg")).to_be_visible()
    press("X1")
    expect(page.locator(".edge.near").first).to_be_attached()
    assert_it_fits()
    press("Comparison", "Shift+Tab")
    press("Run")
    expect(page.get_by_text("Done: 4 of 4")).to_be_visible()
    assert_it_fits()
