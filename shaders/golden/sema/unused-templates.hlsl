// RUN: not %hlslc -T cs_6_0 %s 2>&1 | FileCheck %s --implicit-check-not=error:
// What does not depend on a template's parameters is checked even if the template is never used.

struct Plain { uint count; uint get() { return count; } };
template <typename T> struct Base { uint inherited; };
template <typename T> T make(uint seed);

template <typename T, int N> struct Silent : Base<T> {
    typedef T Part;
    using Base<T>::inherited;
    enum Kind { First = N, Second };
    struct Inner { T value; };
    Part parts[N];
    uint run(T x)
    {
        _Static_assert(sizeof(Inner) == 4 && Second == 7, "these depend on the arguments");
        struct Local { T a; } local = {x};
        float3 v = make<T>(1);
        if (N > 3)
            v[3] = later(x) + T::member + parts[0].field + inherited + other();
        return this.whatever;
    }
    uint other();
};

template <typename T> struct OnPlain : Plain {
    uint twice() { return count + get(); }
    // CHECK: :[[@LINE+1]]:5: error: use of undeclared identifier 'Missing'
    Missing field;
};

template <typename T> T broken(T x)
{
    Plain plain;
    // CHECK: :[[@LINE+1]]:11: error: no member named 'cout' in 'Plain'
    plain.cout = 1;
    // CHECK: :[[@LINE+1]]:16: error: use of undeclared identifier 'declared_later'
    return x * declared_later;
}

static const uint declared_later = 2;

[numthreads(1, 1, 1)]
void main() {}
