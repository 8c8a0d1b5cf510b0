"""Generated shaders: heavy jobs, and inputs that grow in one way each."""

from collections.abc import Callable

BUFFERS = "RWStructuredBuffer<float> output;\nStructuredBuffer<float> input;\n"


def each(count: int, line: Callable[[int], str]) -> str:
    return "".join(line(index) + "\n" for index in range(count))


def compute(declarations: str, body: str) -> str:
    """A compute shader whose body works on `x` and `n`, which the compiler cannot know."""
    return (f"{BUFFERS}{declarations}\n[numthreads(64, 1, 1)]\nvoid main(uint n : SV_GroupIndex)\n{{\n"
            f"float x = input[n];\n{body}\noutput[n] = x;\n}}\n")


def material_module(i: int) -> str:
    """Fifty lines in the manner of an engine's header: comments, macros, a disabled block, a struct and functions."""
    return f"""\
#ifndef LAYER_{i}_INCLUDED
#define LAYER_{i}_INCLUDED
// Layer {i}: a lobe with its own tint and roughness.
#define LAYER_{i}_WEIGHT(w) saturate((w) * {1 + i % 7}.0 / 8.0)
static const float3 layerTint{i} = float3(0.{i % 10}1, 0.{i % 9}2, 0.{i % 8}3);

struct Layer{i} {{
    float3 albedo;
    float roughness;
    float3 normal;
    uint flags;

    float alpha() {{ return max(roughness * roughness, 1e-3); }}
}};

#if defined(LAYER_DEBUG_VIEW)
float3 debugLayer{i}(Layer{i} layer)
{{
    return layer.normal * 0.5 + 0.5;
}}
#endif

Layer{i} loadLayer{i}(Texture2D map, SamplerState filter, float2 place, float3 normal)
{{
    float4 texel = map.Sample(filter, place * {1 + i % 5}.0);
    Layer{i} layer;
    layer.albedo = texel.rgb * layerTint{i};
    layer.roughness = LAYER_{i}_WEIGHT(texel.a);
    layer.normal = normalize(normal + texel.xyz * 0.1);
    layer.flags = texel.a > 0.5 ? {i % 4}u : 0u;
    return layer;
}}

/* The lobe's distribution is GGX,
 * and its Fresnel term is Schlick's. */
float3 shadeLayer{i}(Layer{i} layer, float3 view, float3 light)
{{
    float3 middle = normalize(view + light);
    float facing = saturate(dot(layer.normal, middle));
    float alpha = layer.alpha();
    float spread = facing * facing * (alpha * alpha - 1.0) + 1.0;
    float3 fresnel = lerp(layer.albedo, 1.0, pow(1.0 - saturate(dot(view, middle)), 5.0));
    float3 result = fresnel * alpha * alpha / (3.14159 * spread * spread);
    if (layer.flags & 1u)
        result += layer.albedo * saturate(dot(layer.normal, light));
    return result;
}}

#endif

"""


def material() -> str:
    layers = range(0, 1000, 125)
    uses = "".join(f"colour += shadeLayer{i}(loadLayer{i}(map, filter, place, normal), view, light);\n" for i in layers)
    return ("".join(map(material_module, range(1000)))
            + "Texture2D map;\nSamplerState filter;\ncbuffer Frame { float3 view; float3 light; };\n"
            + "float4 main(float2 place : TEXCOORD, float3 normal : NORMAL) : SV_Target\n{\nfloat3 colour = 0;\n"
            + uses + "return float4(colour, 1);\n}\n")


def call_tree(depth: int = 10) -> str:
    levels = each(depth, lambda i: f"float level{i + 1}(float x, inout float2 state) {{\n"
                                   f"float a = level{i}(x + {i}.5, state);\nstate = state.yx;\n"
                                   f"return a * level{i}(a - x, state);\n}}")
    leaf = "float level0(float x, inout float2 state) { state.x += x; return mad(x, state.y, 0.25); }\n"
    return compute(leaf + levels, f"float2 state = x;\nx = level{depth}(x, state);")


