// SPV_KHR_cooperative_matrix: matrices whose components are spread over the threads of a scope. All of those threads
// must make each call together, with equal arguments, except for Get and Set.
#pragma once

#if __SPIRV_MAJOR_VERSION__ == 1 && __SPIRV_MINOR_VERSION__ < 6
#error cooperative matrices need -fspv-target-env=vulkan1.3 or later
#endif

#include <vk/opcode_selector.h>
#include <vk/spirv.h>

namespace vk {
namespace khr {
namespace __spirv {

template <typename T> using LocalPointer = SpirvOpaqueType<32, Literal<integral_constant<uint, 7> >, T>;

template <typename T, typename Matrix>
[[vk::ext_instruction(65)]] LocalPointer<T> AccessChain([[vk::ext_reference]] Matrix local, uint index);
template <typename T> [[vk::ext_instruction(61)]] T Load(LocalPointer<T> pointer);
template <typename T> [[vk::ext_instruction(62)]] void Store(LocalPointer<T> pointer, T value);
template <typename Matrix, typename T> [[vk::ext_instruction(80)]] Matrix CompositeConstruct(T value);
template <typename Matrix, typename T> [[vk::ext_instruction(143)]] Matrix MatrixTimesScalar(Matrix value, T factor);

// OpCooperativeMatrixLoadKHR and OpCooperativeMatrixStoreKHR. A scope follows an access that has a MakePointer bit.
template <typename Matrix, typename T>
[[vk::ext_instruction(4457)]] Matrix LoadPlace([[vk::ext_reference]] T first, uint layout, uint stride,
                                               [[vk::ext_literal]] uint access);
template <typename Matrix, typename T>
[[vk::ext_instruction(4457)]] Matrix LoadPlace([[vk::ext_reference]] T first, uint layout, uint stride,
                                               [[vk::ext_literal]] uint access, uint scope);
template <typename Matrix, typename Pointer>
[[vk::ext_instruction(4457)]] Matrix LoadPointee(Pointer first, uint layout, uint stride,
                                                 [[vk::ext_literal]] uint access, uint scope);
template <typename Matrix, typename T>
[[vk::ext_instruction(4458)]] void StorePlace([[vk::ext_reference]] T first, Matrix value, uint layout, uint stride,
                                              [[vk::ext_literal]] uint access);
template <typename Matrix, typename T>
[[vk::ext_instruction(4458)]] void StorePlace([[vk::ext_reference]] T first, Matrix value, uint layout, uint stride,
                                              [[vk::ext_literal]] uint access, uint scope);
template <typename Matrix, typename Pointer>
[[vk::ext_instruction(4458)]] void StorePointee(Pointer first, Matrix value, uint layout, uint stride,
                                                [[vk::ext_literal]] uint access, uint scope);

// The operand is the argument's type.
template <typename Matrix> [[vk::ext_instruction(4460)]] uint CooperativeMatrixLength([[vk::ext_literal]] Matrix type);

template <typename Left, typename Right, typename Sum>
[[vk::ext_instruction(4459)]] Sum CooperativeMatrixMulAdd(Left a, Right b, Sum c, [[vk::ext_literal]] uint operands);

static const uint visibleAccess = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerVisibleMask;
static const uint availableAccess = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerAvailableMask;
static const uint allSigned = CooperativeMatrixOperandsMatrixASignedComponentsKHRMask |
                              CooperativeMatrixOperandsMatrixBSignedComponentsKHRMask |
                              CooperativeMatrixOperandsMatrixCSignedComponentsKHRMask |
                              CooperativeMatrixOperandsMatrixResultSignedComponentsKHRMask;

template <uint operands, typename Left, typename Right, typename Sum> Sum multiplyAdd(Left a, Right b, Sum c)
{
    return Sum::__of(CooperativeMatrixMulAdd(a._matrix, b._matrix, c._matrix,
                                             operands | (Sum::hasSignedIntegerComponentType ? allSigned : 0)));
}

}

template <typename Component, Scope scope, uint rows, uint columns, CooperativeMatrixUse use>
struct CooperativeMatrix {
    using SpirvMatrixType =
        SpirvOpaqueType<4456, Component, integral_constant<uint, scope>, integral_constant<uint, rows>,
                        integral_constant<uint, columns>, integral_constant<uint, use> >;
    using __Math = util::ArithmeticSelector<Component>;

