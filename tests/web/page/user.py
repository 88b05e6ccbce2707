"""What a user does on the page."""

from playwright.sync_api import expect

STEPS = {
    "Make keys": "Bob has his keys.",
    "Encrypt": "The message is encrypted.",
    "Send": "The server has confirmed",
    "Decrypt": "Bob has decrypted it.",
    "Tamper and decrypt": "Bob has tried",
}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def take(page, *names):
    for name in names:
        button(page, name).click()
        expect(page.get_by_text(STEPS[name])).to_be_visible()


def command(page, part):
    return page.locator(f"{part} .command pre").inner_text()


def error(page):
    return page.locator(".status.error:visible")


def tick(page, **kinds):
    go_to(page, "Comparison")
    for kind, names in kinds.items():
        group = page.locator("details", has=page.locator(f"input[name={kind}]"))
        if group.get_attribute("open") is None:
            group.locator("summary").click()
        for box in group.locator("input:checked").all()[::-1]:
            box.uncheck()
        for name in names:
            group.get_by_label(name, exact=True).check()


def set_requests(page, count):
    """In Firefox, Playwright's fill adds to a number that is there."""
    field = page.get_by_label("Requests in a batch")
    field.press("Control+a")
    field.press_sequentially(str(count))


def go_to(page, view):
    page.get_by_role("link", name=view).click()
    expect(page.locator(f"#{view.lower()}-view")).to_be_visible()


def soon(page, script):
    """Playwright's own wait for a script needs eval, which the policy forbids."""
    for _ in range(600):
        if page.evaluate(script):
            return True
        page.wait_for_timeout(50)
    return False