def unrolled_loops(side: int = 32) -> str:
    return compute("", f"""float weights[{side}];
[unroll] for (int i = 0; i < {side}; i++)
    weights[i] = exp(-x * i);
[unroll] for (int row = 0; row < {side}; row++) {{
    [unroll] for (int column = 0; column < {side}; column++) {{
        if ((row + column) % 7 != 0)
            x += weights[row] * weights[column] * input[n + row * 256 + column];
    }}
}}""")


def templates(families: int = 6, depth: int = 40) -> str:
    declarations = """template <typename T, int N> struct Tuple {
    T items[N];
    Tuple operator+(Tuple other) {
        Tuple sum;
        [unroll] for (int i = 0; i < N; i++)
            sum.items[i] = items[i] + other.items[i];
        return sum;
    }
    template <int I> T get() { return items[I % N]; }
};
template <typename T, int Tag, int N> struct Series {
    static const int weight = Series<T, Tag, N - 1>::weight + N;
    static T sum(T x) {
        Tuple<T, 1 + N % 3> tuple = (Tuple<T, 1 + N % 3>)x.x;
        Tuple<T, 1 + N % 3> twice = tuple + tuple;
        return twice.template get<N>() * weight + Series<T, Tag, N - 1>::sum(x + Tag);
    }
};
template <typename T, int Tag> struct Series<T, Tag, 0> {
    static const int weight = Tag;
    static T sum(T x) { return x; }
};
"""
    return compute(declarations, each(families, lambda i: f"x += Series<float{2 + i % 3}, {i}, {depth}>::sum(x).y;"))


HEAVY: dict[str, tuple[str, Callable[[], str]]] = {
    "material behind 50,000 lines": ("ps_6_0", material),
    "tree of 2,047 inlined calls": ("cs_6_0", call_tree),
    "1,024 unrolled iterations": ("cs_6_0", unrolled_loops),
    "240 nested template instances": ("cs_6_0", templates),
}

# Each takes a count. Everything that it declares reaches the output, so nothing can be skipped as unused.
GROWING: dict[str, Callable[[int], str]] = {
    "functions": lambda count: compute(each(count, lambda i: f"float f{i}(float x) {{ return x * x + {i}; }}"),
                                       each(count, lambda i: f"x = f{i}(x);")),
    "statements": lambda count: compute(
        "", each(count, lambda i: f"x = x * input[{i % 64}] + 1; output[{i % 8}] = x;")),
    "locals and branches": lambda count: compute("", each(
        count, lambda i: f"float v{i} = x; if (n == {i}) {{ v{i} = input[{i}]; output[1] = x; }} x *= v{i};")),
    "locals that stay live": lambda count: compute(
        "", each(count, lambda i: f"float v{i} = 0; if (n == {i}) v{i} = input[{i}];")
        + each(count, lambda i: f"x += v{i};")),
    "loops": lambda count: compute(
        "", each(count, lambda i: f"for (uint i{i} = 0; i{i} < n; i{i}++) x *= input[i{i}];")),
    "early returns": lambda count: compute(
        "float find(float x, uint n) {\n" + each(count, lambda i: f"if (n == {i}) return x; x *= input[{i}];")
        + "return 0; }", "x = find(x, n);"),
    "constants": lambda count: compute(each(count, lambda i: f"static const float2 c{i} = float2({i}.5, {i}.25);"),
                                       each(count, lambda i: f"x = dot(x, c{i});")),
    "types": lambda count: compute(each(count, lambda i: f"struct S{i} {{ float a; uint2 b; }};"),
                                   each(count, lambda i: f"S{i} s{i} = {{x, n, n}}; x = s{i}.a * s{i}.b.y;")),
    "template instances": lambda count: compute("template <int N> float f(float x) { return x * x + N; }",
                                                each(count, lambda i: f"x = f<{i}>(x);")),
    "resources": lambda count: compute(each(count, lambda i: f"StructuredBuffer<float> b{i};"),
                                       each(count, lambda i: f"x += b{i}[n];")),
    "macros": lambda count: compute(each(count, lambda i: f"#define M{i}(a) ((a) * (a) + {i})"),
                                    each(count, lambda i: f"x = M{i}(x);")),
    "switch cases": lambda count: compute(
        "", "switch (n) {\n" + each(count, lambda i: f"case {i}: x = x * input[{i}] + {i}; break;") + "}"),
}
