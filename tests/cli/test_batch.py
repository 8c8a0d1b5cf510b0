"""--batch and --watch."""

import json
import os
import queue
import subprocess
import sys
import threading
import unittest
from pathlib import Path

from harness import HLSLC, ROOT, Case, posix_only, shader


class Batch(Case):
    def setUp(self):
        super().setUp()
        self.write("value.h", "#define VALUE (A * 10 + B)")
        self.write("a.hlsl", shader("VALUE", '#include "value.h"'))
        self.write("b.hlsl", shader())
        self.write("jobs", "# permutations\r\n-T cs_6_0 a.hlsl -D A={0,1,2} -DB={3,4} -Fo a{A}{B}.spv\r\n\r\n"
                           'dxc -spirv -T cs_6_0 b.hlsl -Fo "b 1.spv"')

    def batch(self, *arguments, **options):
        return self.hlslc("--batch", "jobs", "-j", "4", *arguments, **options).stderr

    def test_outputs_are_those_of_single_runs(self):
        self.assertEqual(self.batch(), "7 compiled, 0 up to date, 0 failed\n")
        for a in "012":
            for b in "34":
                self.assertEqual(Path(f"a{a}{b}.spv").read_bytes(), self.module("a.hlsl", f"-DA={a}", f"-DB={b}"))
        self.assertEqual(Path("b 1.spv").read_bytes(), self.module("b.hlsl"))

    def test_only_stale_jobs_run(self):
        self.batch()
        self.assertIn("0 compiled, 7 up to date", self.batch())
        self.write("value.h", "#define VALUE (A * 20 + B)")
        self.assertIn("6 compiled, 1 up to date", self.batch())
        Path("a03.spv").unlink()
        self.write("a13.spv", "damaged")
        self.assertIn("2 compiled, 5 up to date", self.batch())
        self.assertIn("7 compiled", self.batch("-O0"))
        self.assertIn("7 compiled", self.batch())
        self.assertIn("7 compiled", self.batch("--force"))

    def test_outputs_that_turn_out_the_same_are_left_alone(self):
        def written(*arguments):
            before = {path.name: path.stat().st_mtime_ns for path in Path().glob("b.[sj]*")}
            self.write("later", "")
            self.assertIn("1 compiled", self.batch(*arguments))
            return sorted(name for name, time in before.items() if Path(name).stat().st_mtime_ns != time)

        self.write("jobs", "-T cs_6_0 b.hlsl -Fo b.spv --reflect b.json")
        self.batch()
        self.write("b.hlsl", shader(before="void unused() {}"))
        self.assertEqual(written(), [])
        self.assertIn("1 up to date", self.batch())
        self.write("b.hlsl", shader("2"))
        self.assertEqual(written(), ["b.spv"])
        self.assertEqual(written("--force"), ["b.json", "b.spv"])

    def test_a_job_that_reads_standard_input_always_runs(self):
        self.write("jobs", "-T cs_6_0 - -Fo a.spv")
        for value in "12":
            self.assertIn("1 compiled", self.batch(input=shader(value)))

    def test_damaged_state_costs_only_time(self):
        self.batch()
        whole = Path("jobs.state").read_bytes()
        for size in 0, 5, len(whole) // 2, len(whole) - 1:
            Path("jobs.state").write_bytes(whole[:size])
            self.assertRegex(self.batch(), r"^[1-7] compiled, \d up to date, 0 failed")

    def test_one_failure_stops_no_other_job(self):
        self.write("jobs", '-T cs_6_0 a.hlsl -DA={1,missing,3} -DB=0 -Fo a{A}.spv\n"open\n-nonsense\n'
                           "-T cs_6_0 b.hlsl -Fo b.spv")
        report = self.batch(status=1)
        for message in ["jobs:1:1: note: the job failed with A=missing", "jobs:2:1: error: a quote is not closed",
                        "unknown flag '-nonsense'", "3 compiled, 0 up to date, 3 failed"]:
            self.assertIn(message, report)
        self.assertEqual(sorted(path.name for path in Path().glob("*.spv")), ["a1.spv", "a3.spv", "b.spv"])
        self.assertIn("0 compiled, 3 up to date, 3 failed", self.batch(status=1))

    def test_output_folders_are_made(self):
        self.write("jobs", "-T cs_6_0 a.hlsl -D A={0,1} -D B=1 -Fo out/{A}/a.spv --reflect out/json/{A}.json")
        self.batch()
        self.assertEqual(Path("out/1/a.spv").read_bytes(), self.module("a.hlsl", "-DA=1", "-DB=1"))
        self.assertEqual(sorted(path.name for path in Path("out/json").iterdir()), ["0.json", "1.json"])

    def test_an_error_in_a_header_is_reported_once(self):
        self.write("value.h", "#define VALUE 1\nstatic int wrong = missing;")
        self.write("b.hlsl", shader("absent"))
        errors = self.batch(status=1)
        self.assertEqual(errors.count("undeclared identifier 'missing'"), 1)
        self.assertIn("jobs:2:1: note: the same errors stopped 6 jobs in all", errors)
        self.assertIn("undeclared identifier 'absent'", errors)
        self.assertIn("0 compiled, 0 up to date, 7 failed", errors)

    def test_equal_modules_are_validated_once(self):
        self.write("jobs", "-T cs_6_0 a.hlsl -D A={1,2} -D B=0 -D UNUSED={0,1,2} -Fo {A}{UNUSED}.spv\n"
                           "-T cs_6_0 a.hlsl -D A=1 -D B=0 -fvk-use-gl-layout -Fo stricter.spv")
        self.assertEqual(self.hlslc("--batch", "jobs", "-j", "1", "-ftime-report").stderr.count("validate"), 3)

    def test_jobs_may_not_share_an_output(self):
        self.write("jobs", "-T cs_6_0 b.hlsl -D A={0,1} -Fo b.spv")
        self.assertIn("put {A} in the output's name", self.batch(status=1))
        self.write("jobs", "-T cs_6_0 b.hlsl -Fo b.spv\n-T cs_6_0 b.hlsl -O0 -Fo b.spv")
        for _ in range(2):
            self.assertIn("'b.spv' is also written by the job on line", self.batch(status=1))

    def test_appended_arguments_come_last_and_make_no_permutations(self):
        self.write("b.hlsl", shader("list[1]", "static const uint list[] = LIST;"))
        self.write("jobs", "-T ps_6_0 b.hlsl -Fo b.spv")
        self.assertIn("1 compiled", self.batch("--append", "-D", "LIST={4,5}", "-T", "cs_6_0"))
        self.assertEqual(Path("b.spv").read_bytes(), self.module("-", input=shader("5")))

    def test_the_depfile_lists_what_no_job_writes(self):
        self.write("c.hlsl", '#include "made.h"')
        self.write("jobs", "-T cs_6_0 a.hlsl -DA={1,2} -DB=0 -I none -Fo a{A}.spv\n"
                           "-T cs_6_0 c.hlsl -Fo c.spv\n-P b.hlsl -Fi made.h")
        for summary in "4 compiled", "4 up to date":
            self.assertIn(summary, self.batch("--depfile", "jobs.d"))
            target, *inputs = Path("jobs.d").read_text().replace("\\\n", "").splitlines()[0].split()
            self.assertEqual((target, sorted(inputs)), ("jobs.d:", ["a.hlsl", "b.hlsl", "c.hlsl", "jobs", "value.h"]))
            Path("jobs.d").unlink()
        for path in "./value.h", "a1.spv", "jobs":
            self.assertIn("--depfile would overwrite", self.batch("--depfile", path, status=1))
        self.assertIn("cannot write 'none/jobs.d'", self.batch("--depfile=none/jobs.d", status=1))
        self.write("value.h", "#error")
        self.batch("--depfile", "jobs.d", status=1)
        self.assertFalse(Path("jobs.d").exists())

    def test_misuse(self):
        self.assertIn("works only with --batch", self.compute("b.hlsl", "--depfile", "b.d", status=1).stderr)
        self.assertIn("cannot read the job list", self.hlslc("--batch", "none", status=1).stderr)
        self.assertIn("'-j' must be followed", self.hlslc("--batch", "jobs", "-j", "0", status=1).stderr)
        self.write("jobs", "b.hlsl " + " ".join(f"-DX{i}={{0,1}}" for i in range(70)))
        self.assertIn("more than 1000000 jobs", self.batch(status=1))

    def test_progress_bar_on_a_terminal(self):
        self.assertIn("####] 7/7", self.on_terminal("--batch", "jobs"))


