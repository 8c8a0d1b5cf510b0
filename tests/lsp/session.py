"""What the language server's tests share. Run one by hand with: HLSLC_BUILD=build python3 tests/lsp/test_NAME.py

A place is given as a piece of the file's text, in which a `|` stands for the cursor."""

import re
import sys
from pathlib import Path
from urllib.parse import unquote

sys.path += [str(Path(__file__).resolve().parents[2] / folder) for folder in ("tests/cli", "tools/bench")]

import harness  # noqa: E402
from lsp_client import Client, Refusal, position  # noqa: E402

ROOT, SERVER = harness.ROOT, harness.BUILD / "hlslc-lsp"
LINE_END = r"\r\n|\r|\n"


def position_after(text):
    lines = re.split(LINE_END, text)
    return position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)


def offset_of(text, place):
    start = [0, *(found.end() for found in re.finditer(LINE_END, text))][place["line"]]
    return start + len(text[start:].encode("utf-16-le")[:2 * place["character"]].decode("utf-16-le"))


class Session(harness.Case):
    """Each test has a server of its own, which must end in good order."""

    def setUp(self):
        super().setUp()
        self.buffers = {}
        self.start()

    def start(self, capabilities=None):
        self.client = client = Client([SERVER])
        self.addCleanup(lambda: self.assertEqual(client.finish(), 0))
        return client.initialize(capabilities, rootUri=self.folder.as_uri())

    def uri(self, name):
        return (self.folder / name).as_uri()

    def name(self, uri):
        return unquote(uri.removeprefix(self.folder.as_uri() + "/"))

    def text(self, name):
        return self.buffers[name] if name in self.buffers else Path(name).read_bytes().decode("utf-8-sig")

    def open(self, name, text=None):
        self.buffers[name] = self.text(name) if text is None else text
        self.client.open(self.uri(name), self.buffers[name])

    def close(self, name):
        del self.buffers[name]
        self.client.close(self.uri(name))

    def edit(self, name, old, new):
        before, found, after = self.buffers[name].partition(old)
        self.assertTrue(found, old)
        self.buffers[name] = before + new + after
        self.client.change(self.uri(name), new, position_after(before), position_after(before + old))

    def place(self, name, piece):
        left, _, right = piece.partition("|")
        return position_after(self.text(name)[:self.text(name).index(left + right)] + left)

    def ask(self, method, name, piece=None, **more):
        return self.client.ask(method, self.uri(name), piece and self.place(name, piece), **more)

    def refusal(self, call, *arguments, **more):
        with self.assertRaises(Refusal) as caught:
            call(*arguments, **more)
        return caught.exception

    def covered(self, name, span):
        text = self.text(name)
        return text[offset_of(text, span["start"]):offset_of(text, span["end"])]

    def spell(self, location):
        """As "file:line:text", with lines counted from 1."""
        name, span = self.name(location["uri"]), location["range"]
        return f"{name}:{span['start']['line'] + 1}:{self.covered(name, span)}"

    def settle(self):
        """The server publishes all diagnostics before it answers a search, even one with no parameters."""
        self.refusal(self.client.request, "textDocument/references")

    def diagnostics(self, name):
        self.settle()
        return self.client.diagnostics[self.uri(name)]

    def marked(self, name):
        """The text under each diagnostic."""
        return [self.covered(name, each["range"]) for each in self.diagnostics(name)]
