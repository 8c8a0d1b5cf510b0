"""Where the program reads from and writes to, and what it does when that fails."""

import json
import os
import re
import resource
import subprocess
import unittest
from pathlib import Path

from harness import HLSLC, ROOT, SANITIZED, SHADERS, WINDOWS, Case, posix_only, shader


class Outputs(Case):
    def setUp(self):
        super().setUp()
        self.write("a.hlsl", shader())

    def test_listing_is_printed_unless_an_output_is_named(self):
        listing = self.compute("a.hlsl").stdout
        self.assertIn("OpEntryPoint GLCompute", listing)
        self.assertEqual(self.compute("a.hlsl", "-Fc", "a.txt", "-Fo", "a.spv").stdout, "")
        self.assertEqual(Path("a.txt").read_text(), listing)

    def test_c_array_holds_the_module(self):
        self.compute("a.hlsl", "-Zi", "-Fh", "a.h", "-Fo", "a.spv")
        self.compute("a.hlsl", "-Fh", "b.h", "-Vn", "named")
        done = self.run_c('#include "a.h"\n#include "b.h"\n#include <stdio.h>\n'
                          "int main(void) { fwrite(g_main, 1, sizeof g_main, fopen(\"copy\", \"wb\"));"
                          ' printf("%d", (int)((size_t)named % 4)); }\n')
        self.assertEqual(Path("copy").read_bytes(), Path("a.spv").read_bytes())
        self.assertEqual(done.stdout, "0")

    def test_other_ways_in_give_the_same_bytes(self):
        self.write("my shaders/b.hlsl", shader("VALUE"))
        self.write("inner.rsp", '\ufeff# the value\r\n-D "VALUE=(2 - 1)"\r\n')
        Path("outer.rsp").write_text('@inner.rsp "my shaders/b.hlsl"', encoding="utf-16")
        expected = self.module("a.hlsl")
        self.assertEqual(self.module("@outer.rsp"), expected)
        self.assertEqual(self.module("-", input=shader()), expected)
        self.assertEqual(self.module(self.folder / "a.hlsl"), expected)
        os.symlink(HLSLC, "dxc")
        self.run_program("./dxc", "-spirv", "/T", "cs_6_0", "a.hlsl", "/Fo", "linked.spv")
        self.assertEqual(Path("linked.spv").read_bytes(), expected)

    def test_bad_inputs_are_named(self):
        self.write("loop.rsp", "@loop.rsp")
        for argument, message in [("@loop.rsp", "names? itself"), ("@none.rsp", "'none.rsp': No such file"),
                                  ("none.hlsl", "'none.hlsl': No such file"), (".", "Is a directory")]:
            self.assertRegex(self.compute(argument, status=1).stderr, message)

    def test_preprocessing(self):
        self.write("b.hlsl", "int x = VALUE;")
        self.hlslc("-P", "b.hlsl", "-DVALUE=42")
        self.assertIn("x = 42", Path("b.i").read_text())
        self.assertIn("x = 43", self.hlslc("-P", "-", "-DVALUE=43", input="x = VALUE").stdout)

    def test_failure_leaves_old_files_alone(self):
        self.write("a.spv", "old")
        self.write("bad.hlsl", shader("missing"))
        self.assertRegex(self.compute("bad.hlsl", "-Fo", "a.spv", "-MD", status=1).stderr, r"^bad.hlsl:3:\d+: error: ")
        self.assertIn("'none/a.h'", self.compute("a.hlsl", "-Fo", "a.spv", "-Fh", "none/a.h", status=1).stderr)
        self.assertIn("No space", self.compute("a.hlsl", "-Fo", "a.spv", "-Fc", "/dev/full", status=1).stderr)
        if not WINDOWS:
            done = self.compute("a.hlsl", "-Fo", "a.spv", status=1,
                                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64)))
            self.assertIn("cannot write 'a.spv'", done.stderr)
        self.assertEqual(Path("a.spv").read_text(), "old")
        self.assertEqual(sorted(os.listdir()), ["a.hlsl", "a.spv", "bad.hlsl"])

    def test_full_standard_output_fails(self):
        done = self.run_program("sh", "-c", '"$0" -T cs_6_0 a.hlsl >/dev/full', HLSLC, status=1)
        self.assertIn("cannot write to standard output", done.stderr)

    @posix_only
    def test_streams_and_links_are_written_through(self):
        expected = self.module("a.hlsl")
        self.assertEqual(subprocess.check_output([HLSLC, "-Tcs_6_0", "a.hlsl", "-Fo", "/dev/stdout"]), expected)
        self.run_program("sh", "-c", 'printf x >log; "$0" -T cs_6_0 a.hlsl -Fo /dev/stdout >>log', HLSLC)
        self.assertEqual(Path("log").read_bytes(), b"x" + expected)
        os.symlink("log", "link")
        self.compute("a.hlsl", "-Fo", "link")
        self.assertEqual(Path("log").read_bytes(), expected)

    def test_diagnostics_go_where_asked(self):
        self.write("bad.hlsl", shader("missing"))
        self.assertEqual(self.compute("bad.hlsl", "-Fe", "log", status=1).stderr, "")
        self.assertIn("bad.hlsl:3:", Path("log").read_text())
        self.assertIn("bad.hlsl(3,", self.compute("bad.hlsl", "-fdiagnostics-format=msvc", status=1).stderr)
        for argument, message in ("bad.hlsl", "missing"), ("-nonsense", "unknown flag"):
            report = json.loads(self.compute(argument, "-fdiagnostics-format=json", status=1).stderr)
            self.assertIn(message, report["diagnostics"][0]["message"])

    def test_colour_is_for_terminals(self):
        self.write("bad.hlsl", shader("missing"))
        self.assertIn("\x1b[1;31merror", self.on_terminal("-Tcs_6_0", "bad.hlsl"))
        self.assertNotRegex(self.on_terminal("-Tcs_6_0", "bad.hlsl", NO_COLOR="1"), "\x1b\\[[0-9;]*m")
        self.assertNotIn("\x1b", self.compute("bad.hlsl", status=1).stderr)

    def test_reports(self):
        self.write("outer.h", '#include "inner.h"')
        self.write("inner.h", "")
        self.write("b.hlsl", shader(before='#include "outer.h"'))
        done = self.compute("b.hlsl", "-H", "-ftime-report", "-Fo", "b.spv")
        self.assertEqual(re.findall(r"(\w+\.h)\], stack top \[(\d)", done.stdout), [("outer.h", "0"), ("inner.h", "1")])
        self.assertRegex(done.stderr, r"(?s)parse +\d+\.\d+ ms.*total.*spirv-opt ran: no")
        self.assertIn("spirv-opt ran: yes", self.compute("b.hlsl", "-Oconfig=-O", "-ftime-report").stderr)
        self.assertRegex(self.hlslc("--version").stdout, r"^hlslc \d+\.\d+\.\d+ ")

    def test_every_flag_in_the_help_is_in_the_docs(self):
        page = (ROOT / "docs/command-line.md").read_text()
        flags = re.findall(r"^  (--?[\w-]+?)(?:NAME)?(?=[ =]|$)", self.hlslc("--help").stdout, re.MULTILINE)
        self.assertGreater(len(flags), 60)
        self.assertEqual([flag for flag in flags if f"`{flag}" not in page], [])

    @unittest.skipIf(SANITIZED, "sanitizers reserve more addresses than any limit allows")
    @posix_only
    def test_running_out_of_memory_is_an_error(self):
        """Raises the limit from the least that the program starts under, so each stage runs out in turn."""
        def run_within(kibibytes, *arguments):
            return subprocess.run(["sh", "-c", f'ulimit -v {kibibytes}; exec "$0" "$@"', HLSLC, *arguments],
                                  capture_output=True, text=True)

        limit = next(limit for limit in range(2048, 1 << 18, 256) if not run_within(limit, "--version").returncode)
        self.write("big.hlsl", shader(" + ".join(f"o[{i}]" for i in range(200)),
                                      "".join(f"uint f{i}(uint x) {{ return x * {i}; }}\n" for i in range(3000))))
        failures = 0
        for arguments in ["big.hlsl"], [SHADERS / "resources.hlsl", "-Oconfig=-O"]:
            for extra in range(0, 1 << 18, 64):
                done = run_within(limit + extra, "-Tcs_6_0", *arguments)
                if done.returncode == 0:
                    break
                self.assertEqual((done.returncode, "memory" in done.stderr), (1, True), done.stderr)
                failures += 1
        self.assertGreater(failures, 0)


