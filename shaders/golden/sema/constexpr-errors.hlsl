// A call that cannot be a constant is an error where one is needed, with a note on what is in the way.
// RUN: not %hlslc -T cs_6_0 -HV 202x -Wno-return-type %s 2>&1 | FileCheck %s --implicit-check-not=error:

int ordinary() { return 1; }
// CHECK: :[[@LINE+2]]:{{.*}} error: an array's length must be an integer constant
// CHECK: :[[@LINE+1]]:{{.*}} note: 'int ordinary()' is not constexpr
static int a[ordinary()];

int uniform_value;
constexpr int reads(bool really) { return really ? uniform_value : 1; }
static_assert(reads(false) == 1);
// CHECK: :[[@LINE+2]]:{{.*}} error: a static assertion needs a constant
// CHECK: :[[@LINE-3]]:52: note: the value of 'uniform_value' is not known when compiling
static_assert(reads(true));

constexpr int later();
// CHECK: :[[@LINE+2]]:{{.*}} error: a constexpr variable needs a constant value
// CHECK: note: the definition of 'int later()' is not complete here
constexpr int b = later();

constexpr int at(int i) { int items[2]; items[0] = 0; return 1 / items[i]; }
// CHECK: error: an enumerator must be an integer constant
// CHECK: note: this divides by zero
enum Divided { DIVIDED = at(0) };
// CHECK: error: an enumerator must be an integer constant
// CHECK: note: this is read before it is written
enum Unset { UNSET = at(1) };
// CHECK: error: an enumerator must be an integer constant
// CHECK: note: index -1 is out of bounds for 'int[2]'
enum Outside { OUTSIDE = at(-1) };

RWBuffer<int> buffer;
static int counter;
constexpr int does(int what)
{
    if (what == 0)
        GroupMemoryBarrier();
    if (what == 1)
        buffer[0] = 1;
    if (what == 2)
        counter++;
    if (what == 3)
        return does(what);
    if (what == 4)
        int huge[1 << 17], larger[1 << 17];
    while (what == 5) {}
    if (what == 6)
        static int kept = 1;
    if (what != 7)
        return 1;
}

// CHECK: error: a static assertion needs a constant
// CHECK: note: this call of 'GroupMemoryBarrier' cannot be computed when compiling
static_assert(does(0));
// CHECK: error: a static assertion needs a constant
// CHECK: note: a 'RWBuffer<int>' cannot be part of a constant expression
static_assert(does(1));
// CHECK: error: a static assertion needs a constant
// CHECK: note: the value of 'counter' is not known when compiling
static_assert(does(2));
// CHECK: error: a static assertion needs a constant
// CHECK: note: calls in a constant expression may nest only 256 deep
static_assert(does(3));
// CHECK: error: a static assertion needs a constant
// CHECK: note: a constant expression may hold only 262144 components at once
static_assert(does(4));
// CHECK: error: a static assertion needs a constant
// CHECK: note: a constant expression may take only 16777216 steps
static_assert(does(5));
// CHECK: error: a static assertion needs a constant
// CHECK: note: a static variable cannot be part of a constant expression
static_assert(does(6));
// CHECK: error: a static assertion needs a constant
// CHECK: note: 'does' ends here without returning a value
static_assert(does(7));

[numthreads(1, 1, 1)]
void main()
{
    const int computed_by_the_shader = reads(true);
}
