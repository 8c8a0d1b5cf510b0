"""What users expect on Windows. Wine shows this machine's files on drive Z."""

import os
import subprocess
import unittest
import zipfile
from pathlib import Path

from harness import BUILD, HLSLC, ROOT, Case, shader

CONSUMER = """cmake_minimum_required(VERSION 3.21)
project(game C)
find_package(hlslc REQUIRED)
foreach(kind library shared)
    add_executable(${kind} game.c)
    target_link_libraries(${kind} PRIVATE hlslc::${kind})
endforeach()
"""

GAME = """#include <hlslc.h>
int main(int count, const char **arguments)
{
    hlslc_request request = {sizeof request, arguments + 1, count - 1};
    return hlslc_result_status(hlslc_compile(&request));
}
"""


class Windows(Case):
    def setUp(self):
        super().setUp()
        self.drive = "Z:" + str(self.folder).replace("/", "\\")
        self.write("plain.hlsl", shader("7"))
        self.expected = self.module("plain.hlsl")

    def test_drives_and_backslashes(self):
        self.write("in/a.hlsl", shader("V", f'#include "..\\first.h"\n#include <sub\\second.h>\n'
                                            f'#include "{self.drive}\\third.h"'))
        for name in "first.h", "my include/sub/second.h", "third.h":
            self.write(name, "#define V 7")
        self.hlslc("/T", "cs_6_0", f"{self.drive}\\in\\a.hlsl", "/I", f"{self.drive}\\my include\\",
                   f"/Fo{self.drive}\\a.spv", "-MF", "in\\a.d")
        self.assertEqual(Path("a.spv").read_bytes(), self.expected)
        rule = Path("in/a.d").read_text()
        self.assertTrue(rule.startswith(f"{self.drive}\\a.spv: {self.drive}\\in\\a.hlsl \\\n"), rule)
        self.assertIn(f" Z:{self.folder}/my\\ include/sub/second.h ", rule)

        self.write("jobs", f'C:\\tools\\hlslc.exe {self.drive}\\in\\a.hlsl -I "{self.drive}\\my include" /Fo in\\b.spv')
        for summary in "1 compiled", "1 up to date":
            self.assertIn(summary, self.compute("--batch", f"{self.drive}\\jobs").stderr)
        self.assertEqual(Path("in/b.spv").read_bytes(), self.expected)

    def test_unicode(self):
        name = "\u0448\u5f71\U0001f600"
        self.write(f"{name}/{name}.h", "#define V 7")
        self.write(f"{name}.hlsl", shader("V", f'#include "{name}.h"'))
        self.compute(f"{name}.hlsl", "-I", name, "-Fo", f"{name}.spv")
        self.assertEqual(Path(f"{name}.spv").read_bytes(), self.expected)
        self.assertIn(f"'{name}.h' file not found", self.compute(f"{name}.hlsl", status=1).stderr)
        self.assertIn("\u0448.hlsl", self.on_terminal("-Tcs_6_0", "\u0448.hlsl"))

    def test_long_paths(self):
        folder = "/".join(["long" * 20] * 4)
        self.write(f"{folder}/a.hlsl", shader("7"))
        self.compute(f"{folder}/a.hlsl", "-Fo", f"{folder}/a.spv")
        self.assertEqual(Path(f"{folder}/a.spv").read_bytes(), self.expected)

    def test_streams_are_binary(self):
        self.assertIn(b"\n", self.expected)
        written = subprocess.check_output([HLSLC, "-Tcs_6_0", "-", "-Fo", "-"], input=shader("7").encode("utf-16"))
        self.assertEqual(written, self.expected)

    def test_the_null_device(self):
        before = os.listdir()
        self.compute("plain.hlsl", "-Fo", "NUL", "-Fc", "nul")
        self.assertEqual(os.listdir(), before)

    def test_an_output_is_replaced_in_any_letter_case(self):
        self.write("a.spv", "old")
        self.compute("plain.hlsl", "-Fo", "A.SPV")
        self.assertEqual([path.read_bytes() for path in Path().glob("[aA].*")], [self.expected])
        self.assertIn("would overwrite", self.compute("plain.hlsl", "-Fo", "PLAIN.hlsl", status=1).stderr)
        self.assertIn("two outputs", self.compute("plain.hlsl", "-Fo", "b", "-Fc", "B", status=1).stderr)

    def test_archive(self):
        self.run_program("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        with zipfile.ZipFile(next(self.folder.glob("*.zip"))) as archive:
            archive.extractall()
        prefix = next(self.folder.glob("hlslc-*/bin")).parent
        self.assertIn("SPIRV-Tools", self.run_program("wine", prefix / "bin/hlslc.exe", "--version").stdout)
        for name in "bin/hlslc.dll", "lib/hlslc/dxcompiler.dll", "lib/libhlslc.a", "include/hlslc.h":
            self.assertTrue((prefix / name).exists(), name)
        self.assertRegex((prefix / "share/doc/hlslc/THIRD-PARTY-NOTICES.txt").read_text(),
                         "(?s)SPIRV-Tools.*MinGW.*TERMS AND CONDITIONS")
        self.check_libraries(prefix)

    def check_libraries(self, prefix):
        for name in "cmake/hlslc/hlslcTargets.cmake", "pkgconfig/hlslc.pc":
            self.assertRegex((prefix / "lib" / name).read_text(), r"}(/lib)?/hlslc/libSPIRV-Tools\.a")
        self.write("game/CMakeLists.txt", CONSUMER)
        self.write("game/game.c", GAME)
        self.run_program("cmake", "-S", "game", "-B", "out", "--toolchain", ROOT / "cmake/cross/windows.cmake",
                         f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_EXE_LINKER_FLAGS=-static")
        self.run_program("cmake", "--build", "out")
        for kind in "library", "shared":
            self.run_program("wine", f"out/{kind}.exe", "-Tcs_6_0", "plain.hlsl",
                             env={**os.environ, "WINEPATH": str(prefix / "bin")})


unittest.main()
