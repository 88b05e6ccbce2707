import fcntl
import os
import re
import socket
import subprocess
from pathlib import Path

from support import CommandTest

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


class Server(CommandTest):
    def start(self, command, **options):
        process = subprocess.Popen(["parcurve", *command.split()], **PIPES, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def serve(self, options="", **more):
        self.server = self.start(f"serve --curve dik256 --port 0 {options}", **more)
        for pipe in (self.server.stdout, self.server.stderr):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 4096)
        self.port = int(self.server.stdout.readline().split(b":")[-1])
        self.connect = f"connect --curve dik256 --port {self.port}"

    def test_the_name_ed25519_serves_as_its_group(self):
        server = self.start("serve --curve ed25519 --port 0")
        port = int(server.stdout.readline().split(b":")[-1])
        for number, name in enumerate(("ed25519", "edwards25519"), 1):
            fingerprint = self.parcurve(f"connect --curve {name} --port {port}", stdin="hi")
            self.assertEqual(server.stdout.readline(), b"client %d " % number + fingerprint)
            self.assertEqual(server.stdout.readline(), b"client %d: hi\n" % number)

    def test_each_side_has_its_own_method(self):
        lopez_dahab = "--coordinates lopez-dahab --executor tasks --threads 2"
        for curve, serving, connecting, part in (
            ("secp192r1", "--field digits --public-scalars", "--field gmp --public-scalars", "field: digits"),
            ("K-163", lopez_dahab, "", "executor: tasks"),
            ("K-163", "", lopez_dahab, "algorithm: tuned"),
        ):
            common = f"--curve {curve} --allow-weak --explain"
            server = self.start(f"serve {common} --port 0 {serving}")
            port = int(server.stdout.readline().split(b":")[-1])
            self.assertIn(part, os.read(server.stderr.fileno(), 4096).decode())
            explained = self.warnings(f"connect {common} --port {port} {connecting}", stdin="hi")
            self.assertEqual(explained, self.warnings(f"mul --curve {curve} --explain {connecting}"))
            self.assertIn(b"fingerprint", server.stdout.readline())
            self.assertEqual(server.stdout.readline(), b"client 1: hi\n")

    def test_a_variable_time_method_needs_public_scalars(self):
        self.refuses("--public-scalars", "serve --curve dik256 --port 0 --field bits")
        self.serve()
        self.refuses("--public-scalars", f"{self.connect} --field bits")

    def test_the_handshake_timeout(self):
        self.serve("--handshake-timeout 1")
        with socket.create_connection(("127.0.0.1", self.port), timeout=8) as silent:
            self.assertIn(b"silent for too long", silent.recv(4096))

    def test_messages_are_shown_without_their_controls(self):
        self.serve()
        fingerprint = self.parcurve(
            self.connect + " --verbose", stdin="héllo\x1b[2J\x9b2J\u202e".encode() + b"\x9b"
        )
        self.assertEqual(self.server.stdout.readline(), b"client 1 " + fingerprint)
        self.assertEqual(self.server.stdout.readline().decode(), "client 1: héllo?[2J?2J??\n")
        self.refuses("cannot listen", f"serve --curve P-256 --port {self.port}")
        self.server.kill()
        self.server.wait()
        self.refuses("cannot connect", self.connect)

    def test_a_stalled_reader_holds_up_only_senders_and_loses_nothing(self):
        self.serve("--verbose")
        lines = [f"{i} {'x' * 1000}\n".encode() for i in range(100)]
        Path("lines").write_bytes(b"".join(lines))
        sender = self.start(self.connect + " -i lines")
        sender.stdout.readline()
        for _ in range(20):
            self.assertIn(b"fingerprint", self.parcurve(self.connect))
        self.assertIsNone(sender.poll())
        shown = [self.server.stdout.readline() for _ in range(21 + len(lines))]
        self.assertEqual([line[10:] for line in shown if line.startswith(b"client 1: ")], lines)
        self.assertEqual(sender.wait(timeout=60), 0)

    def test_a_timeout_says_which_messages_are_confirmed(self):
        self.serve()
        lines = [f"{i} {'x' * 1000}\n".encode() for i in range(100)]
        done = self.refuses("timeout", self.connect + " --timeout 1", stdin=b"".join(lines))
        confirmed = int(re.search(rb"messages 1 to (\d+) are confirmed", done.stderr)[1])
        # The one that the server was writing arrives too, and then it learns that the client has gone.
        shown = [self.server.stdout.readline() for _ in range(confirmed + 2)]
        self.assertEqual([line[10:] for line in shown[1:]], lines[: confirmed + 1])
        self.assertIn(b"client 1 dropped", self.server.stderr.readline())
        self.parcurve(self.connect)
        self.assertIn(b"client 2 fingerprint", self.server.stdout.readline())

    def test_off_loopback_the_server_must_prove_itself(self):
        for name in "ab":
            self.key_pair("dik256", name)
        self.serve("--key a.key")
        # Linux takes this address to mean its own machine, but it is not one of loopback.
        outside = self.connect + " --host 0.0.0.0"
        self.refuses("--peer, or accept that with --unauthenticated", outside, stdin="leaked")
        self.refuses("does not have the private key", outside + " --peer b.pub", stdin="leaked")
        for command in (
            f"connect --port {self.port} --host 0.0.0.0 --peer a.pub",
            outside + " --unauthenticated",
        ):
            self.parcurve(command, stdin="hello")
            self.assertIn(b"fingerprint", self.server.stdout.readline())
            self.assertIn(b": hello", self.server.stdout.readline())
        self.serve()
        self.refuses("no key", self.connect + " --peer a.pub")
        self.refuses("--allow-weak", "serve --curve P-192 --port 0")

    def test_a_closed_output_ends_the_server_and_confirms_nothing(self):
        self.serve()
        self.server.stdout.close()
        self.refuses("", self.connect, stdin="lost")
        self.assertEqual(self.server.wait(timeout=60), 2)

    def test_an_aborted_connection_does_not_stop_the_loop(self):
        self.serve(env=self.odd_system("aborted"))
        self.parcurve(self.connect, stdin="hello")

    def test_an_idle_client_is_told_why_it_was_dropped(self):
        self.serve("--idle-timeout 1")
        client = self.start(self.connect, stdin=subprocess.PIPE)
        self.assertIn(b"silent for too long", self.server.stderr.readline())
        self.assertIn(b"silent for too long", client.communicate(b"late\n" * 100)[1])
        self.assertEqual(client.returncode, 2)
