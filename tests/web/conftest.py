"""A parcurve-web of the tests' own, and Chromium on its page. CTest puts the built programs on PATH."""

import http.client
import json
import shutil
import subprocess

import pytest


class Server:
    def __init__(self, port=0):
        self.process = subprocess.Popen(
            ["parcurve-web", "--port", str(port)], stdout=subprocess.PIPE, text=True
        )
        self.line = self.process.stdout.readline()
        self.url = self.line.strip()
        self.port = int(self.url.rstrip("/").rpartition(":")[2])

    def stop(self):
        self.process.terminate()
        self.process.communicate()

    def request(self, method, path, body=None, headers=()):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(method, path, body, {"Content-Type": "application/octet-stream", **dict(headers)})
        with connection.getresponse() as response:
            return response, response.read()

    def call(self, name, data=b"", status=200, **fields):
        response, body = self.request("POST", f"/api/{name}", json.dumps(fields).encode() + b"\n" + data)
        line, _, rest = body.partition(b"\n")
        assert response.status == status, line
        return json.loads(line) | {"bytes": rest}

    def refusal(self, name, data=b"", **fields):
        return self.call(name, data, 400, **fields)["error"]


@pytest.fixture
def start_server():
    started = []
    yield lambda *port: started.append(Server(*port)) or started[-1]
    for server in started:
        if server.process.returncode is None:
            server.stop()


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs a script in an empty folder, which is also the current one."""
    monkeypatch.chdir(tmp_path)
    return lambda script: subprocess.run(["bash", "-c", script], capture_output=True, text=True, timeout=120)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        # With no chromium on PATH, Playwright takes the one that it installed.
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, server):
    """It fails a test in which a script throws, the policy is broken, or anything is asked of another host."""
    page = browser.new_page(viewport={"width": 1200, "height": 800})
    page.set_default_timeout(60_000)
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda m: "Failed to load resource" in m.text or faults.append(m.text))
    page.on(
        "request", lambda r: r.url.removeprefix("blob:").startswith((server.url, "data:")) or faults.append(r)
    )
    page.goto(server.url)
    yield page
    page.close()
    assert faults == []
