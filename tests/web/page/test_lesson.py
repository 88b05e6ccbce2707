"""The encryption view. The commands that it shows are run, too."""

import io
import random
import re
import subprocess
import wave
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect
from user import STEPS, button, command, error, go_to, soon, take


def test_encryption_and_its_commands(page, shell, save):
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
        save(page.get_by_role("link", name=f"Download {name}").last, name)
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
    assert soon(page, f"{shown}.filter(node => {check}).length === 3")
    expect(page.get_by_text("The same, byte for byte.")).to_have_count(2)
    Path(name).write_bytes(content())
    shell("\n".join(command(page, f"#{step}-step") for step in ("keys", "encrypt", "decrypt")))
    assert Path("opened-elgamal").read_bytes() == content()


def test_bad_input_to_encryption(page, tmp_path):
    page.locator("#key-curve").select_option("x25519")
    take(page, "Make keys")
    (tmp_path / "large").write_bytes(bytes((16 << 20) + 1))
    page.get_by_label("Or a file").set_input_files(tmp_path / "large")
    expect(page.locator("#chosen-file")).to_contain_text("“large” has 16,777,217 bytes")
    button(page, "Encrypt").click()
    expect(error(page)).to_contain_text("limit is 16 MiB")
    button(page, "Use the text instead").click()
    page.get_by_label("Text").fill("")
    take(page, "Encrypt", "Send", "Decrypt")
    expect(page.locator("#encrypt-step")).to_contain_text("ElGamal needs whole points, which x25519 lacks")
    take(page, "Tamper and decrypt")
    expect(page.locator("#tamper-step .panel").last).to_contain_text("Refused.")
    # What followed from the old text goes with it.
    page.get_by_label("Text").fill("other")
    expect(button(page, "Send")).to_be_hidden()


def drop(page, target, *files):
    """Gives whether the page kept the browser from opening them."""
    script = """(target, files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, type, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name, {type}));
        return ['dragover', 'drop'].every(
            kind => !target.dispatchEvent(new DragEvent(kind, {dataTransfer, bubbles: true, cancelable: true})));
    }"""
    return page.locator(target).evaluate(script, [[name, kind, list(data)] for name, kind, data in files])


def test_a_file_is_dropped_anywhere_and_shown_at_once(page):
    chosen = page.locator("#chosen-file")
    small = io.BytesIO()
    Image.new("RGB", (7, 5)).save(small, "PNG")
    assert drop(page, "#encrypt-step h3", ("cat.png", "image/png", small.getvalue()))
    expect(chosen.get_by_alt_text("cat.png")).to_be_visible()
    assert soon(page, "document.querySelector('#chosen-file img').naturalWidth === 7")
    drag = "image => image.dispatchEvent(new DragEvent('dragstart', {bubbles: true, cancelable: true}))"
    assert not chosen.locator("img").evaluate(drag), "the page's own picture would come back as a file"
    expect(button(page, "Encrypt")).to_be_hidden()
    take(page, "Make keys")
    assert drop(page, "#message-text", ("<b>nothing", "", b""))
    expect(chosen).to_contain_text("“<b>nothing” is empty")
    assert drop(page, "#encrypt-form .note", ("note.txt", "text/plain", b"dropped words"))
    assert drop(page, "#encrypt-step", ("a", "", b"1"), ("b", "", b"2"))
    expect(chosen).to_contain_text("none of these 2 was taken")
    go_to(page, "Formulas")
    assert drop(page, "#formulas-view h2", ("elsewhere", "", b"other"))
    go_to(page, "Encryption")
    take(page, "Encrypt", "Send", "Decrypt")
    expect(page.locator("#decrypt-step .panel pre")).to_have_text(["dropped words"] * 3)


def test_a_short_message_can_be_tampered_with(page):
    take(page, "Make keys")
    page.get_by_label("Text").fill("Hi")
    take(page, "Encrypt", "Send", "Decrypt")
    for change in ("swap", "drop", "flip", "forge"):
        page.get_by_label("Her change").select_option(change)
        take(page, "Tamper and decrypt")
        _, elgamal, hpke = page.locator("#tamper-step .panel").all_inner_texts()
        assert "it is not what Alice sent" in elgamal and "Refused." in hpke
        expect(page.locator("#tamper-step")).to_contain_text("So she first adds")


def test_text_is_cut_only_between_characters(page):
    family = "👩\u200d👩\u200d👧"
    take(page, "Make keys")
    # Blocks have 30 bytes, so the first two end inside an emoji. The 2,000 bytes that are shown end inside a letter.
    text = "a" * 28 + "😀" + "b" * 20 + family + "c" + "я" * 2000
    page.get_by_label("Text").fill(text)
    take(page, "Encrypt", "Send", "Decrypt")
    blocks = page.locator(".blocks dd:first-of-type").all_text_contents()
    assert blocks == ["a" * 28 + "😀", "b" * 20 + family, "c" + "я" * 10, "я" * 15]
    assert page.locator("#decrypt-step .panel pre").all_text_contents() == [text[: -2000 + 965] + "…"] * 3

    # These letters share their first byte, and then their last, so the bytes differ from or until mid-letter.
    for first, second in ("аб", "аѰ"):
        page.get_by_label("Text").fill(first * 15 + second * 15 + "end")
        take(page, "Encrypt", "Send", "Decrypt")
        page.get_by_label("Her change").select_option("swap")
        take(page, "Tamper and decrypt")
        assert page.locator("#tamper-step mark").text_content() == second * 15 + first * 15
        assert (
            page.locator("#tamper-step .panel pre").nth(1).text_content() == second * 15 + first * 15 + "end"
        )


def test_a_curve_has_one_name(page):
    for curve, other in (("P-256", "secp256r1"), ("K-283", "sect283k1")):
        page.locator("#key-curve").select_option(curve)
        take(page, "Make keys", "Encrypt", "Send")
        expect(page.locator("#send-step .panel").first).to_contain_text(curve)
        assert other not in page.locator("body").text_content()
        page.locator("#encrypt-form").get_by_label("Coordinates").select_option("extended")
        button(page, "Encrypt").click()
        expect(error(page)).to_contain_text(f"with {curve},")
        page.locator("#encrypt-form").get_by_label("Coordinates").select_option("")
    expect(page.locator("optgroup[label='Tripling-oriented (3DIK)'] [value=dik256]")).to_be_attached()
