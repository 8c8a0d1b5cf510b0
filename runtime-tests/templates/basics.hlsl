// Templates deduce, take defaults and values, and are specialized in full or in part.
// --expect output = int 9 float 2.5 int 120 6 0 1 2 24
#include "../emit.hlsli"

template <typename T> T larger(T a, T b) { return a > b ? a : b; }

template <int N> struct Factorial {
    static const int value = N * Factorial<N - 1>::value;
};
template <> struct Factorial<0> {
    static const int value = 1;
};

template <typename T, int N = 3> struct Stack {
    T items[N];
    T sum()
    {
        T total = 0;
        for (int i = 0; i < N; i++)
            total += items[i];
        return total;
    }
    template <int Factor> T scaled() { return sum() * Factor; }
};

template <typename A, typename B> struct Kind {
    static const int value = 0;
};
template <typename A> struct Kind<A, A> {
    static const int value = 1;
};
template <typename A, int N> struct Kind<vector<A, N>, A> {
    static const int value = N;
};

[numthreads(1, 1, 1)]
void main()
{
    emit(larger(opaque(4), opaque(9)));
    emit(larger<float>(2.5, 1));
    emit(Factorial<5>::value);
    Stack<int> stack = {1, 2, opaque(3)};
    emit(stack.sum());
    emit(int3(Kind<int, float>::value, Kind<int, int>::value, Kind<float2, float>::value));
    emit(stack.scaled<4>());
}