class Dependencies(Case):
    def test_make_and_ninja_read_awkward_names(self):
        names = ["my folder/a b.h", "cost$.h", "sharp#.h", "caf\u00e9.h"]
        for name in names:
            self.write(name, "")
        self.write("a.hlsl", shader(before="".join(f'#include "{name}"\n' for name in names)))
        command = f"'{HLSLC}' -T cs_6_0 a.hlsl -Fo a.spv -MF a.d"
        self.write("Makefile", f"a.spv:\n\t{command}\n-include a.d\n")
        self.write("build.ninja", f"rule hlslc\n  command = {command}\n  depfile = a.d\nbuild a.spv: hlslc\n")
        for tool in "make", "ninja":
            for name in names:
                self.write(name, "// changed")
                self.assertIn("-T cs_6_0", self.run_program(tool).stdout, name)
                self.assertNotIn("-T cs_6_0", self.run_program(tool).stdout, name)

    def test_rule(self):
        self.write("b.h", "")
        self.write("a.hlsl", '#include "b.h"\n#include "b.h"\nnot even HLSL')
        self.assertEqual(self.hlslc("-M", "a.hlsl").stdout, "a.hlsl: a.hlsl \\\n b.h\n")
        self.assertEqual(self.hlslc("-M", "-MP", "-MT", "x", "a.hlsl").stdout, "x: a.hlsl \\\n b.h\nb.h:\n")

    @posix_only
    def test_line_break_in_a_name_is_refused(self):
        self.write("a\nb.hlsl", shader())
        self.assertIn("line break", self.hlslc("-M", "a\nb.hlsl", status=1).stderr)


unittest.main()
