// A struct template that is declared in a namespace or a struct, and defined outside it, sees the names there.
// --expect output = int 12 8
#include "../emit.hlsli"

namespace sizes {
template <typename T> struct Base { static const int bytes = sizeof(T); };
template <typename T> struct Triple;
}

template <typename T> struct sizes::Triple : Base<T> { static const int total = 3 * Base<T>::bytes; };

struct Outer {
    static const int factor = 2;
    template <typename T> struct Inner;
};

template <typename T> struct Outer::Inner { static const int total = factor * sizeof(T); };

[numthreads(1, 1, 1)]
void main() { emit(int2(sizes::Triple<float>::total, Outer::Inner<int>::total)); }