    static const bool hasSignedIntegerComponentType = Component(0.5) == Component(0) && Component(-1) < Component(0);

    // The capabilities are CooperativeMatrixKHR and VulkanMemoryModel.
    [[vk::ext_extension("SPV_KHR_cooperative_matrix")]] [[vk::ext_capability(6022)]] [[vk::ext_capability(5345)]]
    SpirvMatrixType _matrix;

    static CooperativeMatrix __of(SpirvMatrixType value)
    {
        CooperativeMatrix wrapped;
        wrapped._matrix = value;
        return wrapped;
    }

    static CooperativeMatrix Splat(Component value)
    {
        return __of(__spirv::CompositeConstruct<SpirvMatrixType>(value));
    }

    // ---- The components that this thread holds, in an order of the driver's choosing ----

    static uint GetLength() { return __spirv::CooperativeMatrixLength(Splat(0)._matrix); }

    // These work on a copy, since the object may be a static variable, to which a LocalPointer cannot point.
    Component Get(uint index)
    {
        SpirvMatrixType copy = _matrix;
        return __spirv::Load<Component>(__spirv::AccessChain<Component>(copy, index));
    }

    void Set(Component value, uint index)
    {
        SpirvMatrixType copy = _matrix;
        __spirv::Store<Component>(__spirv::AccessChain<Component>(copy, index), value);
        _matrix = copy;
    }

    // ---- Component by component ----

    CooperativeMatrix negate() { return __of(__Math::Negate(_matrix)); }
    CooperativeMatrix operator+(CooperativeMatrix right) { return __of(__Math::Add(_matrix, right._matrix)); }
    CooperativeMatrix operator-(CooperativeMatrix right) { return __of(__Math::Sub(_matrix, right._matrix)); }
    CooperativeMatrix operator*(CooperativeMatrix right) { return __of(__Math::Mul(_matrix, right._matrix)); }
    CooperativeMatrix operator/(CooperativeMatrix right) { return __of(__Math::Div(_matrix, right._matrix)); }
    CooperativeMatrix operator*(Component factor) { return __of(__spirv::MatrixTimesScalar(_matrix, factor)); }

    template <typename To> CooperativeMatrix<To, scope, rows, columns, use> cast()
    {
        using Result = CooperativeMatrix<To, scope, rows, columns, use>;
        using Selector = util::ConversionSelector<Component, To>;
        return Result::__of(Selector::template Convert<typename Result::SpirvMatrixType>(_matrix));
    }

    // ---- Memory ----
    // `access` is a MemoryAccessMask, and may be left out. `stride` counts the T's from one row or column to the next.
    // Groupshared memory is coherent within the group, and the Coherent methods within the queue family.

    template <uint access, CooperativeMatrixLayout layout, typename T>
    static CooperativeMatrix Load(StructuredBuffer<T> buffer, uint index, uint stride)
    {
        return __of(__spirv::LoadPlace<SpirvMatrixType>(buffer[index], layout, stride, access));
    }

    template <uint access, CooperativeMatrixLayout layout, typename T>
    static CooperativeMatrix Load(RWStructuredBuffer<T> buffer, uint index, uint stride)
    {
        return __of(__spirv::LoadPlace<SpirvMatrixType>(buffer[index], layout, stride, access));
    }

    template <uint access, CooperativeMatrixLayout layout, typename T>
    static CooperativeMatrix CoherentLoad(globallycoherent RWStructuredBuffer<T> buffer, uint index, uint stride)
    {
        return __of(__spirv::LoadPlace<SpirvMatrixType>(buffer[index], layout, stride, access | __spirv::visibleAccess,
                                                        ScopeQueueFamily));
    }

    template <uint access, CooperativeMatrixLayout layout, typename T>
    static CooperativeMatrix Load(WorkgroupSpirvPointer<T> first, uint stride)
    {
        return __of(__spirv::LoadPointee<SpirvMatrixType>(first, layout, stride, access | __spirv::visibleAccess,
                                                          ScopeWorkgroup));
    }

