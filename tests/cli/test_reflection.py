"""--reflect, against spirv-cross, and --host-header, against a C compiler and a dispatch."""

import json
import os
import re
import unittest
from pathlib import Path

from harness import BUILD, ROOT, SHADERS, Case

LAYOUTS = [[], ["-fvk-use-gl-layout"], ["-fvk-use-dx-layout"], ["-fvk-use-scalar-layout"]]

# spirv-cross's lists, and the descriptor types that each holds.
KINDS = {"ubos": {"uniform_buffer"}, "ssbos": {"storage_buffer"}, "separate_samplers": {"sampler"},
         "separate_images": {"sampled_image", "uniform_texel_buffer"}, "textures": {"combined_image_sampler"},
         "images": {"storage_image", "storage_texel_buffer"}}


def example_jobs():
    for path in sorted((ROOT / "shaders/examples").glob("*.hlsl")):
        for profile, entry in re.findall(r"--stage (\w+):(\w+)", path.read_text()) or [("cs_6_0", "main")]:
            yield [path, "-T", profile, "-E", entry]


def glsl_type(name):
    match = re.fullmatch(r"(float|int|uint)(\d)(?:x(\d))?", name)
    if not match:
        return name
    if match[3]:
        return f"mat{match[2]}" + (f"x{match[3]}" if match[2] != match[3] else "")
    return {"float": "", "int": "i", "uint": "u"}[match[1]] + f"vec{match[2]}"


POINTERS = """
    struct Node;
    struct Leaf { float3 colour; uint low : 4; uint high : 4; };
    struct Node { vk::BufferPointer<Node> next; vk::BufferPointer<Leaf> leaves[2]; uint value; };
    struct Cast { Leaf leaf; double weight; };
    template <typename T> struct Ref { vk::BufferPointer<T> to; };
    struct Push {
        vk::BufferPointer<Node> head;
        vk::BufferPointer<vk::BufferPointer<float4> > twice;
        Ref<int> whole;
        Ref<double> real;
        uint64_t address;
    };
    [[vk::push_constant]] Push push;
    StructuredBuffer<vk::BufferPointer<Leaf> > table;
    RWStructuredBuffer<float> results;
    [numthreads(1, 1, 1)] void main() {
        results[0] = push.head.Get().next.Get().leaves[1].Get().high + table[0].Get().colour.y +
                     vk::BufferPointer<Cast>(push.address).Get().leaf.low;
    }"""

# OpTypeInt, and an opcode that no version of SPIR-V has.
OWN_TYPES = """
    using Byte = vk::SpirvType<21, 1, 1, vk::Literal<vk::integral_constant<uint, 8> >,
                               vk::Literal<vk::integral_constant<bool, false> > >;
    using Strange = vk::SpirvType<60000, 12, 4>;
    struct Item { Byte small; Strange strange; Strange more[2]; float last; };
    StructuredBuffer<Item> items;
    [[vk::binding(1)]] vk::SpirvOpaqueType<60001> opaque;
    [numthreads(1, 1, 1)] void main() {}"""


