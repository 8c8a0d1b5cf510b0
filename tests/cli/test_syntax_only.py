"""-fsyntax-only: checking a shader or a header with no profile and no entry point."""

import json
import os
import unittest

from harness import Case, shader


class SyntaxOnly(Case):
    def check(self, text, *flags, status=1):
        """Returns the severity and the line of each diagnostic, and keeps their texts."""
        self.write("a.hlsl", text)
        done = self.hlslc("-fsyntax-only", "-fdiagnostics-format=json", "a.hlsl", *flags, status=status)
        self.assertEqual(done.stdout, "")
        found = json.loads(done.stderr)["diagnostics"] if done.stderr else []
        self.messages = [each["message"] for each in found]
        return [(each["severity"], each.get("line")) for each in found]

    def test_a_header_needs_no_profile_or_entry_point(self):
        self.assertEqual(self.check("float twice(float x) { return 2 * x; }", status=0), [])
        self.assertEqual(self.check("", status=0), [])
        self.assertEqual(self.check("\nfloat twice(float x) { return 2 * y; }"), [("error", 2)])

    def test_nothing_is_written(self):
        self.assertEqual(self.check(shader(), "-T", "cs_6_0", "-Fo", "a.spv", "-Fc", "a.txt", status=0), [])
        self.assertEqual(os.listdir(), ["a.hlsl"])

    def test_the_entry_point_is_checked_if_there_and_required_if_named(self):
        self.assertEqual(self.check("void other() {}", "-T", "cs_6_0", status=0), [])
        self.assertEqual(self.check("void other() {}", "-T", "cs_6_0", "-E", "main"), [("error", None)])
        self.assertEqual(self.check("void main() {}", "-T", "cs_6_0"), [("error", 1)])
        self.assertIn("numthreads", self.messages[0])

    def test_checking_goes_on_after_a_missing_include(self):
        text = '#include "gone.hlsli"\nfloat f() { return from_there; }\nvoid g() { float2 v = 0; v.z = 1; }\n'
        self.assertEqual(self.check(text), [("error", 1), ("warning", 2), ("error", 3)])
        self.assertEqual(self.check(text, "-Wno-missing-declaration"), [("error", 1), ("error", 3)])

    def test_a_missing_operand_or_member_is_one_error(self):
        for statement in "float a = v.x + ;", "float a = v.;", "float a = max(v.x, );":
            with self.subTest(statement):
                text = f"float f(float2 v) {{\n{statement}\nreturn a + unknown;\n}}"
                self.assertEqual(self.check(text), [("error", 2), ("error", 3)])
                self.assertIn("'unknown'", self.messages[1])


unittest.main()
