// Three spheres on a chequered floor at dusk, ray traced in a pixel shader.
// Look at it with: hlslc-run spheres.hlsl --save target0=spheres.png
//
// --stage vs_6_0:cover
// --stage ps_6_0:shade
// --size 480x240

struct Ray {
    float3 origin, direction;
};

struct Surface {
    float distance;
    float3 normal, colour;
    float shine;
};

struct Sphere {
    float3 centre;
    float radius;
    float3 colour;
    float shine;

    void intersect(Ray ray, inout Surface nearest)
    {
        float3 offset = centre - ray.origin;
        float along = dot(offset, ray.direction);
        float square = along * along - dot(offset, offset) + radius * radius;
        if (square < 0)
            return;
        float reach = along - sqrt(square);
        if (reach > 0 && reach < nearest.distance) {
            Surface hit = {reach, (reach * ray.direction - offset) / radius, colour, shine};
            nearest = hit;
        }
    }
};

static const float FAR = 1e4;
static const float3 SUN = normalize(float3(-0.8, 0.55, -0.35));

Surface trace(Ray ray)
{
    Sphere spheres[] = {
        {float3(0, 1, 0), 1, float3(0.9, 0.9, 0.95), 0.85},
        {float3(-1.9, 0.65, -0.7), 0.65, float3(0.9, 0.12, 0.05), 0.06},
        {float3(1.75, 0.5, -1.1), 0.5, float3(0.02, 0.4, 0.6), 0.1},
    };
    Surface nearest = (Surface)0;
    nearest.distance = FAR;
    if (ray.direction.y < -1e-3) {
        float reach = -ray.origin.y / ray.direction.y;
        int2 square = int2(floor(ray.origin.xz + reach * ray.direction.xz));
        Surface ground = {reach, 0, 1, 0, (square.x + square.y) & 1 ? float3(0.7, 0.62, 0.52) : 0.06.xxx, 0.08};
        nearest = ground;
    }
    for (int i = 0; i < 3; i++)
        spheres[i].intersect(ray, nearest);
    return nearest;
}

float3 sky(float3 direction)
{
    float3 gradient = lerp(float3(0.04, 0.12, 0.4), float3(1, 0.55, 0.3), exp(-7 * max(direction.y, 0)));
    return gradient + float3(8, 6, 4) * pow(saturate(dot(direction, SUN)), 300);
}

float3 light(Ray ray)
{
    float3 total = 0, weight = 1;
    for (int bounce = 0; bounce < 4; bounce++) {
        Surface surface = trace(ray);
        if (surface.distance >= FAR)
            return total + weight * sky(ray.direction);

        float haze = 1 - exp(-0.001 * surface.distance * surface.distance);
        total += weight * haze * sky(ray.direction);
        weight *= 1 - haze;

        Ray toSun = {ray.origin + surface.distance * ray.direction + 1e-3 * surface.normal, SUN};
        float sunlight = trace(toSun).distance >= FAR ? saturate(dot(surface.normal, SUN)) : 0;
        float mirror = lerp(surface.shine, 1, 0.6 * pow(1 - saturate(dot(surface.normal, -ray.direction)), 5));
        total += weight * (1 - mirror) * surface.colour * (sunlight * float3(1.3, 1.05, 0.8) + float3(0.1, 0.13, 0.22));
        weight *= mirror;
        ray.origin = toSun.origin;
        ray.direction = reflect(ray.direction, surface.normal);
    }
    return total;
}

// One triangle covers the target. `screen` runs from -1 to 1 across it.
float4 cover(uint vertex : SV_VertexID, out float2 screen : SCREEN) : SV_Position
{
    screen = float2(vertex == 1 ? 3 : -1, vertex == 2 ? 3 : -1);
    return float4(screen, 0, 1);
}

float4 shade(float2 screen : SCREEN) : SV_Target
{
    const int GRID = 3;
    float2 pixel = fwidth(screen);
    float3 sum = 0;
    for (int i = 0; i < GRID * GRID; i++) {
        float2 place = screen + pixel * ((float2(i % GRID, i / GRID) + 0.5) / GRID - 0.5);
        Ray ray = {0, 1.5, -6, normalize(float3(place.x * pixel.y / pixel.x, -place.y - 0.45, 3.4))};
        sum += saturate(light(ray));
    }
    return float4(pow(sum / (GRID * GRID), 1 / 2.2), 1);
}