class Reflection(Case):
    def reflect(self, *arguments):
        self.hlslc(*arguments, "-Fo", "a.spv", "--reflect", "a.json")
        return json.loads(Path("a.json").read_text())

    def compare_struct(self, ours, index, theirs, name):
        for mine, other in zip(ours["structs"][index]["members"], theirs["types"][name]["members"], strict=True):
            self.assertEqual(mine["offset"], other["offset"])
            self.assertEqual([level["length"] for level in reversed(mine.get("array", []))], other.get("array", []))
            self.assertEqual(mine.get("array", [{}])[0].get("stride"), other.get("array_stride"))
            self.assertEqual(mine.get("matrix_stride"), other.get("matrix_stride"))
            self.assertEqual(mine.get("matrix_order") == "column_major", other.get("row_major", False))
            if mine["type"] == "struct":
                self.compare_struct(ours, mine["struct"], theirs, other["type"])
            else:
                self.assertEqual(glsl_type(mine["type"]), other["type"])

    def compare(self, arguments):
        ours = self.reflect(*arguments)
        theirs = json.loads(self.run_program("spirv-cross", "a.spv", "--reflect").stdout)
        (entry,), (other_entry,) = ours["entry_points"], theirs["entryPoints"]
        self.assertEqual((entry["name"], entry.get("workgroup_size")),
                         (other_entry["name"], other_entry.get("workgroup_size")))
        for side in "inputs", "outputs":
            self.assertCountEqual([(v["location"], glsl_type(v["type"])) for v in entry[side] if "location" in v],
                                  [(v["location"], v["type"]) for v in theirs.get(side, [])])
        bindings = {(group["set"], binding["binding"]): binding
                    for group in ours["descriptor_sets"] for binding in group["bindings"]}
        for kind, descriptor_types in KINDS.items():
            for other in theirs.get(kind, []):
                mine = bindings.pop((other["set"], other["binding"]))
                self.assertIn(mine["descriptor_type"], descriptor_types)
                self.assertEqual([mine["count"]], other.get("array", [1]))
                if kind == "ssbos":
                    self.assertEqual(mine["read_only"], other.get("readonly", False))
                if "block_size" in other:
                    self.compare_struct(ours, mine["struct"], theirs, other["type"])
        self.assertEqual(bindings, {})
        for mine, other in zip(ours["push_constants"], theirs.get("push_constants", []), strict=True):
            self.compare_struct(ours, mine["struct"], theirs, other["type"])
        self.assertCountEqual([(c["id"], c["type"], c["default"]) for c in ours["specialization_constants"]],
                              [(c["id"], c["type"], c["default_value"])
                               for c in theirs.get("specialization_constants", [])])

    def test_agrees_with_spirv_cross(self):
        own = [[path, "-Tcs_6_0", *layout] for path in SHADERS.glob("*.hlsl") for layout in LAYOUTS]
        for arguments in [*example_jobs(), *own,
                          [SHADERS / "resources.hlsl", "-Tcs_6_0", "-fspv-target-env=vulkan1.3"]]:
            with self.subTest(arguments):
                self.compare(arguments)

    def test_what_spirv_cross_does_not_list(self):
        ours = self.reflect(SHADERS / "resources.hlsl", "-Tcs_6_0", '-fspv-entrypoint-name=a"\\\n\u00e9')
        self.assertEqual((ours["version"], ours["entry_points"][0]["name"]), (1, 'a"\\\n\u00e9'))
        self.assertEqual(ours["entry_points"][0]["inputs"][0]["built_in"], "GlobalInvocationId")
        named = {binding["name"]: binding for group in ours["descriptor_sets"] for binding in group["bindings"]}
        self.assertEqual((named["maps"]["dimension"], named["maps"]["arrayed"]), ("2d", True))
        self.assertEqual((named["counts"]["format"], named["counts"]["type"]), ("R32ui", "uint"))
        self.assertEqual((named["Frame"]["size"], ours["push_constants"][0]["size"]), (120, 12))

    def test_specialized_workgroup_size(self):
        for size, expected in ("N", [2, 4, 1]), ("N * 2", None):
            self.write("a.hlsl", "[[vk::constant_id(0)]] const uint N = 4;\n"
                                 f"[numthreads(2, {size}, 1)] void main() {{}}")
            (entry,) = self.reflect("a.hlsl", "-Tcs_6_0", "-fspv-target-env=vulkan1.3")["entry_points"]
            self.assertEqual(entry.get("workgroup_size"), expected)

    def test_buffer_pointers(self):
        self.write("a.hlsl", POINTERS)
        ours = self.reflect("a.hlsl", "-Tcs_6_0")
        structs = ours["structs"]
        head, twice, *_ = structs[ours["push_constants"][0]["struct"]]["members"]
        following, leaves, _ = structs[head["pointee"]["struct"]]["members"]
        self.assertEqual((head["type"], head["size"], following["pointee"]), ("pointer", 8, head["pointee"]))
        self.assertEqual((leaves["size"], leaves["array"]), (16, [{"length": 2, "stride": 8}]))
        self.assertEqual(structs[leaves["pointee"]["struct"]]["name"], "Leaf")
        self.assertEqual(twice["pointee"], {"type": "pointer", "pointee": {"type": "float4"}})

    def test_own_spirv_types(self):
        self.write("a.hlsl", OWN_TYPES)
        ours = self.reflect("a.hlsl", "-Tcs_6_0", "-Vd", "-fspv-preserve-bindings")
        (item,) = [struct for struct in ours["structs"] if struct["name"] == "Item"]
        self.assertEqual([(member["type"], member["offset"], member.get("size")) for member in item["members"]],
                         [("uint8_t", 0, 1), ("unknown", 4, None), ("unknown", 16, None), ("float", 40, 4)])

    def test_a_buffer_with_wide_atomics_is_one_descriptor(self):
        self.write("a.hlsl", "RWByteAddressBuffer first, second;\n[numthreads(1, 1, 1)] void main()\n"
                             "{ first.InterlockedAdd64(0, first.Load(8)); second.InterlockedAdd64(0, 1); }")
        (group,) = self.reflect("a.hlsl", "-Tcs_6_6")["descriptor_sets"]
        self.assertEqual([(b["binding"], b["name"]) for b in group["bindings"]], [(0, "first"), (1, "second")])

    def test_stage_variables(self):
        self.write("a.hlsl", "float4 main(float3 p : POSITION, uint2 b : BONES1, out float u : U) : SV_Position\n"
                             "{ u = b.x; return float4(p, 1); }")
        (entry,) = self.reflect("a.hlsl", "-Tvs_6_0")["entry_points"]
        self.assertEqual(entry["stage"], "vertex")
        self.assertEqual([(v["semantic"], v["location"], v["type"]) for v in entry["inputs"]],
                         [("POSITION", 0, "float3"), ("BONES1", 1, "uint2")])
        self.assertCountEqual([v.get("built_in", v.get("semantic")) for v in entry["outputs"]], ["Position", "U"])


