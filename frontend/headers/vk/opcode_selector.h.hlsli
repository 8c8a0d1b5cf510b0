// Arithmetic and conversions that pick their instruction by a component type, and so work alike on scalars, vectors
// and cooperative matrices.
#pragma once

// __builtin_spv_NAME is the instruction, and vk::util::__NAME its opcode.
#define __HLSLC_OPCODE(name, opcode) namespace vk { namespace util { static const uint __##name = opcode; } }
#define __HLSLC_UNARY(name, opcode) __HLSLC_OPCODE(name, opcode) \
    template <typename T> [[vk::ext_instruction(opcode)]] T __builtin_spv_##name(T value);
#define __HLSLC_BINARY(name, opcode) __HLSLC_OPCODE(name, opcode) \
    template <typename T> [[vk::ext_instruction(opcode)]] T __builtin_spv_##name(T left, T right);
#define __HLSLC_CONVERSION(name, opcode) __HLSLC_OPCODE(name, opcode) \
    template <typename To, typename From> [[vk::ext_instruction(opcode)]] To __builtin_spv_##name(From value);

__HLSLC_UNARY(CopyObject, 83)
__HLSLC_CONVERSION(ConvertFtoU, 109)
__HLSLC_CONVERSION(ConvertFtoS, 110)
__HLSLC_CONVERSION(ConvertSToF, 111)
__HLSLC_CONVERSION(ConvertUToF, 112)
__HLSLC_CONVERSION(UConvert, 113)
__HLSLC_CONVERSION(SConvert, 114)
__HLSLC_CONVERSION(FConvert, 115)
__HLSLC_CONVERSION(Bitcast, 124)
__HLSLC_UNARY(SNegate, 126)
__HLSLC_UNARY(FNegate, 127)
__HLSLC_BINARY(IAdd, 128)
__HLSLC_BINARY(FAdd, 129)
__HLSLC_BINARY(ISub, 130)
__HLSLC_BINARY(FSub, 131)
__HLSLC_BINARY(IMul, 132)
__HLSLC_BINARY(FMul, 133)
__HLSLC_BINARY(UDiv, 134)
__HLSLC_BINARY(SDiv, 135)
__HLSLC_BINARY(FDiv, 136)

#undef __HLSLC_OPCODE
#undef __HLSLC_UNARY
#undef __HLSLC_BINARY
#undef __HLSLC_CONVERSION

namespace vk {
namespace util {

template <uint opcode, typename Result, typename T> [[vk::ext_instruction(opcode)]] Result __apply(T a);
template <uint opcode, typename T> [[vk::ext_instruction(opcode)]] T __apply(T a, T b);

// Of three opcodes, the one for this kind of component.
template <typename Component, uint ifFloat, uint ifSigned, uint ifUnsigned> struct __ByKind {
    static const uint value = Component(0.5) != Component(0) ? ifFloat
                              : Component(-1) < Component(0) ? ifSigned
                                                             : ifUnsigned;
};

template <typename Component> struct ArithmeticSelector {
    template <uint ifFloat, uint ifSigned, uint ifUnsigned, typename T> static T __binary(T a, T b)
    {
        return __apply<__ByKind<Component, ifFloat, ifSigned, ifUnsigned>::value, T>(a, b);
    }

    template <typename T> static T Add(T a, T b) { return __binary<__FAdd, __IAdd, __IAdd>(a, b); }
    template <typename T> static T Sub(T a, T b) { return __binary<__FSub, __ISub, __ISub>(a, b); }
    template <typename T> static T Mul(T a, T b) { return __binary<__FMul, __IMul, __IMul>(a, b); }
    template <typename T> static T Div(T a, T b) { return __binary<__FDiv, __SDiv, __UDiv>(a, b); }

    template <typename T> static T Negate(T a)
    {
        return __apply<__ByKind<Component, __FNegate, __SNegate, __SNegate>::value, T>(a);
    }
};

// A scalar, vector or cooperative matrix like T, with other components.
template <typename T, typename Component> struct __Like { using type = Component; };
template <typename Old, int size, typename Component> struct __Like<vector<Old, size>, Component> {
    using type = vector<Component, size>;
};
template <uint opcode, typename Old, typename Scope, typename Rows, typename Columns, typename Use, typename Component>
struct __Like<SpirvOpaqueType<opcode, Old, Scope, Rows, Columns, Use>, Component> {
    using type = SpirvOpaqueType<opcode, Component, Scope, Rows, Columns, Use>;
};

// Convert<T>(value) gives what a cast of each component would.
template <typename From, typename To> struct ConversionSelector {
    static const bool __resizes = sizeof(From) != sizeof(To);
    static const uint __fromFloat =
        __ByKind<To, __resizes ? __FConvert : __CopyObject, __ConvertFtoS, __ConvertFtoU>::value;
    static const uint __fromSigned = __ByKind<To, __ConvertSToF, __resizes ? __SConvert : __CopyObject,
                                              __resizes ? __SConvert : __Bitcast>::value;
    // Only a narrowing gets here with OpSConvert, and that drops the same bits for either sign.
    static const uint __fromUnsigned = __ByKind<To, __ConvertUToF, __resizes ? __SConvert : __Bitcast,
                                                __resizes ? __UConvert : __CopyObject>::value;

    template <typename T, typename S> static T Convert(S value)
    {
        return __apply<__ByKind<From, __fromFloat, __fromSigned, __fromUnsigned>::value, T>(value);
    }
};

// OpUConvert, which fills with zeros, cannot have a signed result.
template <typename Unsigned> struct __WideningSelector {
    template <typename T, typename S> static T Convert(S value)
    {
        return __apply<__Bitcast, T>(__apply<__UConvert, typename __Like<T, Unsigned>::type>(value));
    }
};
template <> struct ConversionSelector<uint, int64_t> : __WideningSelector<uint64_t> {};
#if __HLSL_ENABLE_16_BIT
template <> struct ConversionSelector<uint16_t, int> : __WideningSelector<uint> {};
template <> struct ConversionSelector<uint16_t, int64_t> : __WideningSelector<uint64_t> {};
#endif

}
}