    template <uint access, CooperativeMatrixLayout layout, typename T>
    void Store(RWStructuredBuffer<T> buffer, uint index, uint stride)
    {
        __spirv::StorePlace(buffer[index], _matrix, layout, stride, access);
    }

    template <uint access, CooperativeMatrixLayout layout, typename T>
    void CoherentStore(globallycoherent RWStructuredBuffer<T> buffer, uint index, uint stride)
    {
        __spirv::StorePlace(buffer[index], _matrix, layout, stride, access | __spirv::availableAccess,
                            ScopeQueueFamily);
    }

    template <uint access, CooperativeMatrixLayout layout, typename T>
    void Store(WorkgroupSpirvPointer<T> first, uint stride)
    {
        __spirv::StorePointee(first, _matrix, layout, stride, access | __spirv::availableAccess, ScopeWorkgroup);
    }

#define __HLSLC_PLAIN_ACCESS(Result, name, parameters, arguments) \
    template <CooperativeMatrixLayout layout, typename T> Result name parameters { return name<0, layout> arguments; }

    __HLSLC_PLAIN_ACCESS(static CooperativeMatrix, Load, (StructuredBuffer<T> b, uint i, uint s), (b, i, s))
    __HLSLC_PLAIN_ACCESS(static CooperativeMatrix, Load, (RWStructuredBuffer<T> b, uint i, uint s), (b, i, s))
    __HLSLC_PLAIN_ACCESS(static CooperativeMatrix, Load, (WorkgroupSpirvPointer<T> p, uint s), (p, s))
    __HLSLC_PLAIN_ACCESS(static CooperativeMatrix, CoherentLoad,
                         (globallycoherent RWStructuredBuffer<T> b, uint i, uint s), (b, i, s))
    __HLSLC_PLAIN_ACCESS(void, Store, (RWStructuredBuffer<T> b, uint i, uint s), (b, i, s))
    __HLSLC_PLAIN_ACCESS(void, Store, (WorkgroupSpirvPointer<T> p, uint s), (p, s))
    __HLSLC_PLAIN_ACCESS(void, CoherentStore, (globallycoherent RWStructuredBuffer<T> b, uint i, uint s), (b, i, s))

#undef __HLSLC_PLAIN_ACCESS
};

// The three places in a * b + c.
template <typename Component, Scope scope, uint rows, uint columns>
using CooperativeMatrixA = CooperativeMatrix<Component, scope, rows, columns, CooperativeMatrixUseMatrixAKHR>;
template <typename Component, Scope scope, uint rows, uint columns>
using CooperativeMatrixB = CooperativeMatrix<Component, scope, rows, columns, CooperativeMatrixUseMatrixBKHR>;
template <typename Component, Scope scope, uint rows, uint columns>
using CooperativeMatrixAccumulator =
    CooperativeMatrix<Component, scope, rows, columns, CooperativeMatrixUseMatrixAccumulatorKHR>;

template <typename Component, Scope scope, uint rows, uint columns, uint inner>
CooperativeMatrixAccumulator<Component, scope, rows, columns>
cooperativeMatrixMultiplyAdd(CooperativeMatrixA<Component, scope, rows, inner> a,
                             CooperativeMatrixB<Component, scope, inner, columns> b,
                             CooperativeMatrixAccumulator<Component, scope, rows, columns> c)
{
    return __spirv::multiplyAdd<CooperativeMatrixOperandsMaskNone>(a, b, c);
}

// The addition clamps where it would overflow.
template <typename Component, Scope scope, uint rows, uint columns, uint inner>
CooperativeMatrixAccumulator<Component, scope, rows, columns>
cooperativeMatrixSaturatingMultiplyAdd(CooperativeMatrixA<Component, scope, rows, inner> a,
                                       CooperativeMatrixB<Component, scope, inner, columns> b,
                                       CooperativeMatrixAccumulator<Component, scope, rows, columns> c)
{
    return __spirv::multiplyAdd<CooperativeMatrixOperandsSaturatingAccumulationKHRMask>(a, b, c);
}

}
}