class Watch(Case):
    def start(self, *arguments):
        process = subprocess.Popen([HLSLC, "--watch", *arguments], stderr=subprocess.PIPE, text=True)
        self.lines = queue.Queue()
        reader = threading.Thread(target=lambda: [self.lines.put(line) for line in process.stderr])
        reader.start()
        for cleanup in process.stderr.close, reader.join, process.wait, process.kill:
            self.addCleanup(cleanup)

    def save(self, name, text):
        """In one step, as editors do, so that each save is one change."""
        self.write("saving", text)
        Path("saving").replace(name)

    def expect(self, outcome):
        while "watching for changes" not in (line := self.lines.get(timeout=60)):
            pass
        self.assertTrue(line.startswith(outcome), line)

    def follow_edits(self, *arguments):
        self.write("a.hlsl", shader("VALUE", '#include "value.h"'))
        self.write("include/other.h", "")
        self.start(*arguments)
        self.expect("failed")
        for value, outcome in ("1", "done"), ("missing", "failed"), ("2", "done"):
            self.save("include/value.h", f"#define VALUE {value}")
            self.expect(outcome)
        self.assertEqual(Path("a.spv").read_bytes(), self.module("-", input=shader("2")))

    def test_single_job(self):
        self.follow_edits("-T", "cs_6_0", "-I", "include", "a.hlsl", "-Fo", "a.spv")

    def test_job_list(self):
        self.write("jobs", "a.hlsl -Fo a.spv\n")
        self.follow_edits("--batch", "jobs", "-T", "cs_6_0", "-I", "include")
        self.save("jobs", "a.hlsl -Fo a.spv\na.hlsl -Fo b.spv\n")
        self.expect("done")
        self.assertEqual(Path("b.spv").read_bytes(), Path("a.spv").read_bytes())

    def test_a_file_that_was_looked_for_appears(self):
        self.write("a.hlsl", shader("VALUE", '#include "value.h"'))
        self.write("include/value.h", "#define VALUE 1")
        self.start("-T", "cs_6_0", "-I", "include", "a.hlsl", "-Fo", "a.spv")
        self.expect("done")
        self.save("value.h", "#define VALUE 2")
        self.expect("done")
        self.assertEqual(Path("a.spv").read_bytes(), self.module("-", input=shader("2")))

    def test_bad_arguments_end_it(self):
        self.assertIn("unknown flag", self.hlslc("--watch", "-nonsense", status=1, timeout=60).stderr)
        self.assertIn("standard input", self.compute("--watch", "-", status=1, timeout=60).stderr)