FILL = """#include "layouts.h"
#include <stdio.h>

static Scene scene;
static Push push;
static lights_element lights[2];
static points_element points[2];

static void save(const char *path, const void *data, size_t size)
{
    fwrite(data, 1, size, fopen(path, "wb"));
}

int main(void)
{
    /* Whatever an element is wrapped in, its value comes first. */
    scene.first = 1, scene.straddling[2] = 2, *(float *)&scene.weights[1] = 3, scene.afterArray = 4;
    scene.columns[0][2] = 5, scene.rows[0][2] = 6, scene.sun.power = 7, scene.flag = 1;
    ((Light *)&scene.lamps[0])->range[1] = 9, scene.afterStructs = 10, scene.restrict_ = 0;
    push.count = 11, ((float *)&push.grid[0][0])[1] = 12, lights[1].range[0] = 13, ((float *)&points[1])[1] = 14;
    save("scene", &scene, sizeof scene);
    save("push", &push, sizeof push);
    save("lights", lights, sizeof lights);
    save("points", points, sizeof points);
    printf("%d %d %d", Scene_SET, points_BINDING, main_WORKGROUP_X);
}
"""


class HostHeader(Case):
    def header(self, *arguments):
        self.hlslc(*arguments, "--host-header", "layouts.h")

    @unittest.skipUnless((BUILD / "hlslc-run").exists(), "hlslc-run is not built")
    def test_the_shader_reads_what_the_host_wrote(self):
        for layout in LAYOUTS:
            with self.subTest(layout):
                self.header(SHADERS / "layouts.hlsl", "-Tcs_6_0", *layout)
                self.assertEqual(self.run_c(FILL).stdout, "0 2 1")
                self.run_program(BUILD / "hlslc-run", SHADERS / "layouts.hlsl", "--validate",
                                 "--buffer", "Scene=@scene",
                                 "--push", "@push", "--buffer", "lights=@lights", "--buffer", "points=@points",
                                 "--expect", "results=float 1..14", "--", *layout,
                                 env={**os.environ, "LSAN_OPTIONS": "detect_leaks=0"})

    def test_odd_layouts_pass_their_assertions(self):
        self.write("a.hlsl", """
            struct Empty {};
            struct Mixed { double wide; half narrow; };
            struct Nested { Mixed mixed[2]; int16_t last; Empty empty; row_major int2x3 whole; };
            cbuffer Placed { int padding_0 : packoffset(c1); float late : packoffset(c2.y); };
            cbuffer Packed { float3x3 turn; float next; };
            cbuffer Tight { Mixed one; half after; Nested nested[2][3]; half3x3 matrices[2]; half tail; };
            float loose;
            StructuredBuffer<Nested> many;
            StructuredBuffer<float2x3> transforms;
            ByteAddressBuffer bytes;
            AppendStructuredBuffer<Mixed> appended;
            [numthreads(1, 1, 1)] void main() {}""")
        for layout in LAYOUTS:
            with self.subTest(layout):
                self.header("a.hlsl", "-Tcs_6_2", "-enable-16bit-types", "-fspv-preserve-bindings", *layout)
                done = self.run_c('#include "layouts.h"\n#include <stdio.h>\n'
                                  'int main(void) { printf("%d", (int)(offsetof(Placed, late) + sizeof(Globals))); }')
                self.assertEqual(done.stdout, "40")

    def test_bit_fields_and_enums(self):
        self.write("a.hlsl", """
            enum class Mode : uint { Off, On = 5, All = 0xffffffff };
            enum Side { Left = -1, Right };
            enum Unused { Never };
            struct Bits { uint a : 3; uint b : 9; Mode mode : 4; int c : 5; int d : 2; uint e : 30; uint f : 3; };
            struct Outer : Bits { Side side[2]; };
            namespace other { struct Bits { uint a : 7; uint b : 1; }; }
            StructuredBuffer<Bits> bits;
            StructuredBuffer<other::Bits> others;
            cbuffer Block { Outer outer; };
            [numthreads(1, 1, 1)] void main() {}""")
        self.header("a.hlsl", "-Tcs_6_0", "-fspv-preserve-bindings")
        done = self.run_c("""#include "layouts.h"
            #include <stdio.h>
            #include <string.h>
            static bits_element one;
            static others_element other;
            int main(void) {
                uint32_t words[5];
                one.a = 1, one.b = 2, one.mode = Mode_On, one.c = -1, one.d = 1, one.e = 3, one.f = 4, other.b = 1;
                memcpy(words, &one, 16), memcpy(words + 4, &other, 4);
                for (int i = 0; i < 5; i++)
                    printf("%x ", words[i]);
                printf("%u %d %d", Mode_All, Side_Left, Side_Right);
            }""")
        self.assertEqual(done.stdout, "5011 3f 3 4 80 4294967295 -1 0")
        self.assertNotIn("Never", Path("layouts.h").read_text())

    def test_buffer_pointers(self):
        self.write("a.hlsl", POINTERS)
        self.header("a.hlsl", "-Tcs_6_0", "--host-prefix", "my_")
        done = self.run_c("""#include "layouts.h"
            #include <stdio.h>
            static my_Push push;
            static my_Node node;
            static my_Leaf leaf;
            int main(void) {
                my_Push_head_pointee *head = &node;
                my_Node_next_pointee *next = head;
                my_Node_leaves_pointee *first = &leaf;
                my_table_element_pointee *second = first;
                next->next = push.head, second->high = 3;
                printf("%d %d %d %d %d %d", (int)offsetof(my_Node, value), (int)sizeof(my_Push_twice_pointee_pointee),
                       (int)sizeof(my_Ref_to_pointee), (int)sizeof(my_Ref_2_to_pointee),
                       (int)offsetof(my_Cast, weight), (int)leaf.high);
            }""")
        self.assertEqual(done.stdout, "24 16 4 8 16 3")
        self.assertNotIn("Leaf_2", Path("layouts.h").read_text())

    def test_own_spirv_types(self):
        self.write("a.hlsl", OWN_TYPES)
        self.header("a.hlsl", "-Tcs_6_0", "-Vd", "-fspv-preserve-bindings")
        done = self.run_c('#include "layouts.h"\n#include <stdio.h>\nstatic Item item;\n'
                          'int main(void) { printf("%d %d", (int)sizeof item.small, (int)sizeof item.more); }')
        self.assertEqual(done.stdout, "1 24")

    def test_headers_can_be_included_together(self):
        self.header(SHADERS / "layouts.hlsl", "-Tcs_6_0")
        self.compute(SHADERS / "resources.hlsl", "--host-header", "other.h", "--host-prefix", "other_")
        done = self.run_c('#include "layouts.h"\n#include "other.h"\n#include "layouts.h"\n#include <stdio.h>\n'
                          'int main(void) { printf("%d %d", other_SCALE_CONSTANT_ID, (int)sizeof(other_Light)); }')
        self.assertEqual(done.stdout, "4 32")

    def test_one_name_for_two_layouts_is_an_error(self):
        self.write("a.hlsl", "cbuffer Block { T value; };\n[numthreads(1, 1, 1)] void main() {}")
        for kind in "int", "float":
            self.compute("a.hlsl", f"-DT={kind}", "-fspv-preserve-bindings", "--host-header", f"{kind}.h",
                         "--host-prefix", "my_")
        self.write("host.c", '#include "int.h"\n#include "float.h"')
        self.assertIn("conflicting types", self.run_program("cc", "-c", "host.c", status=1).stderr)


unittest.main()
