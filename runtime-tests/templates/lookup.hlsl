// A template sees the overloads declared before it, and those of its arguments' namespaces. Deduction looks through
// aliases, members may be defined outside, and a signature that does not work only drops its template.
// --expect output = int 2 5 8 12 1 2 1
#include "../emit.hlsli"

int pick(float x) { return 2; }
template <typename T> int early(T x) { return pick(x); }
int pick(int x) { return 3; }

namespace shapes {
struct Square { int side; };
int pick(Square square) { return square.side; }
}

template <typename T> using Pair = vector<T, 2>;
template <typename T> T second(Pair<T> pair) { return pair.y; }

template <typename T> struct Sized {
    static const int bytes = sizeof(T);
    int get();
};
template <typename U> int Sized<U>::get() { return bytes; }

template <bool Condition> struct Only {};
template <> struct Only<true> { using type = int; };
template <typename T> typename Only<sizeof(T) == 4>::type words(T x) { return 1; }
template <typename T> typename Only<sizeof(T) == 8>::type words(T x) { return 2; }

template <typename T> struct Trait { static const int value = 1; };
template <typename T> struct Trait<const T> { static const int value = 2; };

[numthreads(1, 1, 1)]
void main()
{
    shapes::Square square = {opaque(5)};
    Sized<float3> sized;
    emit(early(opaque(1)));
    emit(early(square));
    emit(second(int2(7, opaque(8))));
    emit(sized.get());
    emit(words(1.0f));
    emit(words(float2(1, 2)));
    emit(Trait<int>::value);
}
