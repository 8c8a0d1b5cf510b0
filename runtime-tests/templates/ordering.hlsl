// Of two templates that fit, the one whose arguments the other also fits is chosen.
// --expect output = uint 0 1 2 3 4 5 6 7 1 2 3 4 5 1 2
#include "../emit.hlsli"

template <typename T> struct Box {};
template <typename T> using Boxed = Box<T>;
typedef Box<Box<Box<int> > > Deep;

template <typename A, typename B = void> struct Kind { static const uint value = 0; };
template <typename A> struct Kind<Box<A> > { static const uint value = 1; };
template <typename A> struct Kind<Boxed<Boxed<A> > > { static const uint value = 2; };
template <typename A, int N> struct Kind<vector<A, N> > { static const uint value = 3; };
template <int N> struct Kind<vector<float, N> > { static const uint value = 4; };
template <typename A> struct Kind<A, A> { static const uint value = 5; };
template <typename A, int N> struct Kind<A[N], int> { static const uint value = 6; };
template <typename A, int N> struct Kind<const A[N], int> { static const uint value = 7; };

template <typename T, typename U> uint pick(T a, U b) { return 1; }
template <typename T> uint pick(T a, T b) { return 2; }
template <typename T, int N> uint pick(vector<T, N> a, vector<T, N> b) { return 3; }
template <typename T> uint pick(vector<T, 2> a, vector<T, 2> b) { return 4; }
template <typename T> uint pick(T a, Deep b) { return 5; }

template <typename T> uint special(T x) { return 1; }
template <typename T> uint special(Box<T> x) { return 90; }
template <> uint special(Box<int> x) { return 2; }

[numthreads(1, 1, 1)]
void main()
{
    emit(Kind<int>::value);
    emit(Kind<Box<int> >::value);
    emit(Kind<Deep>::value);
    emit(Kind<int3>::value);
    emit(Kind<float3>::value);
    emit(Kind<int, int>::value);
    emit(Kind<float[2], int>::value);
    emit(Kind<const float[2], int>::value);
    Deep deep;
    Box<int> box;
    emit(pick(1u, 1.0f));
    emit(pick(1u, 1u));
    emit(pick(uint3(1, 2, 3), uint3(1, 2, 3)));
    emit(pick(uint2(1, 2), uint2(1, 2)));
    emit(pick(1u, deep));
    emit(special(1u));
    emit(special(box));
}
