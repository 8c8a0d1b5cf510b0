// A cbuffer's members are global even inside a namespace, and a value never stands in for a namespace.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s
// RUN: not %hlslc -T ps_6_0 -D BROKEN %s 2>&1 | FileCheck %s --check-prefix=ERROR

namespace frame {
cbuffer Constants { float time; }
static float scale = 2;
}

#ifdef BROKEN
using namespace frame;
// ERROR: :[[@LINE+1]]:7: error: 'scale' is not a type
using scale::x;
#endif

// CHECK: OpMemberName %type_Constants 0 "time"
// CHECK: OpFMul %float
float main() : SV_Target
{
    return time * frame::scale;
}