@posix_only
class SameAsSingleRuns(Case):
    def check(self, *arguments, **options):
        self.write("project/inner.h", "#pragma once\nstatic const float scale = 2.5;\nstruct Item { float2x3 m; };")
        self.write("project/outer.h", '#include "inner.h"\nStructuredBuffer<Item> items;\n'
                                      "#if A\nfloat get() { return items[0].m[1][0] * scale; }\n"
                                      "#else\nfloat get() { return 1.5; }\n#endif")
        self.write("project/a.hlsl", shader("get() + B", '#include "outer.h"'))
        self.write("project/b.hlsl", shader("get() * scale", '#include "inner.h"\n#include "outer.h"'))
        jobs = [{"directory": "project", "file": file, "args": ["-T", "cs_6_2", f"-DA={a}", f"-DB={b}"]}
                for file in ("a.hlsl", "b.hlsl") for a in "01" for b in "12"]
        return self.run_program(sys.executable, "-B", ROOT / "tools/verify/same_batches.py", HLSLC, "-", *arguments,
                                input="\n".join(map(json.dumps, jobs)), env={**os.environ, "TMPDIR": str(self.folder)},
                                **options)

    def test_through_edits(self):
        report = self.check().stdout
        self.assertRegex(report, r"original: the same, with 0 failures")
        self.assertRegex(report, r"error .*: the same, with [1-8] failures")

    def test_a_difference_is_found(self):
        self.assertIn("files differ", self.check("--reference", f"'{HLSLC}' -Zpr", status=1).stderr)


unittest.main()
