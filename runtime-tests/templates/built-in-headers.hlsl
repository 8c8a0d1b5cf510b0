// The traits and slices that come with the compiler.
// --expect output = 1 0 1 0  1 1 0 0 0  1 1 0 0  1 1 1 0 0 0 0  1 1  1 2
//     2 3  1 2 3  4
// DXC: takes bool, and vectors and matrices of unsigned integers, for signed.
#include "../emit.hlsli"

#include <enable_if>
#include <type_traits>
#include <vector_utils>

using namespace hlsl;

struct Pair {
    int a, b;
};

template <typename T> typename enable_if<is_vector<T>::value, uint>::type kind(T) { return 1; }
template <typename T> typename enable_if<!is_vector<T>::value, uint>::type kind(T) { return 2; }

[numthreads(1, 1, 1)]
void main()
{
    emit(bool2(is_same<int, int32_t>::value, is_same<int, uint>::value));
    emit(bool2(is_vector<float1>::value, is_vector<float2x2>::value));
    emit(bool2(is_arithmetic<half>::value, is_arithmetic<uint64_t>::value));
    emit(bool3(is_arithmetic<bool>::value, is_arithmetic<int2>::value, is_arithmetic<Pair>::value));
    emit(bool2(is_arithmetic_vector<int>::value, is_arithmetic_vector<double3>::value));
    emit(bool2(is_arithmetic_vector<bool2>::value, is_arithmetic_vector<int2x2>::value));
    emit(bool3(is_signed<int>::value, is_signed<float>::value, is_signed<int3>::value));
    emit(bool4(is_signed<uint>::value, is_signed<bool>::value, is_signed<uint2>::value, is_signed<uint2x2>::value));
    emit(bool2(is_same<strip_vector_type<int4>::type, int>::value, is_same<strip_vector_type<Pair>::type, Pair>::value));
    emit(uint2(kind(float2(0, 0)), kind(0.0f)));

    uint4 whole = opaque(uint4(1, 2, 3, 4));
    emit(slice<1, 2>(whole));
    emit(slice<3>(whole));
    emit(slice<3, 1>(whole).x);
}
