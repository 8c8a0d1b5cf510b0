"""How the program is linked, and what it needs of its process."""

import os
import platform
import resource
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import HLSLC, SANITIZED, Case, shader

IS_RELEASE = os.environ.get("HLSLC_BUILD_TYPE") == "Release" and not SANITIZED


def small_stack():
    resource.setrlimit(resource.RLIMIT_STACK, (512 << 10, 512 << 10))


class Process(Case):
    @unittest.skipUnless(shutil.which("readelf"), "needs readelf")
    def test_program_is_hardened(self):
        headers = self.run_program("readelf", "--file-header", "--segments", "--dynamic", "--wide", HLSLC).stdout
        self.assertRegex(headers, r"Type:\s+DYN")
        self.assertIn("GNU_RELRO", headers)
        self.assertRegex(headers, r"\(FLAGS_1\).* NOW .*PIE")
        self.assertRegex(headers, r"GNU_STACK.* RW ")

    @unittest.skipUnless(IS_RELEASE and platform.machine() == "x86_64", "the depths are those of a release on x86-64")
    def test_documented_depths(self):
        for source in [shader("+".join(["o[1]"] * 2000)),
                       shader("(" * 2000 + "1" + ")" * 2000),
                       shader("1", "void f() " + "{" * 2000 + "}" * 2000),
                       shader("1", "namespace n {" * 2000 + "}" * 2000),
                       shader("SAME(" * 200 + "1" + ")" * 200, "#define SAME(x) x")]:
            self.write("a.hlsl", source)
            self.assertTrue(self.module("a.hlsl"))

    def test_small_stack_changes_nothing(self):
        self.write("jobs.txt", "-T cs_6_0 a.hlsl -Fo a.spv")
        for terms in 1500, 100000:
            self.write("a.hlsl", shader("+".join(["o[1]"] * terms)))
            for arguments in ["-T", "cs_6_0", "a.hlsl", "-Fo", "a.spv"], ["--batch", "jobs.txt"]:
                Path("a.spv").unlink(missing_ok=True)
                done = subprocess.run([HLSLC, *arguments], capture_output=True, text=True, preexec_fn=small_stack)
                if done.returncode == 0:
                    self.assertEqual(Path("a.spv").read_bytes(), self.module("a.hlsl"))
                else:
                    self.assertEqual(done.returncode, 1)
                    self.assertIn("nests too deeply", done.stderr)


unittest.main()
