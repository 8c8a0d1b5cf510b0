"""That the program loses no file, and calls no stale one up to date."""

import fcntl
import os
import resource
import select
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import HLSLC, SANITIZED, WINDOWS, Case, posix_only, shader

WARNS = shader("float2(1, 2)")


def temporary_files():
    return [name for name in os.listdir() if name.startswith(".hlslc")]


class Overwrites(Case):
    def test_no_spelling_of_an_input_is_written(self):
        files = {"b.hlsl": shader(before='#include "v.h"'), "v.h": "// kept", "flags.rsp": "-O3"}
        for name, text in files.items():
            self.write(name, text)
        os.mkdir("sub")
        os.symlink("b.hlsl", "link")
        for flag in "-Fo", "-Fh", "-Fe", "-MF", "--reflect":
            for path in "./b.hlsl", "sub/../b.hlsl", self.folder / "b.hlsl", "link", "v.h", "flags.rsp":
                self.assertIn("would overwrite", self.compute("b.hlsl", "@flags.rsp", flag, path, status=1).stderr)
        self.assertIn("would overwrite", self.compute("b.hlsl", "-Emissing", "-Fe", "./v.h", status=1).stderr)
        self.assertEqual({name: Path(name).read_text() for name in files}, files)

    @posix_only
    def test_no_two_outputs_share_a_file(self):
        self.write("a.hlsl", shader())
        os.symlink("s.spv", "link")
        for other in "./s.spv", "link":
            self.assertIn("two outputs", self.compute("a.hlsl", "-Fo", "s.spv", "-Fc", other, status=1).stderr)
        self.assertFalse(Path("s.spv").exists())
        for other in "./s.spv", "link":
            self.write("jobs", f"a.hlsl -Fo s.spv\na.hlsl -O0 -Fo {other}")
            for _ in range(2):
                self.assertIn("also written by", self.compute("--batch", "jobs", status=1).stderr)

    def test_a_job_may_not_write_its_list(self):
        self.write("a.hlsl", shader())
        self.write("jobs", "a.hlsl -Fo ./jobs")
        self.assertIn("would overwrite the job list", self.compute("--batch", "jobs", status=1).stderr)
        self.assertEqual(Path("jobs").read_text(), "a.hlsl -Fo ./jobs")


