"""A CMake project that uses hlslc, and the checks that it passes however hlslc is brought in."""

from pathlib import Path

from harness import shader

PROJECT = """cmake_minimum_required(VERSION 3.21)
project(game C)
{bring_in}
add_executable(game game.c)
target_link_libraries(game PRIVATE hlslc::library)
hlslc_add_shaders(game SOURCES "my shaders/blur.hlsl" PROFILE cs_6_0 INCLUDE_DIRECTORIES include
    DEFINES "BASE=(1 + 2)" PERMUTATIONS RADIUS=1,2 FAST=0,1 EMBED HOST_HEADER)
hlslc_add_shaders(loose SOURCES two.hlsl PROFILE cs_6_0 ENTRY_POINTS main other OPTIONS -O0 REFLECT)
"""

# arena_free is also a name inside the library.
GAME = """#include <hlslc.h>
#include <stdio.h>
#include "blur.RADIUS_2.FAST_0.spv.h"
#include "blur.RADIUS_2.FAST_0.host.h"
int arena_free(void) { return blur_RADIUS_2_FAST_0_o_BINDING; }
int main(void)
{
    hlslc_result *result = hlslc_inspect((const uint32_t *)blur_RADIUS_2_FAST_0_spv,
                                         sizeof blur_RADIUS_2_FAST_0_spv / 4, 0);
    fputs((const char *)hlslc_result_find_output(result, HLSLC_OUTPUT_LISTING)->data, stdout);
    return arena_free();
}
"""


def check_consumer(case, bring_in, generator, environment=None):
    def times():
        return {path.stem: path.stat().st_mtime_ns for path in Path("out/shaders").glob("*.spv")}

    def build():
        before = times()
        case.run_program("cmake", "--build", "out", "--parallel", "2", env=environment)
        return sorted(name for name, time in times().items() if time != before.get(name))

    case.write("game/CMakeLists.txt", PROJECT.format(bring_in=bring_in))
    case.write("game/game.c", GAME)
    case.write("game/include/scale.h", "#define SCALE 100")
    case.write("game/my shaders/blur.hlsl", shader("RADIUS * SCALE + FAST * 10 + BASE", '#include "scale.h"'))
    case.write("game/two.hlsl", shader(before="[numthreads(2, 1, 1)] void other() {}"))
    case.run_program("cmake", "-S", "game", "-B", "out", "-G", generator, env=environment)

    blurs = [f"blur.RADIUS_{radius}.FAST_{fast}" for radius in "12" for fast in "01"]
    case.assertEqual(build(), [*blurs, "two", "two.other"])
    case.assertIn("%uint 203", case.run_program("out/game").stdout)
    case.assertIn('"name": "other"', Path("out/shaders/two.other.json").read_text())
    case.assertEqual(build(), [])
    case.write("game/include/scale.h", "#define SCALE 200")
    case.assertEqual(build(), blurs)
    case.assertIn("%uint 403", case.run_program("out/game").stdout)
    case.assertEqual(build(), [])
