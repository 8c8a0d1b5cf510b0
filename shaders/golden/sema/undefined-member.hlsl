// RUN: not %hlslc -T ps_6_0 %s 2>&1 | FileCheck %s --implicit-check-not=error:

template <typename T> struct Limits {
    static const T largest;
    static const T unused;
};

float main() : SV_Target
{
    // CHECK: :[[@LINE+1]]:27: error: the static member 'largest' of 'Limits<float>' is declared but not defined
    return Limits<float>::largest + sizeof(Limits<float>::unused);
}
