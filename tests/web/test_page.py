"""Each view in Chromium, as a user meets it. The commands that it shows are run, too."""

import io
import json
import random
import re
import subprocess
import wave
from pathlib import Path

import pytest
from PIL import Image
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


def save(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=f"Download {name}").last.click()
    download.value.save_as(download.value.suggested_filename)


def error(page):
    return page.locator(".status.error:visible")


def tick(page, **kinds):
    page.get_by_role("link", name="Comparison").click()
    for kind, names in kinds.items():
        group = page.locator("details", has=page.locator(f"input[name={kind}]"))
        if group.get_attribute("open") is None:
            group.locator("summary").click()
        for box in group.locator("input:checked").all()[::-1]:
            box.uncheck()
        for name in names:
            group.get_by_label(name, exact=True).check()


def test_encryption_and_its_commands(page, shell):
    text = "<img src=x onerror=alert(1)> it's $(touch made) `touch made` é\n" * 3
    take(page, "Make keys")
    page.get_by_label("Text").fill(text)
    take(page, *list(STEPS)[1:])
    expect(page.locator(".blocks .panel").first).to_contain_text(text[:30])
    expect(page.locator("#send-step")).to_contain_text("HPKE: 297 bytes arrived unchanged")
    assert page.locator("#decrypt-step .panel pre").all_text_contents() == [text] * 3
    expect(page.locator("#tamper-step mark")).to_contain_text("FORGED BY EVE")
    expect(page.locator("#tamper-step .panel").last).to_contain_text("Refused.")
    assert page.locator("main img").count() == 0

    for name in "bob.key bob.pub message.elgamal message.hpke tampered.elgamal tampered.hpke".split():
        save(page, name)
    assert shell("openssl pkey -in bob.key -pubout").stdout == Path("bob.pub").read_text()
    assert shell(command(page, "#tamper-step")).returncode == 2
    assert b"FORGED" in Path("forged-elgamal").read_bytes() and not Path("forged-hpke").exists()
    # First on the page's files, and then on files from the commands.
    for steps in (["decrypt"], ["keys", "encrypt", "decrypt"]):
        done = shell("set -e\n" + "\n".join(command(page, f"#{step}-step") for step in steps))
        assert done.returncode == 0, done.stderr
        assert Path("opened-elgamal").read_text() == Path("opened-hpke").read_text() == text
        shell("rm bob.* opened-*")
    assert not Path("made").exists()

    _, serve, _, *connect = command(page, "#send-step").splitlines()
    with subprocess.Popen(serve.replace("7000", "0").split(), stdout=subprocess.PIPE, text=True) as server:
        port = server.stdout.readline().strip().rpartition(":")[2]
        statuses = [shell(line.replace("7000", port)).returncode for line in connect]
        server.terminate()
    assert statuses == [0, 0]


def test_encryption_by_a_chosen_method(page, shell):
    form = page.locator("#encrypt-form")
    page.locator("#key-curve").select_option("dik256")
    take(page, "Make keys")
    page.get_by_label("Text").fill("Meet at nine.")
    form.get_by_label("Algorithm").select_option("naf")
    form.get_by_label("Coordinates").select_option("extended")
    button(page, "Encrypt").click()
    expect(error(page)).to_contain_text("no formulas for the tripling form")
    form.get_by_label("Coordinates").select_option("homogeneous")
    form.get_by_label("Threads").select_option("formulas")
    take(page, "Encrypt", "Send", "Decrypt")
    for step, timed in (("#encrypt-step", "made in"), ("#decrypt-step", "Opened in")):
        ran = page.locator(f"{step} .ran")
        expect(ran).to_contain_text("coordinates: homogeneous; algorithm: naf; executor: tasks")
        expect(ran).to_contain_text("timing can show the private key or the message")
        expect(page.locator(step).get_by_text(re.compile(rf"{timed} [\d.,]+ ms"))).to_have_count(2)
        assert command(page, step).count("--algorithm naf --coordinates homogeneous --executor tasks") == 2
    done = shell("set -e\n" + "\n".join(command(page, f"#{s}-step") for s in ("keys", "encrypt", "decrypt")))
    assert done.returncode == 0, done.stderr
    assert Path("opened-elgamal").read_text() == "Meet at nine."

    form.get_by_label("Algorithm").select_option("ladder")
    form.get_by_label("Threads").select_option("serial")
    expect(button(page, "Send")).to_be_hidden()
    take(page, "Encrypt")
    expect(page.locator(".ran")).to_contain_text(
        re.compile("algorithm: ladder; executor: serial.*threads: 1$")
    )
    assert "--public-scalars" not in command(page, "#encrypt-step")


