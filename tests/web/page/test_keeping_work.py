"""The address, reloads, and a server that goes away."""

import re
import signal

import pytest
from playwright.sync_api import expect
from user import STEPS, button, error, go_to, set_requests, take, tick


def test_the_address_holds_the_choices(page, open_page):
    page.locator("#key-curve").select_option("dik256")
    take(page, "Make keys")
    page.get_by_label("Text").fill("private words")
    page.locator("#encrypt-form").get_by_label("Algorithm").select_option("naf")
    lesson = page.evaluate("location.href")
    assert lesson.endswith("#encryption?curve=dik256&algorithm=naf&threads=blocks&change=forge")

    go_to(page, "Formulas")
    page.get_by_label("Curve form").select_option("tripling")
    page.get_by_label("Products by constants").check()
    expect(page.locator(".frame")).to_contain_text(re.compile("3DIK.*D counted", re.S))
    other = open_page(page.evaluate("location.href"))
    assert other.locator(".frame").inner_html() == page.locator(".frame").inner_html()

    tick(page, curve=["P-521", "x25519"], algorithm=[], window=["3"])
    set_requests(page, 1024)
    other.evaluate("address => location.href = address", page.evaluate("location.href"))
    expect(other.get_by_label("Requests in a batch")).to_have_value("1024")
    assert other.locator("#comparison-parts :checked").evaluate_all("all => all.map(box => box.value)") == [
        "P-521",
        "x25519",
        "3",
    ]
    expect(other.locator("#ticked-curve")).to_have_text("P-521, x25519")
    other.evaluate("address => location.href = address", lesson)
    expect(other.locator("#key-curve")).to_have_value("dik256")
    page.evaluate("history.back()")
    expect(page.get_by_label("Requests in a batch")).to_have_value("256")


def test_no_key_or_message_is_stored(page):
    take(page, "Make keys")
    page.get_by_label("Text").fill("private words")
    take(page, *list(STEPS)[1:])
    stored = page.evaluate("[{...sessionStorage}, {...localStorage}, history.state, document.cookie]")
    assert stored == [
        {"link encryption": '"#encryption?curve=P-256&threads=blocks&change=forge"'},
        {},
        None,
        "",
    ]


def test_back_and_forward_follow_the_choices_and_keep_the_keys(page):
    take(page, "Make keys")
    key = page.locator("#keys-step .hex").text_content()
    page.locator("#key-curve").select_option("P-384")
    expect(page.locator("#keys-step .hex")).to_have_count(0)
    go_to(page, "Formulas")
    page.get_by_label("Multipliers").select_option("1")
    page.get_by_label("Multipliers").select_option("2")
    for move, words in (
        ("back", "on 1 multiplier"),
        ("back", "on 4 multipliers"),
        ("forward", "on 1 multiplier"),
    ):
        page.evaluate(f"history.{move}()")
        expect(page.locator(".frame")).to_contain_text(words)
        expect(page.get_by_label("Multipliers")).to_have_value(words[3])
    page.evaluate("history.go(-3)")
    expect(page.locator("#keys-step .hex")).to_have_text(key)
    take(page, "Encrypt", "Send", "Decrypt")
    expect(page.get_by_text("The same, byte for byte.")).to_have_count(2)


def test_an_address_as_typed(open_page, server):
    page = open_page(
        server.url + "#Comparison?curve=secp521r1,<b>&algorithm=NAF&algorithm=ladder&threads=9999&x=%"
    )
    expect(error(page)).to_contain_text("does not offer “x=%”, “curve=<b>”, “threads=9999”")
    assert (
        page.evaluate("location.hash")
        == "#comparison?curve=P-521&algorithm=naf,ladder&requests=256&threads=1"
    )
    page.evaluate("location.hash = 'formulas?form=3dik'")
    expect(page.locator(".frame")).to_contain_text("3DIK")
    expect(error(page)).to_have_count(0)