@posix_only
class Replacing(Case):
    def setUp(self):
        super().setUp()
        self.write("a.hlsl", shader())

    def test_mode_is_kept(self):
        self.write("a.spv", "old")
        for mode in 0o600, 0o775, 0o444:
            os.chmod("a.spv", mode)
            self.compute("a.hlsl", "-Fo", "a.spv")
            self.assertEqual(os.stat("a.spv").st_mode & 0o777, mode)

    def test_dangling_links_are_followed(self):
        os.mkdir("out")
        os.symlink("out/second", "first")
        os.symlink("a.spv", "out/second")
        self.compute("a.hlsl", "-Fo", "first")
        self.assertEqual(Path("out/a.spv").read_bytes(), self.module("a.hlsl"))
        os.symlink("loop", "loop")
        self.assertIn("symbolic links", self.compute("a.hlsl", "-Fo", "loop", status=1).stderr)

    @unittest.skipIf(SANITIZED or not shutil.which("strace"), "needs strace, which sanitizers refuse")
    def test_contents_are_flushed_before_a_plain_rename(self):
        if subprocess.run(["strace", "true"], capture_output=True).returncode:
            self.skipTest("tracing is not allowed")
        for _ in "new", "replaced":
            calls = self.run_program("strace", HLSLC, "-Tcs_6_0", "a.hlsl", "-Fo", "a.spv").stderr
            self.assertRegex(calls, r"(?s)sync_file_range.*rename")
            self.assertNotIn("RENAME_EXCHANGE", calls)

    def test_an_interrupt_leaves_no_temporary_file(self):
        values = ",".join(map(str, range(5000)))
        self.write("jobs", "a.hlsl -DV={%s} -Fo {V}.spv -Fc {V}.txt -Fh {V}.h" % values)
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            with subprocess.Popen([HLSLC, "-Tcs_6_0", "--batch", "jobs", "-j4"],
                                  preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
                while not temporary_files() and process.poll() is None:
                    pass
                process.send_signal(number)
            self.assertEqual((process.returncode, temporary_files()), (-number, []))

    def test_waiting_for_a_pipe_can_be_interrupted(self):
        self.write("a.hlsl", shader("+".join(f"o[{i}]" for i in range(1000))))
        with subprocess.Popen([HLSLC, "-Tcs_6_0", "a.hlsl", "-Fo", "a.spv", "-Fc", "/dev/stdout"],
                              stdout=subprocess.PIPE) as process:
            select.select([process.stdout], [], [])
            process.terminate()
            process.wait(60)
        self.assertEqual(temporary_files(), [])


class Streams(Case):
    def test_no_file_takes_the_place_of_a_closed_stream(self):
        self.write("a.hlsl", WARNS)
        self.write("jobs", "a.hlsl -DV={%s} -Fo {V}.spv" % ",".join(map(str, range(1000))))
        self.run_program("sh", "-c", '"$0" -Tcs_6_0 --batch jobs -j4 2>&-', HLSLC)
        self.assertEqual({path.read_bytes() for path in Path().glob("*.spv")}, {self.module("a.hlsl")})
        self.assertIn("standard output", self.run_program("sh", "-c", '"$0" --version >&-', HLSLC, status=1).stderr)

    def test_non_blocking_streams_are_waited_for(self):
        text = shader("+".join(f"o[{i}]" for i in range(1000)))

        def unblock():
            for stream in 0, 1:
                fcntl.fcntl(stream, fcntl.F_SETFL, os.O_NONBLOCK)

        with subprocess.Popen([HLSLC, "-Tcs_6_0", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
                              preexec_fn=unblock) as process:
            time.sleep(0.2)
            process.stdin.write(text)
            process.stdin.close()
            select.select([process.stdout], [], [])
            time.sleep(0.2)
            self.assertEqual(process.stdout.read(), self.compute("-", input=text).stdout)
        self.assertEqual(process.returncode, 0)


class Staleness(Case):
    def batch(self, **options):
        return self.compute("--batch", "jobs", "-j4", **options).stderr

    def check(self, value):
        self.assertIn("1 compiled", self.batch())
        self.assertEqual(Path("a.spv").read_bytes(), self.module("-", input=shader(value)))
        self.assertIn("0 compiled", self.batch())

    def test_a_tested_file_comes_and_goes(self):
        self.write("a.hlsl", shader("V", '#if __has_include("x.h")\n#define V 1\n#else\n#define V 2\n#endif'))
        self.write("jobs", "a.hlsl -Fo a.spv")
        self.check("2")
        self.write("x.h", "")
        self.check("1")
        self.assertIn("x.h", self.hlslc("-M", "a.hlsl").stdout)
        os.remove("x.h")
        self.check("2")

    def test_a_file_hides_an_include(self):
        self.write("a.hlsl", shader("V", '#include "v.h"'))
        self.write("jobs", "a.hlsl -I near -I far -Fo a.spv")
        for value, folder in enumerate(["far", "near", "."]):
            self.write(f"{folder}/v.h", f"#define V {value}")
            self.check(value)

    def test_a_job_reads_what_another_writes(self):
        lines = ["-P v.hlsl -Fi ./first.h", "-P middle.hlsl -Fi second.h", "a.hlsl -Fo a.spv"]
        self.write("middle.hlsl", '#include "first.h"')
        self.write("a.hlsl", shader("V", '#include "second.h"'))
        for value in range(4):
            self.write("jobs", "\n".join(lines if value % 2 else reversed(lines)))
            self.write("v.hlsl", f"static const uint V = {value};")
            self.assertEqual(self.batch(), "3 compiled, 0 up to date, 0 failed\n")
            self.assertEqual(Path("a.spv").read_bytes(), self.module("-", input=shader(value)))
            self.assertIn("0 compiled", self.batch())

    def test_a_circle_of_jobs_fails(self):
        self.write("a.h", "")
        self.write("jobs", "-P a.h -Fi b.h\n-P b.h -Fi a.h")
        self.assertIn("in a circle", self.batch(status=1))


class Lists(Case):
    def setUp(self):
        super().setUp()
        self.write("a.hlsl", shader())

    def test_every_kind_of_line_end(self):
        for end in "\n", "\r\n", "\r":
            self.write("flags", end.join(["-T", "# comment", "cs_6_0"]))
            self.write("jobs", end.join(["# comment", "@flags a.hlsl -Fo a.spv", "@flags a.hlsl -Fo b.spv", '"']))
            self.assertRegex(self.hlslc("--batch", "jobs", status=1).stderr, r"^jobs:4:1: .*\n2 compiled")

    def test_a_zero_character_hides_no_job(self):
        self.write("jobs", "# comment\0\na.hlsl -Fo a.spv")
        self.assertIn("cannot read the job list", self.compute("--batch", "jobs", status=1).stderr)

    @unittest.skipIf(SANITIZED, "sanitizers reserve more addresses than any limit allows")
    @posix_only
    def test_a_long_list_of_values_fits_in_memory(self):
        self.write("jobs", "--version -DV={%s}" % ",".join(map(str, range(10000))))
        done = self.hlslc("--batch", "jobs", "-j1",
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20)))
        self.assertIn("10000 compiled", done.stderr)

    def test_a_path_that_a_rule_cannot_hold_is_refused(self):
        for character in ";" if WINDOWS else ";|":
            self.write(f"b{character}.h", "")
            self.write("b.hlsl", f'#include "b{character}.h"')
            for arguments in ["b.hlsl"], ["a.hlsl", "-MT", f"a{character}b"]:
                self.assertIn(f"cannot hold the '{character}'", self.hlslc("-M", *arguments, status=1).stderr)


unittest.main()
