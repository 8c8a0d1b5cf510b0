// `const` is part of a template's argument, also through typedefs and aliases.
// --expect output = 0 1 1 1 1   0 1   1 0 1 1   2 3 1   0 1 0   0 1   1 0
#include "../emit.hlsli"

template <typename T> struct IsConst { static const uint value = 0; };
template <typename T> struct IsConst<const T> { static const uint value = 1; };

template <typename A, typename B> struct Same { static const uint value = 0; };
template <typename A> struct Same<A, A> { static const uint value = 1; };

template <typename T> struct Plain { using Type = T; };
template <typename T> struct Plain<const T> { using Type = T; };

template <typename T> struct Keep { using Type = T; };
template <typename T> using Fixed = const T;
typedef const float FixedFloat;

template <typename T> struct Pick { static const uint value = 1; };
template <> struct Pick<int> { static const uint value = 2; };
template <> struct Pick<const int> { static const uint value = 3; };

template <typename T> struct Box { uint unused; };
template <typename T> uint constnessOf(T value) { return IsConst<T>::value; }
template <typename T> uint constnessInside(Box<T> box) { return IsConst<T>::value; }
template <typename T> uint constnessBehind(Box<const T> box) { return IsConst<T>::value; }

[numthreads(1, 1, 1)]
void main()
{
    emit(IsConst<int>::value);
    emit(IsConst<const int>::value);
    emit(IsConst<int const>::value);
    emit(IsConst<FixedFloat>::value);
    emit(IsConst<Fixed<uint2> >::value);

    emit(IsConst<Plain<const int>::Type>::value);
    emit(IsConst<Keep<const int>::Type>::value);

    emit(Same<int, int>::value);
    emit(Same<const int, int>::value);
    emit(Same<const float, FixedFloat>::value);
    emit(Same<Plain<FixedFloat>::Type, float>::value);

    emit(Pick<int>::value);
    emit(Pick<const int>::value);
    emit(Pick<const uint>::value);

    const int fixed = 1;
    Box<const int> box = {0};
    emit(constnessOf(fixed));
    emit(constnessInside(box));
    emit(constnessBehind(box));

    emit(constnessOf<int>(1));
    emit(constnessOf<const int>(1));

    emit(IsConst<__decltype(fixed)>::value);
    emit(IsConst<__decltype(fixed + 1)>::value);
}
