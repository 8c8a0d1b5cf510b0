"""The stage that a vertex or a pixel shader is drawn with, as HLSL. Its resources are in descriptor set 1."""

from harness import Interface

VERTICES = 12  # that a vertex shader is run on

FEEDER = """struct Values {{
{members}
}};

static const float2 corners[6] = {{-1, -1, 1, -1, -1, 1, 1, 1, 1, -1, -1, 1}};

// Two triangles cover the target, one facing each way, at random depths and in perspective.
Values main(Values values, [[vk::location({free})]] float depth : DEPTH, uint index : SV_VertexID,
            out float4 position : SV_Position)
{{
    position = float4(corners[index], abs(depth) / (1 + abs(depth)), 1) * (1 + 0.25 * index);
    return values;
}}
"""

RECORDER = """struct Values {{
{members}
}};

struct Corner {{ float4 position : SV_Position; }};

[[vk::binding(0, 1)]] RWStructuredBuffer<Values> vertices;

[maxvertexcount(1)]
void main(triangle Values corners[3], uint index : SV_PrimitiveID, inout PointStream<Corner> stream)
{{
    vertices[3 * index] = corners[0];
    vertices[3 * index + 1] = corners[1];
    vertices[3 * index + 2] = corners[2];
}}
"""


def members(interface: Interface) -> list[str]:
    types = [name for _, names in sorted(interface.items()) for name in names] or ["float"]
    return [f"    [[vk::location({index})]] {name} m{index} : M{index};" for index, name in enumerate(types)]


def feeder(inputs: Interface) -> str:
    """A vertex shader that hands random vertex inputs to a pixel shader."""
    return FEEDER.format(members="\n".join(members(inputs)), free=len(members(inputs)))


def recorder(outputs: Interface) -> str:
    """A geometry shader that stores a vertex shader's outputs, before clipping or interpolation can hide any."""
    return RECORDER.format(members="\n".join(members(outputs)))
