// Flags of one enum combine to that enum, a method takes a constant for `inout`, and spaces may be Unicode's.
// --expect output = uint 5 4 1 7 8 7
#include "../emit.hlsli"

enum Flags { First = 1, Second = 2, Third = 4 };
uint value_of(Flags flags) { return flags; }

struct Counter { uint count; };
struct Reader { uint next(inout Counter counter) { return counter.count++; } };
static const Counter start = {7};

[numthreads(1, 1, 1)]
void main()
{
    Flags flags = First | Third;
    emit(value_of(flags));
    emit(value_of(flags & Third));
    emit(value_of(flags ^ Third));
    Reader reader;
    const Counter local = {opaque(7u)};
    emit(reader.next(local));
    emit(reader.next(local));
  　emit(reader.next(start));
}
