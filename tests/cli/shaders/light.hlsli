#pragma once

struct Light {
    float3 direction;
    float power;
    float2 range;
};