def picture():
    file = io.BytesIO()
    Image.frombytes("RGB", (200, 150), random.Random(1).randbytes(90000)).save(file, "PNG")
    return file.getvalue()


def sound():
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 1, 8000, 0, "NONE", ""))
        writer.writeframes(bytes(range(100, 150)) * 160)
    return file.getvalue()


@pytest.mark.parametrize(
    "kind, content, check",
    [("image/png", picture, "node.naturalWidth === 200"), ("audio/wav", sound, "node.duration === 1")],
)
def test_a_picture_or_a_sound_before_and_after(page, shell, kind, content, check):
    name = "-it's <b>$HOME"
    take(page, "Make keys")
    page.get_by_label("Or a file").set_input_files({"name": name, "mimeType": kind, "buffer": content()})
    take(page, "Encrypt", "Send", "Decrypt")
    shown = "[...document.querySelectorAll('#decrypt-step :is(img, audio)')]"
    # wait_for_function would need eval, which the policy forbids.
    for _ in range(200):
        if (ready := page.evaluate(f"{shown}.filter(node => {check}).length")) == 3:
            break
        page.wait_for_timeout(50)
    assert ready == 3
    expect(page.get_by_text("The same, byte for byte.")).to_have_count(2)
    Path(name).write_bytes(content())
    shell("\n".join(command(page, f"#{step}-step") for step in ("keys", "encrypt", "decrypt")))
    assert Path("opened-elgamal").read_bytes() == content()


def test_bad_input_to_encryption(page, tmp_path):
    page.locator("#key-curve").select_option("x25519")
    take(page, "Make keys")
    (tmp_path / "large").write_bytes(bytes((16 << 20) + 1))
    page.get_by_label("Or a file").set_input_files(tmp_path / "large")
    button(page, "Encrypt").click()
    expect(error(page)).to_contain_text("limit is 16 MiB")
    button(page, "Use the text instead").click()
    page.get_by_label("Text").fill("")
    take(page, "Encrypt", "Send", "Decrypt")
    expect(page.locator("#encrypt-step")).to_contain_text("ElGamal needs whole points, which x25519 lacks")
    button(page, "Tamper and decrypt").click()
    expect(error(page)).to_contain_text("at least 30 bytes")
    # What followed from the old text goes with it.
    page.get_by_label("Text").fill("other")
    expect(button(page, "Send")).to_be_hidden()


def test_a_formula(page, shell):
    page.get_by_role("link", name="Formulas").click()
    page.get_by_label("Curve form").select_option("edwards")
    page.locator("#formulas-view").get_by_label("Coordinates").select_option("jacobian")
    expect(error(page)).to_contain_text("use one of: affine, homogeneous, extended")
    expect(page.locator(".graph")).to_have_count(0)
    page.get_by_label("Curve form").select_option("tripling")
    page.get_by_label("Operation").select_option("add")
    page.get_by_label("Products by constants").check()
    page.get_by_label("Multipliers").select_option("5")
    expect(page.locator("#formulas-view .command")).to_contain_text("add --multipliers 5 --count-constants")
    expected = json.loads(shell(command(page, "#formulas-view") + " --format json").stdout)
    levels = page.locator(".level").all()[1:-1]
    assert [level.locator(".node b").all_inner_texts() for level in levels] == [
        *map(list, expected["schedule"])
    ]
    idle = 5 * expected["levels"] - sum(expected["cost"].values())
    expect(page.locator(".idle")).to_have_count(idle)
    expect(page.locator(".figures")).to_contain_text(f"{idle} of {5 * expected['levels']}")
    steps = [text for level in [*expected["schedule"], expected["outputs"]] for text in level.values()]
    expect(page.locator(".graph path[d]")).to_have_count(
        sum(len({*re.findall(r"[A-Z]\d+", s)}) for s in steps)
    )


def test_a_comparison(page, shell):
    tick(page, curve=["P-192", "x25519"], algorithm=["tuned", "naf"])
    page.get_by_label("Requests in a batch").fill("0")
    button(page, "Run").click()
    expect(error(page)).to_contain_text("from 1 to 65536")
    page.get_by_label("Requests in a batch").fill("8")
    button(page, "Run").click()
    expect(page.get_by_text("Done: 3 of 4 combinations ran.")).to_be_visible()
    labels = page.locator(".bar-row > :first-child").all_inner_texts()
    assert labels == ["P-192: tuned", "P-192: naf †", "x25519: tuned"]
    expect(page.locator("figure")).to_contain_text("Microseconds for each multiplication")
    expect(page.locator(".refusal")).to_contain_text(re.compile("x25519: naf cannot run.*use its full group"))
    done = shell("set -e\n" + command(page, "#comparison-view"))
    assert done.returncode == 0, done.stderr
    assert re.findall(r"algorithm: (\w+)", done.stderr) == ["tuned", "naf", "tuned"]
    assert len(Path("products.txt").read_text().splitlines()) == 8


