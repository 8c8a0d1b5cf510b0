// A template may take templates, and its values may be the widths of bit fields.
// --expect output = uint 4 12 8 1 2 7 4 7 3
#include "../emit.hlsli"

template <typename T> struct Size { static const uint value = sizeof(T); };
template <typename T> using Doubled = Size<T[2]>;
template <template <typename> class Trait, typename T> struct Apply : Trait<T> {};
template <template <typename, int> class Shape> struct Three { Shape<float, 3> value; };
template <typename T, template <typename> class Trait = Size> struct Defaulted : Trait<T> {};

template <typename T> struct Wrapper { static const uint value = 1; };
template <template <typename> class Outer, typename T> struct Wrapper<Outer<T> > { static const uint value = 2; };

namespace inner
{
template <typename T> struct Seven { static const uint value = 7; };
template <typename T> struct Trait;
}
template <typename T> struct inner::Trait<Size<T> > : Seven<T> {};

template <uint Bits> struct Packed {
    uint low : Bits;
    uint high : Bits + 1;
};

[numthreads(1, 1, 1)]
void main()
{
    emit(Defaulted<float>::value);
    emit(sizeof(Three<vector>));
    emit(Apply<Doubled, float>::value);
    emit(Wrapper<int>::value);
    emit(Wrapper<Size<int> >::value);
    emit(inner::Trait<Size<int> >::value);
    Packed<2> packed;
    packed.low = packed.high = opaque(255u);
    emit(sizeof(packed));
    emit(packed.high);
    emit(packed.low);
}
