"""hlslc_add_shaders(), with each of CMake's usual generators."""

import re
import shutil
import unittest
from pathlib import Path

from harness import HLSLC, ROOT, Case, posix_only, shader

SOURCE, OUT = Path("mon projet é"), Path("sortie été")
PROJECT = """cmake_minimum_required(VERSION 3.21)
project(game {languages})
add_executable(hlslc::hlslc IMPORTED)
set_target_properties(hlslc::hlslc PROPERTIES IMPORTED_LOCATION "{program}")
include("{root}/cmake/hlslcAddShaders.cmake")
{calls}
"""
TWO_SOURCES = 'hlslc_add_shaders(shaders SOURCES "à voir/a.hlsl" b.hlsl PROFILE cs_6_0 PERMUTATIONS N=1,2 {})'
OF_A, OF_B = ["a.N_1.spv", "a.N_2.spv"], ["b.N_1.spv", "b.N_2.spv"]

SHARING = """#include "light.N_1.host.h"
#include "light.N_2.host.h"
#include "light.other.N_1.host.h"
#include "paint.host.h"
#include <stdio.h>
static light_N_1_Light light;
static light_N_1_points_element point;
int main(void)
{
    light.colour.rgb[1] = 7;
    struct light_N_2_Light second = light;
    light_other_N_1_lights_element third = second;
    paint_Colour colour = third.colour;
    light_N_2_points_element *same = &point;
    printf("%g %d %d %d", colour.rgb[1], (int)sizeof *same, (int)sizeof(light_N_1_Taps), (int)sizeof(light_N_2_Taps));
}
"""


