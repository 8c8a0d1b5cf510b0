"""Messages, positions and URIs."""

import subprocess
import unittest
from pathlib import Path

from session import SERVER, Client, Session, position

PARSE_ERROR, INVALID_REQUEST, UNKNOWN_METHOD, INVALID_PARAMS, NOT_INITIALIZED = -32700, -32600, -32601, -32602, -32002
REQUESTS = ["definition", "references", "documentHighlight", "prepareRename", "rename", "hover", "completion",
            "signatureHelp", "documentSymbol", "semanticTokens/full"]


class Messages(Session):
    def assert_still_serves(self):
        self.open("sound.hlsl", "int a = b;")
        self.assertEqual(self.marked("sound.hlsl"), ["b"])

    def test_the_order_of_a_session(self):
        client = Client([SERVER])
        self.assertEqual(self.refusal(client.request, "shutdown").code, NOT_INITIALIZED)
        client.open(self.uri("early.hlsl"), "wrong")
        self.assertTrue(client.initialize()["hoverProvider"])
        self.assertEqual(self.refusal(client.initialize).code, INVALID_REQUEST)
        self.assertIsNone(client.request("shutdown"))
        self.assertEqual(self.refusal(client.request, "shutdown").code, INVALID_REQUEST)
        client.notify("exit")
        self.assertEqual((client.process.wait(), client.hang_up(), client.diagnostics), (0, 0, {}))

    def test_the_end_of_the_input_without_a_shutdown_is_a_failure(self):
        for rest in b"", b"Content-Le", b"Content-Length: 50\r\n\r\n{":
            client = Client([SERVER])
            client.initialize()
            client.send_bytes(rest)
            self.assertEqual(client.hang_up(), 1)

    def test_malformed_bodies(self):
        for body, code in [(b"", PARSE_ERROR), (b"{", PARSE_ERROR), (b'{"a": "\xff"}', PARSE_ERROR),
                           (b"[" * 100000, PARSE_ERROR), (b"[]", INVALID_REQUEST), (b"7", INVALID_REQUEST),
                           (b'{"id": 1}', INVALID_REQUEST), (b'{"id": 1, "method": 2}', INVALID_REQUEST),
                           (b'{"id": [], "method": "shutdown"}', INVALID_REQUEST),
                           (b'{"id": "x", "method": "no/such"}', UNKNOWN_METHOD)]:
            with self.subTest(body[:40]):
                self.client.send_body(body)
                self.assertEqual(self.refusal(self.client.receive_answer).code, code)
        self.assert_still_serves()

    def test_malformed_headers(self):
        for header in b"Content-Type: x", b"Content-Length: -1", b"Content-Length: 99999999999999", b"\0" * 9999:
            self.client.send_bytes(header + b"\r\n\r\n")
            self.assertEqual(self.refusal(self.client.receive_answer).code, PARSE_ERROR)
        self.client.send_bytes(b"Content-Length: 3\r\n\r\n{\"too\": \"short\"}")
        self.assertEqual(self.refusal(self.client.receive_answer).code, PARSE_ERROR)
        self.assert_still_serves()

    def test_other_fields_and_any_case_in_a_header(self):
        body = b'{"id": "word", "method": "no/such"}'
        self.client.send_bytes(b"content-length:%d\nContent-Type: a; charset=utf-8\n\n%s" % (len(body), body))
        self.assertEqual(self.client.receive()["id"], "word")

    def test_wrong_parameters(self):
        self.open("a.hlsl", "int a;")
        known, absent = ({"uri": self.uri(name)} for name in ("a.hlsl", "absent.hlsl"))
        wrong = [None, [], {"textDocument": {"uri": 1}}, {"textDocument": absent, "position": position(0, 0)}]
        for method in REQUESTS:
            places = [] if method in REQUESTS[-2:] else [None, position(-1, 0), position("0", 0)]
            for params in wrong + [{"textDocument": known, "position": place} for place in places]:
                self.assertEqual(self.refusal(self.client.request, f"textDocument/{method}", params).code,
                                 INVALID_PARAMS)
        for method in "didOpen", "didChange", "didClose", "didSave", "unknown":
            for params in wrong:
                self.client.notify(f"textDocument/{method}", params)
        self.client.change(self.uri("a.hlsl"), "x", position(0, 3), position(0, 1))
        self.assertEqual(self.marked("a.hlsl"), [])
        self.assertIn("a range that runs forward", self.client.unasked[-1]["params"]["message"])

    def test_texts_that_pass_the_compilers_limits(self):
        self.write("self.hlsl", '#include "self.hlsl"\n')
        for text in ["int a = " + "(" * 50000, "void f() " + "{" * 50000, "namespace a {" * 20000, "\0\x1a\ufffe",
                     "int a = " + "1 + " * 50000 + "@", "void f() { a" + ".a" * 50000 + " @ }", "a" * 100000,
                     "void f() { @ a" + "::a" * 20000 + "; }", '#include "self.hlsl"', '#include "."', "/*",
                     "template <int N> struct S { S<N + 1> s; }; S<0> s;"]:
            with self.subTest(text[:40]):
                self.open("a.hlsl", text)
                self.assertNotEqual(self.diagnostics("a.hlsl"), [])
                for method in "hover", "completion", "signatureHelp", "references", "documentSymbol":
                    self.client.ask(method, self.uri("a.hlsl"), position(0, len(text) - 3 * (len(text) > 3)))
        self.assert_still_serves()

    def test_the_programs_arguments(self):
        self.assertRegex(self.run_program(SERVER, "--version").stdout, r"^hlslc-lsp \d")
        self.assertIn("hlslc.jobs", self.run_program(SERVER, "--help").stdout)
        self.assertIn("unknown argument", self.run_program(SERVER, "a.hlsl", status=1).stderr)
        self.assertEqual(self.run_program(SERVER, "--stdio", stdin=subprocess.DEVNULL, status=1).stderr, "")


