// Overloads may differ only by a constraint. `__decltype` and `sizeof` call nothing and need no body, and a default
// argument is checked only where it is used.
// --expect output = uint 1 2 3 4 1 0 4 0 0 1 1 5 6
#include "../emit.hlsli"

template <bool Holds, typename T = void> struct If {};
template <typename T> struct If<true, T> { typedef T type; };

template <typename T> typename If<sizeof(T) == 4, uint>::type width(T x);
template <typename T> typename If<sizeof(T) == 8, uint>::type width(T x);
template <typename U> typename If<sizeof(U) == 4, uint>::type width(U x) { return 1; }
template <typename U> typename If<sizeof(U) == 8, uint>::type width(U x) { return 2; }

template <typename T, typename If<sizeof(T) == 4, int>::type = 0> uint size(T x) { return 3; }
template <typename T, typename If<sizeof(T) != 4, int>::type = 0> uint size(T x) { return 4; }

template <typename T> T invent() { return T::nothing; }
template <typename T> struct Void { typedef void type; };
template <typename T, typename = void> struct Fills { static const bool value = false; };
template <typename T> struct Fills<T, typename Void<__decltype(invent<T>().fill(invent<uint>()))>::type> {
    static const bool value = true;
};
struct Tap { void fill(out uint x) { x = 1; } };
struct Wall { uint bricks; };

template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };

template <typename T> uint fallback(T x, uint y = T::usual) { return y; }
struct Usual { static const uint usual = 6; };

[numthreads(1, 1, 1)]
void main()
{
    emit(width(1u));
    emit(width(uint2(1, 1)));
    emit(size(1u));
    emit(size(uint2(1, 1)));
    emit((uint)Fills<Tap>::value);
    emit((uint)Fills<Wall>::value);
    uint count = 0, list[2];
    Wall wall;
    emit(sizeof(count++));
    emit(count);
    emit((uint)Same<__decltype(list[0]), uint>::value); // a reference
    emit((uint)Same<__decltype(wall.bricks), uint>::value);
    emit((uint)Same<__decltype(list[0]), __decltype((count))>::value);
    Usual usual;
    emit(fallback(1u, 5));
    emit(fallback(usual));
}
