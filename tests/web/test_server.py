"""parcurve-web without a browser: its guards, its limits and its calls."""

import json
import random
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
TEXT = bytes(range(200))
# P-256, from SEC 2.
P = 2**256 - 2**224 + 2**192 + 2**96 - 1
B = 0x5AC635D8AA3A93E7B3EBBD55769886BC651D06B0CC53B0F63BCE3C3E27D2604B


def exchange(server, *parts):
    """Sends each part once the one before has been answered, and gives all the answers."""
    answers = b""
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        try:
            for part in parts:
                connection.sendall(part.encode())
                answers += connection.recv(1 << 16)
            while more := connection.recv(1 << 16):
                answers += more
        except ConnectionError:
            pass
    return answers.decode()


def test_it_listens_on_loopback_alone_and_shares_no_port(server, shell):
    assert server.line == f"http://127.0.0.1:{server.port}/\n"
    sockets = [line.split()[1] for table in Path("/proc/net").glob("tcp*") for line in table.open()]
    assert [s for s in sockets if s.endswith(f":{server.port:04X}")] == [f"0100007F:{server.port:04X}"]
    second = shell(f"parcurve-web --port {server.port}")
    assert second.returncode == 2
    assert "already in use; --port 0" in second.stderr


def test_a_foreign_host_or_origin_is_refused(server):
    own, by_name = f"127.0.0.1:{server.port}", f"localhost:{server.port}"
    for headers, status in (
        ({"Host": by_name, "Origin": f"http://{by_name}"}, 200),
        ({"Origin": f"http://{own}"}, 200),
        ({"Host": f"example.org:{server.port}"}, 403),
        ({"Host": f"{own}.example.org"}, 403),
        ({"Host": "127.0.0.1"}, 403),
        ({"Origin": "http://example.org"}, 403),
        ({"Origin": f"http://127.0.0.1:{server.port + 1}"}, 403),
        ({"Origin": "null"}, 403),
    ):
        for method, path, body in (("GET", "/", None), ("POST", "/api/choices", b"{}\n")):
            response, _ = server.request(method, path, body, headers)
            assert response.status == status, headers
            assert response.getheader("Content-Security-Policy").startswith("default-src 'none';")
            assert "unsafe" not in response.getheader("Content-Security-Policy")
    assert " 403 " in exchange(server, "GET / HTTP/1.0\r\n\r\n")


def test_a_refused_body_is_not_taken_for_a_request(server):
    inner = f"GET / HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n\r\n"
    outer = f"POST /api/keys HTTP/1.1\r\nHost: example.org\r\nContent-Length: {len(inner)}\r\n\r\n"
    answers = exchange(server, outer, inner)
    assert answers.startswith("HTTP/1.1 403")
    assert answers.count("HTTP/1.1") == 1


def test_no_path_is_read(server):
    curve_file = ROOT / "curves/dik256.json"
    for path in (
        str(curve_file),
        "/../server.cpp",
        "/%2e%2e/server.cpp",
        "/page/index.html",
        "/" + "a" * 5000,
    ):
        assert server.request("GET", path)[0].status == 404
    for call in ("keys", "send", "time"):
        assert "unknown curve" in server.refusal(call, curve=str(curve_file), requests=1, threads=1)


def test_limits_are_refused_before_the_body_is_read(server):
    start = f"POST /api/keys HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\nContent-Type: application/octet-stream\r\n"
    for header, status in (
        (f"Content-Length: {(48 << 20) + 1}\r\n", 413),
        ("Transfer-Encoding: chunked\r\n", 415),
        ("Content-Encoding: gzip\r\nContent-Length: 9\r\n", 415),
        ("", 411),
    ):
        assert exchange(server, f"{start}{header}\r\n").startswith(f"HTTP/1.1 {status}")
    key = server.call("keys", curve="P-256")["public"]
    assert len(server.call("encrypt", bytes(16 << 20), key=key, scheme="hpke")["bytes"]) > 16 << 20
    assert "16 MiB" in server.refusal("encrypt", bytes((16 << 20) + 1), key=key, scheme="hpke")
    assert "571 bits" in server.refusal("encrypt", key=server.call("keys", curve="bench1024w")["public"])
    assert "8192 bytes" in server.refusal("keys", curve="x" * 8192)
    assert "nesting" in server.refusal("keys", curve=["P-256"])
    assert "1 to 65536" in server.refusal("time", curve="P-256", requests=65537, threads=1)
    too_many = server.call("choices")["max_threads"] + 1
    assert "threads must be" in server.refusal("time", curve="P-256", requests=1, threads=too_many)
    slow = server.refusal("time", curve="bench2048w", field="bits", requests=1, threads=1)
    assert "limit is 5; use a faster field" in slow