@pytest.mark.parametrize("work", ["keys", "text", "file"])
def test_a_reload_asks_first(page, work):
    # A browser asks only on a page that has been touched.
    page.locator("h1").click()
    if work == "keys":
        take(page, "Make keys")
    elif work == "text":
        # The step is closed without keys, as after a reload in which Firefox has kept the text.
        page.locator("#message-text").evaluate("text => text.value = 'my own words'")
    else:
        page.locator("#message-file").set_input_files({"name": "a", "mimeType": "text/plain", "buffer": b"a"})
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()


def test_a_reload_keeps_the_timings_and_has_nothing_to_ask(page):
    tick(page, algorithm=["tuned"])
    button(page, "Run").click()
    expect(page.get_by_text("Done: 1 of 1")).to_be_visible()
    chart = page.locator(".frame").inner_html()
    # A second run, of which one round is timed, does not replace the first.
    calls = []
    page.route("**/time", lambda route: calls.append(route) or len(calls) > 1 or route.continue_())
    button(page, "Run").click()
    expect(page.locator(".frame")).to_contain_text("one timing")
    button(page, "Cancel").click()
    go_to(page, "Formulas")
    page.locator("h1").evaluate("heading => heading.id = 'before-reload'")
    page.on("dialog", lambda dialog: dialog.dismiss())
    page.evaluate("setTimeout(() => location.reload())")
    expect(page.locator("#before-reload")).to_have_count(0)
    expect(page.get_by_text("slots idle")).to_be_visible()
    go_to(page, "Comparison")
    expect(page.get_by_text("from an earlier run in this tab.")).to_be_visible()
    assert page.locator("#comparison-view .frame").inner_html() == chart
    tick(page, algorithm=["naf"])
    expect(page.get_by_text("for other choices than those above")).to_be_visible()


def test_each_view_offers_to_try_again_after_a_restart(page, server, start_server):
    tick(page, algorithm=["tuned"])
    button(page, "Run").click()
    expect(page.get_by_text("Done: 1 of 1")).to_be_visible()
    go_to(page, "Encryption")
    take(page, "Make keys")
    server.stop()
    button(page, "Encrypt").click()
    expect(error(page)).to_contain_text(f"Start it again with “parcurve-web --port {server.port}”")
    go_to(page, "Formulas")
    expect(error(page)).to_contain_text("The server does not answer")
    go_to(page, "Comparison")
    button(page, "Run").click()
    expect(error(page)).to_contain_text("The server does not answer")
    expect(button(page, "Cancel")).to_be_hidden()
    expect(button(page, "Save CSV")).to_be_visible()
    start_server(server.port)
    expect(page.locator(".error")).to_have_count(0)
    for view, done in (
        ("Encryption", STEPS["Encrypt"]),
        ("Formulas", "slots idle"),
        ("Comparison", "Done: 1 of 1"),
    ):
        go_to(page, view)
        button(page, "Try again").click()
        expect(page.get_by_text(done)).to_be_visible()


def test_a_server_that_hangs_gets_a_message(page, server):
    server.process.send_signal(signal.SIGSTOP)
    button(page, "Make keys").click()
    expect(error(page)).to_contain_text("The server does not answer")
    server.process.send_signal(signal.SIGCONT)
    button(page, "Try again").click()
    expect(page.get_by_text(STEPS["Make keys"])).to_be_visible()


def test_a_page_that_could_not_start_offers_to_try_again(page):
    page.route("**/choices", lambda route: route.abort())
    page.evaluate("setTimeout(() => location.reload())")
    expect(button(page, "Try again")).to_be_visible()
    page.unroute("**/choices")
    button(page, "Try again").click()
    take(page, "Make keys")


def test_a_step_waits_for_a_busy_server_and_can_be_cancelled(page):
    page.route("**/keys", lambda route: route.fulfill(status=429, body="{}\n"))
    button(page, "Make keys").click()
    button(page, "Cancel").click()
    expect(button(page, "Make keys")).to_be_focused()
    button(page, "Make keys").click()
    page.unroute("**/keys")
    expect(page.get_by_text("Bob has his keys.")).to_be_visible()
