"""Checks `lectern ask` against a real llama.cpp server: `check.py LECTERN MODEL.gguf`.

The default tests talk to a server of our own, which can only confirm what we believe about the protocol. This one
has its own tokenizer, chat template and errors. The repository asked about is Lectern's own Rust source.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.request
from pathlib import Path

LECTERN, MODEL = sys.argv[1:3]
SOURCE = Path(__file__).resolve().parents[2] / "src-tauri"
WINDOW = 4096
PATIENCE_SECONDS = 600


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def is_ready(origin: str) -> bool:
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        without_proxy.open(f"{origin}/health", timeout=5).close()
    except OSError:
        return False
    return True


class AskLlama(unittest.TestCase):
    origin: str
    scratch: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="lectern-llama-")
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name)
        cls.start_server()

        notes = cls.scratch / "notes"
        notes.mkdir()
        (notes / "exam.md").write_text("The exam is held in the Marigold room.\n")
        for alias, folder in [("notes", notes), ("source", SOURCE)]:
            with cls.lectern("repo", "add", str(folder), "--alias", alias) as adding:
                adding.communicate(timeout=PATIENCE_SECONDS)
            if adding.returncode != 0:
                raise RuntimeError(f"Could not add {folder}.")

    @classmethod
    def start_server(cls) -> None:
        port = free_port()
        cls.origin = f"http://127.0.0.1:{port}"
        address = ["--host", "127.0.0.1", "--port", str(port)]
        # Greedy sampling makes runs repeat; a model this small then loops unless it is penalised for that.
        sampling = ["--temp", "0", "--repeat-penalty", "1.1"]
        log = cls.scratch / "server.log"
        with log.open("wb") as output:
            server = subprocess.Popen(
                ["llama-server", "--model", MODEL, "--ctx-size", str(WINDOW), "--parallel", "1", *address, *sampling],
                stdout=output,
                stderr=output,
            )
        cls.addClassCleanup(server.wait)
        cls.addClassCleanup(server.kill)

        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_ready(cls.origin):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"llama-server did not start:\n{log.read_text()}")
            time.sleep(0.1)

    @classmethod
    def lectern(cls, *arguments: str) -> "subprocess.Popen[bytes]":
        environment = {**os.environ, "LECTERN_HOME": str(cls.scratch / "home")}
        return subprocess.Popen([LECTERN, *arguments], env=environment, stdout=subprocess.PIPE, bufsize=0)

    def ask(self, message: str, *flags: str, window: int = WINDOW) -> "subprocess.Popen[bytes]":
        model = ["--base-url", f"{self.origin}/v1", "--model", Path(MODEL).stem, "--window", str(window)]
        return self.lectern("ask", message, *model, *flags)

    def test_an_answer_from_a_mentioned_file_streams(self) -> None:
        with self.ask("@git:notes:exam.md In which room is the exam held?") as asking:
            output = asking.stdout
            assert output is not None
            pieces = list(iter(lambda: output.read(4096), b""))
        answer = b"".join(pieces).decode()
        print(f"\n  {len(pieces)} pieces: {answer.strip()[:200]!r}")

        self.assertEqual(asking.returncode, 0)
        self.assertIn("Marigold", answer, "only the file holds this word")
        self.assertGreater(len(pieces), 2, "the answer arrived all at once")

    def test_a_repository_larger_than_the_window_is_cut_to_fit(self) -> None:
        with self.ask("@git:source What is this project? Answer in one sentence.", "--json") as asking:
            result = json.loads(asking.communicate(timeout=PATIENCE_SECONDS)[0])
        self.assertEqual(asking.returncode, 0, result)
        sent = [file for file in result["files"] if file["status"] != "omitted"]
        counted = result["reported"]["prompt_tokens"]
        print(f"\n  {len(sent)} of {len(result['files'])} files sent, in a window of {WINDOW} tokens")
        print(f"  Lectern counted {result['tokens']} of a budget of {result['budget']}; the server counted {counted}")

        self.assertTrue(0 < len(sent) < len(result["files"]) / 2)
        self.assertTrue(0.9 * result["budget"] <= result["tokens"] <= result["budget"])
        self.assertLess(counted, WINDOW)
        self.assertNotEqual(result["answer"].strip(), "")

    def test_an_overstated_window_is_reported_as_an_overflow(self) -> None:
        with self.ask("@git:source What is this project?", "--json", window=8 * WINDOW) as asking:
            result = json.loads(asking.communicate(timeout=PATIENCE_SECONDS)[0])
        self.assertEqual(asking.returncode, 1, result)
        print(f"\n  {result['error']['message']}")

        self.assertEqual(result["error"]["code"], "context-overflow")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1], verbosity=2)