class Places(Session):
    def test_each_encoding_of_positions(self):
        before = "/* é 😀 */ static int a = "
        for offered, chosen, codec, size in [(None, "utf-16", "utf-16-le", 2), (["x", "utf-8"], "utf-8", "utf-8", 1),
                                             (["utf-32", "utf-16"], "utf-32", "utf-32-le", 4)]:
            self.assertEqual(self.start({"general": {"positionEncodings": offered}})["positionEncoding"], chosen)
            column = len(before.encode(codec)) // size
            self.open("a.hlsl", before + "b;")
            span = {"start": position(0, column), "end": position(0, column + 1)}
            self.assertEqual(self.diagnostics("a.hlsl")[0]["range"], span)
            self.client.change(self.uri("a.hlsl"), "1", span["start"], span["end"])
            self.assertEqual(self.diagnostics("a.hlsl"), [])

    def test_line_endings_and_a_byte_order_mark_in_a_buffer(self):
        for mark, ending in ("", "\r\n"), ("", "\r"), ("\ufeff", "\n"):
            self.open("a.hlsl", mark + ending.join(["static int a = x;", "// A comment", "static int b = a + y;"]))
            self.assertEqual(self.marked("a.hlsl"), ["x", "y"])
            self.assertEqual([*map(self.spell, self.ask("definition", "a.hlsl", "|a + y"))], ["a.hlsl:1:a"])

    def test_headers_as_they_are_saved(self):
        self.open("a.hlsl", '#include "h.hlsli"\nstatic int b = size;')
        for codec in "utf-8", "utf-8-sig", "utf-16", "utf-32", "latin-1":
            Path("h.hlsli").write_bytes(f"// Größe in {codec}\r\n/* é */ int size;\r\n".encode(codec))
            self.assertEqual(self.ask("definition", "a.hlsl", "|size")[0]["range"]["start"], position(1, 12))
            self.assertIn(f"Größe in {codec}", self.ask("hover", "a.hlsl", "|size")["contents"]["value"])

    def test_a_position_past_the_end_is_the_end(self):
        self.open("a.hlsl", "int a\nint b")
        self.client.change(self.uri("a.hlsl"), ";", position(0, 99))
        self.client.change(self.uri("a.hlsl"), ";", position(1 << 40, 0))
        self.assertEqual(self.diagnostics("a.hlsl"), [])

    def test_spaces_and_accents_in_uris(self):
        self.write("mes ombres/été #1 100%.hlsli", "int size;")
        self.open("mes ombres/à.hlsl", '#include "été #1 100%.hlsli"\nstatic int b = size;')
        self.assertEqual(self.ask("definition", "mes ombres/à.hlsl", "|size")[0]["uri"],
                         self.uri("mes ombres/été #1 100%.hlsli"))

    def test_drive_letters_in_any_spelling(self):
        header, shader = "file:///C:/My%20Game/h.hlsli", "file:///c%3A/My%20Game/sub/a.hlsl"
        self.client.open(header, "int size;")
        self.client.open(shader, '#include "..\\h.hlsli"\nstatic int b = size;')
        self.assertEqual(self.client.ask("definition", shader, position(1, 16))[0]["uri"], header)
        self.assertEqual(self.client.diagnostics[shader], [])

    def test_a_buffer_that_has_no_file(self):
        self.client.open("untitled:Untitled-1", "int a;\nstatic int b = a + c;")
        self.assertEqual(self.client.ask("definition", "untitled:Untitled-1", position(1, 15))[0]["uri"],
                         "untitled:Untitled-1")
        self.assertEqual(len(self.client.diagnostics["untitled:Untitled-1"]), 1)


unittest.main()
