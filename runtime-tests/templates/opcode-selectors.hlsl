// The selectors of <vk/opcode_selector.h> compute what operators and casts do.
// --stage cs_6_2
// --flags -enable-16bit-types
// --buffer input = -7 2
// --expect output = int -5 -9 -14 -3 7  uint 2147483644 7  float -5 -9 -14 -3.5 7
//     float -7 4294967289  int -7 2  int -7
//     int 65529 2  int -7 0  int 65529 0  int -7 -1  int -7 -7  float -7
// DXC: extends a wider integer by the sign of the target, not of the source.
#include "../emit.hlsli"

#include <vk/opcode_selector.h>

using namespace vk::util;

StructuredBuffer<int> input;

template <typename T> void emitArithmetic(T a, T b)
{
    using Selector = ArithmeticSelector<T>;
    emit(vector<T, 4>(Selector::Add(a, b), Selector::Sub(a, b), Selector::Mul(a, b), Selector::Div(a, b)));
    emit(Selector::Negate(a));
}

template <typename To, typename From> To convert(From value)
{
    return ConversionSelector<From, To>::template Convert<To>(value);
}

void emitWide(uint64_t value) { emit(uint2(value, value >> 32)); }

[numthreads(1, 1, 1)]
void main()
{
    int a = input[0], b = input[1];
    emitArithmetic(a, b);
    emit(uint2(ArithmeticSelector<uint>::Div(uint(a), uint(b)), ArithmeticSelector<uint>::Negate(uint(a))));
    emitArithmetic<float>(a, b);

    emit(float2(convert<float>(a), convert<float>(uint(a))));
    emit(int2(convert<int>(a - 0.5f), convert<uint>(b + 0.5f)));
    emit(convert<uint>(a));

    emit(ConversionSelector<uint16_t, int>::Convert<int2>(uint16_t2(a, b)));
    emitWide(convert<int64_t>(uint(a)));
    emitWide(convert<int64_t>(uint16_t(a)));
    emitWide(convert<uint64_t>(a));
    emit(int2(convert<int16_t>(uint(a)), convert<uint>(int16_t(a))));
    emit(convert<float>(half(a)));
}
