// A name in a template means what it did where the template was written. Only an argument of a type that
// depends on the parameters leads to later functions, and a plain name never reaches a base that depends on them.
// --expect output = uint 1 2 3 4 5 6 7 8 9
#include "../emit.hlsli"

static const uint level = 1;
typedef uint Word;
uint rank(float x) { return 2; }
uint helper() { return 7; }
namespace shapes { struct Disc {}; }
struct Plain {};
uint visit(Plain p, float x) { return 6; }

namespace inner
{
template <typename T> uint variable() { return level; }
template <typename T> uint overload(T x) { return rank(x); }
template <typename T> uint type() { return sizeof(Word) - 1; }
template <typename T> uint area(T shape) { return measure(shape); }
template <typename T> uint fixed() { Plain p; return visit(p, 1u); }
static const uint level = 91;
typedef double Word;
}

namespace later { static const uint level = 92; }
using namespace later;
uint rank(uint x) { return 93; }
uint visit(Plain p, uint x) { return 94; }
namespace shapes { uint measure(Disc d) { return 4; } }
template <typename T> struct Box {};
namespace shapes { template <typename T> uint measure(Box<T> b) { return 5; } }

template <typename T> struct Base { uint helper() { return 8; } };
struct Fixed { uint own() { return 9; } };
template <typename T> struct Derived : Base<T> {
    uint plain() { return helper(); }
    uint through_this() { return this.helper(); }
};
template <typename T> struct FromFixed : Fixed { uint get() { return own(); } };

[numthreads(1, 1, 1)]
void main()
{
    shapes::Disc disc;
    Box<shapes::Disc> box;
    Derived<int> derived;
    FromFixed<int> from_fixed;
    emit(inner::variable<int>());
    emit(inner::overload(1u));
    emit(inner::type<int>());
    emit(inner::area(disc));
    emit(inner::area(box));
    emit(inner::fixed<int>());
    emit(derived.plain());
    emit(derived.through_this());
    emit(from_fixed.get());
}
