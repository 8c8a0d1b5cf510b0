"""A build with HLSLC_SPIRV_TOOLS off. Debian's spirv-val checks what it writes."""

import unittest
from pathlib import Path

from harness import BUILD, HLSLC, Case, shader

NEEDS_LEGALIZING = shader("pass(o)[1]", "RWStructuredBuffer<uint> pass(RWStructuredBuffer<uint> b) { return b; }")


class WithoutTools(Case):
    def test_what_needs_the_tools_says_so(self):
        self.write("a.hlsl", shader())
        for arguments in [], ["-Fc", "a.txt", "-Fo", "a.spv"], ["-Oconfig=-O", "-Fo", "a.spv"]:
            self.assertIn("built without SPIRV-Tools", self.compute("a.hlsl", *arguments, status=1).stderr)
        self.assertFalse(Path("a.spv").exists())
        self.assertIn("does not validate", self.hlslc("--version").stdout)

    def test_own_passes_legalize(self):
        self.write("a.hlsl", NEEDS_LEGALIZING)
        self.assertIn("spirv-opt ran: no", self.compute("a.hlsl", "-O0", "-Fo", "a.spv", "-ftime-report").stderr)
        self.run_program("spirv-val", "--target-env", "vulkan1.0", "a.spv")

    def test_it_is_small_and_pure_c(self):
        for path in HLSLC, BUILD / "libhlslc.so":
            self.run_program("strip", "--strip-unneeded", "-o", "stripped", path)
            self.assertLess(Path("stripped").stat().st_size, 1_500_000)
            self.assertNotRegex(self.run_program("nm", path).stdout, r" (_Z|__cxa_throw|spv[A-Z])")
        self.assertNotIn("c++", self.run_program("readelf", "--dynamic", HLSLC).stdout)


unittest.main()
