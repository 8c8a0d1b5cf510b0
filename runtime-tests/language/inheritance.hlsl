// A derived struct starts with its base's members, hides its methods, and converts to it.
// --expect output = int 1 2 5 105 105 7
#include "../emit.hlsli"

struct Base {
    int a;
    int name() { return 1; }
    void raise() { a += 100; }
};

struct Derived : Base {
    int b;
    int name() { return 2; }
};

int read(Base base) { return base.a; }

[numthreads(1, 1, 1)]
void main()
{
    Derived derived;
    derived.a = opaque(5);
    derived.b = 7;
    Base base = (Base)derived;
    emit(int3(base.name(), derived.name(), read(derived)));
    derived.raise();
    emit(int3(derived.a, read(derived), derived.b));
}
