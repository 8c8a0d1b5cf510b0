"""The program under the name dxc, where a command without -spirv is meant for Direct3D."""

import os
import shutil
import unittest
from pathlib import Path

from harness import BUILD, WINDOWS, Case, posix_only, shader

SUFFIX = ".exe" if WINDOWS else ""
PROGRAM = BUILD / f"hlslc{SUFFIX}"
PRETEND = BUILD / f"tests/dxc/both/dxc-real{SUFFIX}"
REAL = f"my bin/dxc-real{SUFFIX}"
JOB = ["-T", "cs_6_0", "a.hlsl", "-Fo", "a.out"]
needs_pretend = unittest.skipUnless(PRETEND.exists(), "the stand-in's tests are not built")


class AsDxc(Case):
    def setUp(self):
        super().setUp()
        self.write("a.hlsl", shader())
        os.mkdir("my bin")
        (shutil.copy if WINDOWS else os.symlink)(PROGRAM, f"my bin/dxc{SUFFIX}")

    def dxc(self, *arguments, **options):
        return self.run_program(*["wine"] * WINDOWS, f"my bin/dxc{SUFFIX}", *arguments, **{"input": "", **options})

    def check_refused(self):
        self.assertRegex(self.dxc(*JOB, status=1).stderr, r"(?s)without -spirv, dxc makes DXIL.*'dxc-real")
        self.assertFalse(Path("a.out").exists())

    def test_alone_it_refuses(self):
        self.check_refused()
        self.dxc(*JOB, "-I", "/spirv", status=1)
        self.assertIn("o[0]", self.dxc("-P", "-", input=shader()).stdout)
        self.assertIn("hlslc", self.dxc("--version").stdout)

    def test_hlslc_in_the_place_of_the_real_one_refuses(self):
        shutil.copy(PROGRAM, REAL)
        self.check_refused()

    def test_a_real_one_that_cannot_run_is_named(self):
        os.mkdir(REAL)
        self.assertIn("cannot run 'dxc-real", self.dxc(*JOB, status=1).stderr)

    @needs_pretend
    def test_the_real_one_gets_all_that_lacks_spirv(self):
        shutil.copy(PRETEND, REAL)
        done = self.dxc("-Fre", "a b", '-DX="\\"', "", input="text", status=5)
        self.assertEqual(done.stdout, '[-Fre][a b][-DX="\\"][]text')
        self.dxc("-P", "a.hlsl", status=5)
        self.write("flags", "/spirv")
        self.dxc(*JOB, "@flags")
        self.assertEqual(Path("a.out").read_bytes(), self.module("a.hlsl"))

    @posix_only
    @needs_pretend
    def test_found_on_the_path(self):
        shutil.copy(PRETEND, REAL)
        self.run_program("dxc", *JOB, input="", status=5, env={**os.environ, "PATH": str(self.folder / "my bin")})

    def test_jobs_for_dxc_need_spirv(self):
        self.write("jobs", "dxc a.hlsl -Fo 1\nDXC.exe -spirv a.hlsl -Fo 2\nhlslc a.hlsl -Fo 3\na.hlsl -Fo 4")
        for run, written in (self.dxc, "23"), (self.hlslc, "234"):
            self.assertIn("DXIL", run("--batch", "jobs", "-Tcs_6_0", status=1).stderr)
            self.assertEqual("".join(name for name in "1234" if Path(name).exists()), written)


unittest.main()