def test_parts_are_compared_on_one_algorithm(page):
    tick(page, algorithm=[], executor=["serial", "lanes"])
    page.get_by_label("Requests in a batch").fill("2")
    button(page, "Run").click()
    expect(page.get_by_text("Done: 2 of 2")).to_be_visible()
    assert (
        re.findall(r"algorithm: (\w+)", page.locator("#comparison-view .result").text_content())
        == ["window"] * 2
    )
    assert page.locator(".bar-row > :first-child").first.inner_text() == "P-256: window, serial"
    tick(page, curve=["x25519"], algorithm=["ladder"], executor=[])
    button(page, "Run").click()
    expect(page.locator(".bar-row")).to_contain_text(["x25519: ladder"])


def test_too_many_combinations(page):
    page.get_by_role("link", name="Comparison").click()
    page.locator("summary", has_text="Curves").click()
    for box in page.locator("input[name=curve]").all()[:26]:
        box.check()
    button(page, "Run").click()
    expect(error(page)).to_contain_text("the limit is 100")


def test_a_step_waits_for_a_busy_server_and_can_be_cancelled(page):
    page.route("**/keys", lambda route: route.fulfill(status=429, body="{}\n"))
    button(page, "Make keys").click()
    button(page, "Cancel").click()
    expect(button(page, "Make keys")).to_be_focused()
    button(page, "Make keys").click()
    page.unroute("**/keys")
    expect(page.get_by_text("Bob has his keys.")).to_be_visible()


@pytest.mark.parametrize("second, words", [(14, "no winner"), (20, "“tuned” is the fastest")])
def test_a_winner_needs_ranges_that_are_apart(page, second, words):
    times = iter(time for step in range(5) for time in (10 + step, second + step))
    fields = {"requests": 256, "constant_time": True, "scalar_size": 32, "explanation": ""}
    page.route("**/time", lambda r: r.fulfill(body=json.dumps(fields | {"microseconds": next(times)}) + "\n"))
    tick(page, algorithm=["tuned", "window"])
    button(page, "Run").click()
    expect(page.locator("#comparison-view .result")).to_contain_text(words)


def test_a_long_run_blocks_nothing_and_can_be_cancelled(page):
    tick(page, curve=["P-521"], algorithm=["ladder", "window", "naf", "wnaf"])
    page.get_by_label("Requests in a batch").fill("65536")
    button(page, "Run").click()
    expect(page.locator(".bar-row").first).to_contain_text("to save time")
    assert 0 < page.get_by_role("progressbar").evaluate("bar => bar.position") < 1
    page.get_by_role("link", name="Encryption").click()
    take(page, "Make keys")
    page.get_by_role("link", name="Comparison").click()
    button(page, "Cancel").click()
    asked = []
    page.on("request", asked.append)
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    expect(button(page, "Run")).to_be_focused()
    page.wait_for_timeout(1500)
    assert asked == []


def test_a_server_that_has_gone_and_comes_back(page, server, start_server):
    take(page, "Make keys")
    server.stop()
    button(page, "Encrypt").click()
    expect(error(page)).to_contain_text(f"Start it again with “parcurve-web --port {server.port}”")
    page.get_by_role("link", name="Comparison").click()
    button(page, "Run").click()
    expect(error(page)).to_contain_text("The server does not answer")
    expect(button(page, "Cancel")).to_be_hidden()
    start_server(server.port)
    page.get_by_role("link", name="Encryption").click()
    take(page, "Encrypt", "Send", "Decrypt")


def test_by_keyboard_at_a_phones_width(page):
    def press(name):
        for _ in range(80):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent") == name:
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab does not reach {name}")

    def assert_it_fits():
        assert page.evaluate("document.documentElement.scrollWidth") == 320

    page.set_viewport_size({"width": 320, "height": 640})
    expect(button(page, "Make keys")).to_be_visible()
    for name, done in STEPS.items():
        press(name)
        expect(page.get_by_text(done)).to_be_visible()
    assert_it_fits()
    press("Formulas")
    expect(page.locator(".graph")).to_be_visible()
    press("X1")
    expect(page.locator(".graph path.near").first).to_be_attached()
    assert_it_fits()
    press("Comparison")
    press("Run")
    expect(page.get_by_text("Done: 4 of 4")).to_be_visible()
    assert_it_fits()
