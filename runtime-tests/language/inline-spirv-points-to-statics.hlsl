// A static variable whose address goes to inline SPIR-V keeps the storage class that the shader's pointer type names.
// --expect output = 5 7
#include "../emit.hlsli"

typedef vk::SpirvOpaqueType<32, vk::Literal<vk::integral_constant<uint, 6> >, uint> PrivatePointer;

[[vk::ext_instruction(83)]] PrivatePointer address_of([[vk::ext_reference]] uint variable);
[[vk::ext_instruction(61)]] uint load(PrivatePointer pointer);

static uint whole = 5;
static uint parts[2] = {6, 7};

[numthreads(1, 1, 1)]
void main()
{
    uint first = load(address_of(whole)), second = load(address_of(parts[1]));
    emit(uint2(first, second));
}
