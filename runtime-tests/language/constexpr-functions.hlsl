// A constexpr function gives the same value when the compiler runs it as when the shader does.
// --flags -HV 202x
// --expect output = 111 111  1060 1060  7 7  132 132  4321 4321  1202 1202  36 36  29 29  13 13
//     int -31 -31  float 1.4142135 1.4142135  uint 120 16 8 55 3 6
// --tolerance 1e-6
// DXC: has no constexpr.
#include "../emit.hlsli"

#define EMIT_BOTH(function, argument) \
    { constexpr auto known = function(argument); emit(known); emit(function(opaque(argument))); }

constexpr uint collatz(uint n)
{
    uint steps = 0;
    while (n != 1) {
        n = n % 2 ? 3 * n + 1 : n >> 1;
        steps++;
    }
    return steps;
}

constexpr uint jumps(uint count)
{
    uint sum = 0;
    for (uint i = 0;; ++i) {
        if (i == count)
            break;
        switch (i) {
        case 0:
            continue;
        default:
            sum += 1000;
            break;
        case 1: {
            uint hoisted;
            sum += 10;
        case 2:
            hoisted = 20;
            sum += hoisted;
        }
        }
        sum += i == 1 ? 10 : 0;
    }
    return sum;
}

constexpr uint once(uint n)
{
    do
        n += 2;
    while (n < 3);
    while (uint rest = n / 8)
        n -= rest;
    return n;
}

constexpr void exchange(inout uint a, inout uint b, out float sum)
{
    uint first = a;
    a = b;
    b = first;
    sum = a + b + 0.5;
}

constexpr uint outputs(uint n)
{
    uint2 pair = uint2(n, 2);
    uint sum;
    exchange(pair.x, pair[1], sum);
    return pair.y * 100 + sum * 10 + pair.x;
}

constexpr uint swizzles(uint n)
{
    uint4 v;
    v.wx = uint2(n, 4);
    v.zy.yx = v.xw + int2(-1, 1);
    return v.x * 1000 + v.y * 100 + v.z * 10 + v.wzyx[0];
}

constexpr uint matrices(uint n)
{
    uint2x3 m = {1, 2, 3, 4, 5, 6};
    m[1] *= n;
    m._m00_m01 = m._m01_m00;
    return ((uint2x2)m)[1][1] * 120 + m[0].x;
}

struct Counter {
    uint count;
    constexpr void add(uint n) { count += n; }
    constexpr uint squared() { return count * count; }
    constexpr Counter operator+(Counter other) { other.add(count); return other; }
};

struct Pair : Counter {
    Counter more[2];
};

constexpr uint methods(uint n)
{
    Pair pair = (Pair)1;
    pair.add(n);
    pair.more[1].add(1);
    return (pair.more[1] + (Counter)pair).squared();
}

constexpr uint prime(uint index)
{
    bool is_composite[32] = (bool[32])false;
    for (uint n = 2; n < 32; n++) {
        if (!is_composite[n] && !index--)
            return n;
        for (uint multiple = n; multiple < 32; multiple += n)
            is_composite[multiple] = true;
    }
    return 0;
}

constexpr uint order(uint n, uint step = 3)
{
    uint old = n++;
    bool unused = old == 1 || (n = 100);
    return old * 8 + (n += step);
}

constexpr int narrows(int n)
{
    n *= 2.5;
    n <<= 2;
    return max(n, -100) - min(abs(n), 3);
}

constexpr float root(float square)
{
    float guess = square;
    for (int i = 0; i < 8; i++)
        guess = (guess + square / guess) / 2;
    return guess;
}

// Only the compiler can run these.
constexpr uint factorial(uint n) { return n ? n * factorial(n - 1) : 1; }

template <typename T> constexpr T square(T x) { return x * x; }
template <uint n> struct Number {
    static const uint value = n;
    static constexpr uint twice() { return 2 * n; }
    uint first() { uint items[twice()]; return sizeof(items) / 4; }
};

struct Table { uint items[11]; };
constexpr Table fibonacci()
{
    Table table = (Table)1;
    table.items[0] = 0;
    for (int i = 2; i < 11; i++)
        table.items[i] = table.items[i - 1] + table.items[i - 2];
    return table;
}
constexpr Table FIBONACCI = fibonacci();

static_assert(max(-1.5, abs(-0.5)) == 0.5 && min(-1.5, 2.0) == -1.5);

enum Size { LARGE = square(3) };
static_assert(LARGE == 9 && FIBONACCI.items[6] == 8 && square(float2(1.5, 2)).x == 2.25);

[numthreads(square(1), 1, 1)]
void main()
{
    EMIT_BOTH(collatz, 27)
    EMIT_BOTH(jumps, 4)
    EMIT_BOTH(once, 9)
    EMIT_BOTH(outputs, 1)
    EMIT_BOTH(swizzles, 1)
    EMIT_BOTH(matrices, 2)
    EMIT_BOTH(methods, 3)
    EMIT_BOTH(prime, 9)
    EMIT_BOTH(order, 1)
    EMIT_BOTH(narrows, -3)
    EMIT_BOTH(root, 2)

    emit(Number<factorial(5)>::value);
    float lengths[square(4)];
    emit(sizeof(lengths) / 4);
    emit(Number<Number<4>::twice()>::value);
    emit(FIBONACCI.items[opaque(10)]);
    switch (opaque(4)) {
    case square(2):
        emit(3);
    }
    Number<3> three;
    emit(three.first());
}
