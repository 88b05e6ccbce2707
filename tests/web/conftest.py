"""A parcurve-web of the tests' own. CTest puts the built programs on PATH."""

import http.client
import json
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
        self.process.kill()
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
