"""The editor's side of the Language Server Protocol, for the benchmark and for the tests of hlslc-lsp."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Json = Any


class Refusal(Exception):
    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code: int = error["code"]


def position(line: int, character: int) -> Json:
    return {"line": line, "character": character}


class Client:
    def __init__(self, command: Sequence[str | Path]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.last_id = self.version = 0
        self.versions: dict[str, int] = {}
        self.diagnostics: dict[str, list[Json]] = {}  # the latest for each URI
        self.unasked: list[Json] = []  # all else that the server has sent of its own accord

    def send_bytes(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def send_body(self, body: bytes) -> None:
        self.send_bytes(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def notify(self, method: str, params: Json = None, **more: Json) -> None:
        self.send_body(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode())

    def receive(self) -> Json:
        header = self.output.readline()
        if not header:
            raise EOFError(f"the server has ended with status {self.process.wait()}")
        self.output.readline()
        message = json.loads(self.output.read(int(header.removeprefix(b"Content-Length:"))))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        elif "method" in message:
            self.unasked.append(message)
        return message

    def receive_answer(self) -> Json:
        while "method" in (message := self.receive()):
            continue
        if "error" in message:
            raise Refusal(message["error"])
        return message["result"]

    def request(self, method: str, params: Json = None) -> Json:
        self.last_id += 1
        self.notify(method, params, id=self.last_id)
        return self.receive_answer()

    def initialize(self, capabilities: Json = None, **more: Json) -> Json:
        answer = self.request("initialize", {"capabilities": capabilities or {}, **more})
        self.notify("initialized", {})
        return answer["capabilities"]

    def open(self, uri: str, text: str) -> None:
        self.versions[uri] = self.version = self.version + 1
        self.notify("textDocument/didOpen",
                    {"textDocument": {"uri": uri, "languageId": "hlsl", "version": self.version, "text": text}})

    def change(self, uri: str, text: str, start: Json = None, end: Json = None) -> None:
        """Without a start, the text replaces the whole document; without an end, it is inserted."""
        self.versions[uri] = self.version = self.version + 1
        where = {"range": {"start": start, "end": end or start}} if start else {}
        self.notify("textDocument/didChange", {"textDocument": {"uri": uri, "version": self.version},
                                               "contentChanges": [{"text": text, **where}]})

    def close(self, uri: str) -> None:
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def await_diagnostics(self, uri: str) -> list[Json]:
        """The next that are published for the document's latest version."""
        params: Json = {}
        while (params.get("uri"), params.get("version")) != (uri, self.versions[uri]):
            params = self.receive().get("params", {})
        return self.diagnostics[uri]

    def ask(self, method: str, uri: str, place: Json = None, **more: Json) -> Json:
        return self.request(f"textDocument/{method}", {"textDocument": {"uri": uri}, "position": place, **more})

    def resident_mebibytes(self) -> float:
        """Needs Linux."""
        fields = Path(f"/proc/{self.process.pid}/status").read_text().split()
        return int(fields[fields.index("VmRSS:") + 1]) / 1024

    def finish(self) -> int:
        """Ends the session in good order, and returns the server's exit status."""
        self.request("shutdown")
        self.notify("exit")
        return self.hang_up()

    def hang_up(self) -> int:
        self.process.communicate()
        return self.process.returncode
