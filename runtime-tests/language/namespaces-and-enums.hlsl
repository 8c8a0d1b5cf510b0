// Names resolve from the inside out, and enumerators count on from the one before.
// --expect output = int 1 2 3 5 0 5 6 -1 40
#include "../emit.hlsli"

static const int value = 1;

namespace outer {
static const int value = 2;
namespace inner {
static const int value = 3;
int sum() { return value + outer::value; }
}
}

namespace tools {
typedef int Amount;
Amount twice(Amount amount) { return 2 * amount; }
}
using namespace tools;

enum Colour { Red, Green = 5, Blue };
enum class Step : int { Back = -1, Forward = 1 };

[numthreads(1, 1, 1)]
void main()
{
    emit(int4(::value, outer::value, outer::inner::value, outer::inner::sum()));
    emit(int3(Red, Green, Colour::Blue));
    Step step = opaque(1) ? Step::Back : Step::Forward;
    emit((int)step);
    using Count = Amount;
    Count count = twice(20);
    emit(count);
}
