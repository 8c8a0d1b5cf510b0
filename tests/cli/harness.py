"""What the command-line tests share. Run one by hand with: HLSLC_BUILD=build python3 tests/cli/test_NAME.py"""

import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHADERS = ROOT / "tests/cli/shaders"
BUILD = Path(os.environ.get("HLSLC_BUILD", ROOT / "build")).resolve()
HLSLC = Path(os.environ.get("HLSLC", BUILD / "hlslc")).resolve()
WINDOWS = os.environ.get("HLSLC_SYSTEM") == "Windows"  # The program is run by Wine.
posix_only = unittest.skipIf(WINDOWS, "tests what only POSIX has")
SANITIZED = bool(os.environ.get("HLSLC_SANITIZE"))

# A sanitizer's report must not pass for a refusal.
for sanitizer in "ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS":
    os.environ[sanitizer] = "exitcode=99"
for variable in "NO_COLOR", "MAKEFLAGS", "DESTDIR":
    os.environ.pop(variable, None)


def shader(value="1", before=""):
    return f"{before}\nRWStructuredBuffer<uint> o;\n[numthreads(1, 1, 1)] void main() {{ o[0] = {value}; }}\n"


class Case(unittest.TestCase):
    """Each test runs in an empty folder of its own, outside the checkout."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)

    def write(self, name, text):
        """Also makes sure that the file is newer than anything written before, on a coarse clock too."""
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        earliest = time.time_ns()
        path.write_text(text, encoding="utf-8")
        while path.stat().st_mtime_ns <= earliest:
            time.sleep(0.002)
            path.touch()

    def run_program(self, *command, status=0, **options):
        done = subprocess.run([str(word) for word in command], capture_output=True, encoding="utf-8",
                              errors="surrogateescape", **options)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}{done.stderr}")
        return done

    def hlslc(self, *arguments, **options):
        return self.run_program(HLSLC, *arguments, **options)

    def compute(self, *arguments, **options):
        return self.hlslc("-T", "cs_6_0", *arguments, **options)

    def module(self, *arguments, **options):
        self.compute(*arguments, "-Fo", "expected.spv", **options)
        return Path("expected.spv").read_bytes()

    def run_c(self, text, *flags):
        """Builds the text as C and as C++, and runs it."""
        self.write("host.c", text)
        for compiler in ["c++", "-x", "c++"], ["cc", "-std=c11", "-pedantic"]:
            self.run_program(*compiler, "-Wall", "-Wextra", "-Werror", *flags, "host.c", "-o", "host")
        return self.run_program("./host")

    def install(self):
        """Returns the prefix, which has been moved since the install, and an environment that finds it."""
        self.run_program("cmake", "--install", BUILD, "--prefix", self.folder / "staging")
        prefix = Path("staging").rename(self.folder / "prefix")
        libraries = next(prefix.rglob("libhlslc.a")).parent
        return prefix, {**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}", "CMAKE_PREFIX_PATH": str(prefix),
                        "PKG_CONFIG_PATH": f"{libraries}/pkgconfig", "LD_LIBRARY_PATH": str(libraries)}

    def on_terminal(self, *arguments, **environment):
        """Returns what the program writes to a terminal."""
        ours, theirs = os.openpty()
        with subprocess.Popen([HLSLC, *arguments], stderr=theirs, env={**os.environ, "TERM": "xterm", **environment}):
            os.close(theirs)
            text = b""
            try:
                while piece := os.read(ours, 4096):
                    text += piece
            except OSError:
                pass  # The other end has closed.
        os.close(ours)
        return text.decode()