class Tests:
    generator = ""

    def setUp(self):
        super().setUp()
        self.program = Path(shutil.copy(HLSLC, self.folder))
        self.write(SOURCE / "à voir/valeur é.h", "#define VALUE 1")
        self.write(SOURCE / "à voir/a.hlsl", shader("VALUE + N", '#include "valeur é.h"'))
        self.write(SOURCE / "b.hlsl", shader("N * 100"))

    def configure(self, calls, languages="NONE"):
        self.write(SOURCE / "CMakeLists.txt",
                   PROJECT.format(languages=languages, program=self.program, root=ROOT, calls=calls))
        self.run_program("cmake", "-S", SOURCE, "-B", OUT, "-G", self.generator, "-DCMAKE_BUILD_TYPE=Debug")

    def times(self):
        return {path: path.stat().st_mtime_ns for pattern in ("*.spv", "*.o") for path in OUT.rglob(pattern)}

    def build(self, *arguments, config="Debug", status=0):
        """Returns the names of the modules and object files that were written."""
        before = self.times()
        self.write("later", "")
        done = self.run_program("cmake", "--build", OUT, "--config", config, *arguments, status=status)
        self.printed = done.stdout + done.stderr
        self.compiled = sum(map(int, re.findall(r"(\d+) compiled,", self.printed)))
        return sorted(path.name for path, time in self.times().items() if time != before.get(path))

    def check_build(self, expected, **options):
        self.assertEqual(self.build(**options), expected)
        self.assertEqual(self.compiled, len([name for name in expected if name.endswith(".spv")]))
        self.assertEqual((self.build(**options), self.compiled), ([], 0))
        if "Ninja" in self.generator:
            self.assertIn("no work to do", self.printed)

    def check_value(self, name, value):
        self.assertEqual((OUT / name).read_bytes(), self.module("-", input=shader(value)))

    def test_a_call_is_one_batch(self):
        self.configure(TWO_SOURCES.format(""))
        self.check_build(OF_A + OF_B)
        self.check_value("shaders/a.N_2.spv", 3)
        self.build("--clean-first")
        self.assertIn("4 compiled, 0 up to date", self.printed)

    def test_an_edit_rebuilds_only_what_reads_it(self):
        for name in "ab":
            self.write(SOURCE / f"{name}.c", f'#include "{name}.N_1.spv.h"')
        self.configure("add_library(shaders OBJECT a.c b.c)\n" + TWO_SOURCES.format("EMBED"), "C")
        self.build()
        self.write(SOURCE / "à voir/valeur é.h", "#define VALUE 5")
        self.check_build([*OF_A, "a.c.o"])
        self.write(SOURCE / "b.hlsl", shader("N * 200"))
        self.check_build([*OF_B, "b.c.o"])
        self.check_value("shaders/a.N_1.spv", 6)

    def test_an_edit_that_changes_no_module_ends_there(self):
        self.write(SOURCE / "a.c", '#include "a.N_1.spv.h"')
        self.configure("add_library(shaders OBJECT a.c)\n" + TWO_SOURCES.format("EMBED"), "C")
        self.build()
        self.write(SOURCE / "à voir/valeur é.h", "#define VALUE 1 // as before")
        self.assertEqual((self.build(), self.compiled), ([], 2))
        self.check_build([])

    def test_deleted_outputs_return(self):
        self.configure(TWO_SOURCES.format("REFLECT"))
        self.build()
        (OUT / "shaders/b.N_2.spv").unlink()
        self.check_build(["b.N_2.spv"])
        (OUT / "shaders/a.N_1.json").unlink()
        self.build()
        self.assertTrue((OUT / "shaders/a.N_1.json").exists())
        shutil.rmtree(OUT / "shaders")
        self.check_build(OF_A + OF_B)

    def test_changes_of_the_call_and_of_the_compiler(self):
        self.configure(TWO_SOURCES.format(""))
        self.build()
        self.configure(TWO_SOURCES.replace("N=1,2", "N=1,2,3").format(""))
        self.check_build(["a.N_3.spv", "b.N_3.spv"])
        self.configure(TWO_SOURCES.format("OPTIONS -Zi"))
        self.check_build(OF_A + OF_B)
        self.write("later", "")
        self.program.touch()
        self.check_build(OF_A + OF_B)

    def test_a_failure_lasts_until_it_is_mended(self):
        self.configure(TWO_SOURCES.format(""))
        self.build()
        self.write(SOURCE / "à voir/valeur é.h", "#define VALUE missing")
        for _ in range(2):
            self.assertEqual(self.build(status=self.failure), [])
            self.assertIn("undeclared identifier 'missing'", self.printed)
            self.assertIn("the job failed with N=1", self.printed)
        self.write(SOURCE / "à voir/valeur é.h", "#define VALUE 8")
        self.check_build(OF_A)

    def test_a_flag_that_fails_some_modules_is_taken_back(self):
        self.write(SOURCE / "b.hlsl", shader("N", "#ifdef BREAK\n#error broken\n#endif"))
        self.configure(TWO_SOURCES.format(""))
        self.build()
        self.configure(TWO_SOURCES.format("DEFINES BREAK OPTIONS -Zi"))
        self.assertEqual(self.build(status=self.failure), OF_A)
        self.configure(TWO_SOURCES.format(""))
        self.build()
        self.check_value("shaders/a.N_1.spv", 2)

    def test_a_header_is_removed(self):
        self.configure(TWO_SOURCES.format(""))
        self.build()
        (SOURCE / "à voir/valeur é.h").unlink()
        self.build(status=self.failure)
        self.write(SOURCE / "à voir/a.hlsl", shader("N + 40"))
        self.check_build(OF_A)

    def test_a_header_is_added(self):
        self.configure(TWO_SOURCES.format(""))
        self.build()
        self.write(SOURCE / "b.hlsl", shader("NEW", '#include "new.h"'))
        self.write(SOURCE / "new.h", "#define NEW 1")
        self.check_build(OF_B)
        self.write(SOURCE / "new.h", "#define NEW 2")
        self.check_build(OF_B)

    def test_the_files_are_sources_of_another_target(self):
        self.write(SOURCE / "b.c", f'#include "{self.folder / OUT}/shaders/b.N_1.spv.h"')
        self.configure(TWO_SOURCES.format("EMBED OUTPUT_VARIABLE files") + "\nadd_library(user b.c ${files})", "C")
        self.assertIn("b.c.o", self.build("--target", "user"))

    def test_flags_arrive_as_they_are_written(self):
        self.write(SOURCE / "more/extra.h", "static const uint list[] = LIST, other[] = OTHER;")
        self.write(SOURCE / "b.hlsl", shader("list[1] + other[0] + PICK + N + X + Y", "#include NAME"))
        self.configure("""hlslc_add_shaders(shaders SOURCES b.hlsl PROFILE cs_6_0 PERMUTATIONS N=1 "Q=\\"a b\\""
            INCLUDE_DIRECTORIES "$<$<CONFIG:Debug>:${CMAKE_CURRENT_SOURCE_DIR}/more>" "$<$<CONFIG:Release>:none>"
            DEFINES "LIST={1,20}" "NAME=\\"extra.h\\"" "PICK=(2 > 1 ? max(1,300) : 0)" N=9 "$<$<CONFIG:Release>:X=0>"
                "$<$<CONFIG:Debug>:X=4000;Y=50000>"
            OPTIONS -WX -D "OTHER={600000,0}" "$<$<CONFIG:Release>:-nonsense>")""")
        self.check_build(["b.N_1.Q__a_b_.spv"])
        self.check_value("shaders/b.N_1.Q__a_b_.spv", 654321)

    def test_generated_sources_and_rules_that_use_the_files(self):
        self.configure("""add_custom_command(OUTPUT made.hlsl DEPENDS b.hlsl
                COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/b.hlsl made.hlsl)
            hlslc_add_shaders(shaders SOURCES ${CMAKE_CURRENT_BINARY_DIR}/made.hlsl PROFILE cs_6_0 DEFINES N=1
                OUTPUT_VARIABLE files)
            add_custom_command(OUTPUT packed.spv DEPENDS ${files} COMMAND ${CMAKE_COMMAND} -E copy ${files} packed.spv)
            add_custom_target(pack DEPENDS packed.spv)""")
        self.assertEqual(self.build("--target", "pack"), ["made.spv", "packed.spv"])
        self.assertEqual(self.build("--target", "pack"), [])
        self.write(SOURCE / "b.hlsl", shader("77"))
        self.build("--target", "pack")
        self.check_value("packed.spv", 77)

    def test_a_shared_struct_is_one_type(self):
        colour = "struct Colour { float4 rgb; };\n"
        self.write(SOURCE / "paint.hlsl", colour + "cbuffer B { Colour c; };\n"
                                                   "float4 main() : SV_Target { return c.rgb; }")
        self.write(SOURCE / "light.hlsl", shader("lights[0].power + taps[0].weights[0] + points[0].x", colour + """
            struct Light { Colour colour; float power; };
            struct Taps { float weights[N]; };
            StructuredBuffer<Light> lights;
            StructuredBuffer<Taps> taps;
            StructuredBuffer<float3> points;""") + "[numthreads(1, 1, 1)] void other() { o[0] = lights[1].power; }")
        self.configure("""hlslc_add_shaders(shaders SOURCES light.hlsl PROFILE cs_6_0 ENTRY_POINTS main other
                PERMUTATIONS N=1,2 HOST_HEADER)
            hlslc_add_shaders(shaders SOURCES paint.hlsl PROFILE ps_6_0 HOST_HEADER)""")
        self.build()
        self.assertEqual(self.run_c(SHARING, "-I", OUT / "shaders").stdout, "7 16 4 8")


@posix_only
class Make(Tests, Case):
    generator, failure = "Unix Makefiles", 2


@posix_only
class Ninja(Tests, Case):
    generator, failure = "Ninja", 1


@posix_only
class NinjaWithConfigurations(Tests, Case):
    generator, failure = "Ninja Multi-Config", 1

    def test_configurations_that_share_a_folder(self):
        self.configure("hlslc_add_shaders(shaders SOURCES b.hlsl PROFILE cs_6_0 DEFINES N=$<IF:$<CONFIG:Debug>,1,2>)")
        for config, value in ("Debug", 100), ("Release", 200), ("Debug", 100):
            self.check_build(["b.spv"], config=config)
            self.check_value("shaders/b.spv", value)

    def test_a_folder_for_each_configuration(self):
        self.configure("hlslc_add_shaders(shaders SOURCES b.hlsl PROFILE cs_6_0 DEFINES N=$<IF:$<CONFIG:Debug>,1,2>\n"
                       "OUTPUT_DIRECTORY $<CONFIG>)")
        for config, value in ("Debug", 100), ("Release", 200):
            self.check_build(["b.spv"], config=config)
            self.check_value(f"{config}/b.spv", value)
        self.check_build([], config="Debug")


unittest.main()