def test_the_page_is_served_while_calls_are_at_their_limit(server):
    key = server.call("keys", curve="P-521")["public"]
    sealing = json.dumps({"key": key, "scheme": "elgamal"}) + "\n" + "x" * 150_000
    timing = json.dumps({"curve": "P-521", "algorithm": "ladder", "requests": 500, "threads": 1}) + "\n"
    for call, body, count, refused in (("encrypt", sealing, 8, 429), ("time", timing, 3, 409)):
        with ThreadPoolExecutor(count) as pool:
            calls = [pool.submit(server.request, "POST", f"/api/{call}", body) for _ in range(count)]
            assert server.request("GET", "/")[0].status == 200
            assert {call.result()[0].status for call in calls} == {200, refused}


def test_the_blocks_are_the_message_on_the_curve(server):
    keys = server.call("keys", curve="P-256")
    file = server.call("encrypt", TEXT, key=keys["public"], scheme="elgamal")["bytes"]
    shown = server.call("pairs", file, key=keys["private"])
    assert (shown["blocks"], len(shown["pairs"])) == (7, 4)
    for i, pair in enumerate(shown["pairs"]):
        x, y = int(pair["x"], 16), int(pair["y"], 16)
        assert (y * y - x**3 + 3 * x - B) % P == 0
        assert x.to_bytes(31, "big") == TEXT[30 * i :][:30] + bytes([pair["counter"]])
        assert pair["hint"] + pair["masked"] == file[26 + 66 * i :][:66].hex()
        others = range(x - pair["counter"], x - pair["counter"] + 256)
        assert pair["counters"] == "".join(str(int(pow(x**3 - 3 * x + B, P // 2, P) == 1)) for x in others)


def test_an_ed25519_key_only_signs(server):
    seed = (Path(__file__).parents[1] / "samples/ed25519.key").read_text()
    for call, fields in (("keys", {"curve": "ed25519"}), ("pairs", {"key": seed})):
        response, body = server.request("POST", f"/api/{call}", json.dumps(fields) + "\n")
        assert response.status == 400 and b"only for signatures" in body


def test_tampering_passes_elgamal_and_never_hpke(server):
    keys = server.call("keys", curve="P-256")

    def outcome(scheme, change):
        file = server.call("encrypt", TEXT, key=keys["public"], scheme=scheme)["bytes"]
        changed = server.call("tamper", file, key=keys["public"], scheme=scheme, change=change)["bytes"]
        if change == "flip":
            assert (int.from_bytes(file, "big") ^ int.from_bytes(changed, "big")).bit_count() == 1
        return server.call("decrypt", changed, key=keys["private"], scheme=scheme)

    assert outcome("elgamal", "forge")["bytes"] == TEXT[:90] + b"FORGED BY EVE. " * 2 + TEXT[120:]
    assert outcome("elgamal", "swap")["bytes"] == TEXT[:60] + TEXT[90:120] + TEXT[60:90] + TEXT[120:]
    assert outcome("elgamal", "drop")["bytes"] == TEXT[:90] + TEXT[120:]
    flipped = outcome("elgamal", "flip")["bytes"]
    assert flipped != TEXT and flipped[:90] + flipped[120:] == TEXT[:90] + TEXT[120:]
    for change in ("forge", "swap", "drop", "flip"):
        assert "changed" in outcome("hpke", change)["refused"]
    assert "not a whole" in server.refusal("tamper", key=keys["public"], scheme="hpke", change="swap")


@pytest.mark.parametrize("size", [0, 1, 29, 30, 59, 60])
def test_a_message_of_any_length_can_be_tampered_with(server, size):
    keys, text = server.call("keys", curve="P-256"), TEXT[:size]
    for scheme in ("elgamal", "hpke"):
        file = server.call("encrypt", text, key=keys["public"], scheme=scheme)["bytes"]
        for change in ("forge", "swap", "drop", "flip"):
            changed = server.call("tamper", file, key=keys["public"], scheme=scheme, change=change)["bytes"]
            opened = server.call("decrypt", changed, key=keys["private"], scheme=scheme)
            assert ("refused" in opened) == (scheme == "hpke"), change
            if scheme == "elgamal":
                # Nothing can be cut out of an empty message.
                assert (opened["bytes"] == text) == (size == 0 and change == "drop")
                assert change != "forge" or b"FORGED BY EVE" in opened["bytes"]


def test_a_method_that_would_take_too_long_is_refused(server):
    keys = server.call("keys", curve="dik256")
    method = {"scheme": "elgamal", "algorithm": "ladder", "threads": 1}
    for call, key in (("encrypt", "public"), ("decrypt", "private")):
        assert "the page's limit is 30" in server.refusal(
            call,
            bytes(16 << 20),
            key=keys[key],
            **method | {"coordinates": "affine"},
        )
    file = server.call("encrypt", TEXT * 10, key=keys["public"], **method)["bytes"]
    assert server.call("decrypt", file, key=keys["private"], scheme="elgamal")["bytes"] == TEXT * 10
    assert "threads must be" in server.refusal("encrypt", key=keys["public"], scheme="hpke", threads=0)


def test_every_offered_curve_goes_through_every_step(server):
    for curve in server.call("choices")["curves"]:
        if not curve["for_keys"]:
            continue
        keys = server.call("keys", curve=curve["name"])
        hpke_alone = curve["name"] in ("x25519", "x448", "ristretto255")
        for scheme in ["hpke"] if hpke_alone else ["hpke", "elgamal"]:
            file = server.call("encrypt", TEXT, key=keys["public"], scheme=scheme)["bytes"]
            arrived = server.call("send", file, curve=curve["name"])
            assert arrived["client_fingerprint"] == arrived["server_fingerprint"]
            assert (
                server.call("decrypt", arrived["bytes"], key=keys["private"], scheme=scheme)["bytes"] == TEXT
            )
            forged = server.call("tamper", file, key=keys["public"], scheme=scheme, change="forge")["bytes"]
            opened = server.call("decrypt", forged, key=keys["private"], scheme=scheme)
            assert (b"FORGED" in opened["bytes"]) == (scheme == "elgamal")
        if not hpke_alone:
            assert TEXT.hex().startswith(server.call("pairs", file, key=keys["private"])["pairs"][0]["block"])


@pytest.mark.parametrize("curve", ["P-256", "x25519", "ristretto255", "K-163", "edwards25519"])
def test_a_timing_says_what_ran(server, shell, curve):
    timing = server.call("time", curve=curve, requests=3, threads=1)
    assert (timing["requests"], timing["constant_time"]) == (3, True)
    assert (
        timing["explanation"]
        == shell(f"parcurve mul --curve {curve} --threads 1 --explain </dev/null").stderr
    )


def test_changed_requests_are_answered_or_refused(server):
    keys = server.call("keys", curve="P-224")
    file = server.call("encrypt", TEXT, key=keys["public"], scheme="elgamal")["bytes"]
    right = {"curve": "P-224", "scheme": "elgamal", "change": "swap", "requests": 1, "threads": 1}
    right |= {"form": "binary", "coordinates": "affine", "op": "add", "multipliers": 2}
    odd = [None, True, -1, 0, 1.5, 2**70, "", "\0", "é" * 50, {}]
    seeded = random.Random(1)
    for _ in range(300):
        call = seeded.choice(["keys", "encrypt", "decrypt", "pairs", "tamper", "formula", "time"])
        fields = right | {"key": keys["private" if call in ("decrypt", "pairs") else "public"]}
        fields[seeded.choice(list(fields))] = seeded.choice(odd)
        body = bytearray(json.dumps(fields).encode() + b"\n" + file[: seeded.randrange(len(file) + 1)])
        body[seeded.randrange(len(body))] ^= seeded.choice([0, 0, 1, 128])
        response, answer = server.request("POST", f"/api/{call}", bytes(body))
        assert response.status in (200, 400), answer
        assert keys["private"].split("\n")[2].encode() not in answer
