// An error in a template names the instance and what asked for it, and endless instantiation meets a limit.
// RUN: not %hlslc -T cs_6_0 %s 2>&1 | FileCheck %s
// RUN: not %hlslc -T cs_6_0 -D ENDLESS %s 2>&1 | FileCheck %s --check-prefix=ENDLESS

struct Empty {};

template <typename T> T twice(T x)
{
    // CHECK: :[[@LINE+1]]:14: error: '+' cannot be applied to 'Empty' and 'Empty'
    return x + x;
}

#ifdef ENDLESS
// ENDLESS: error: templates nest too deeply: the limit is 256
template <int N> struct Deep { static const int value = Deep<N + 1>::value; };
static const int deepest = Deep<0>::value;
#endif

[numthreads(1, 1, 1)]
void main()
{
    Empty empty;
    // CHECK: :[[@LINE+1]]:5: note: in the instantiation of 'twice<Empty>' that is asked for here
    twice(empty);
}
