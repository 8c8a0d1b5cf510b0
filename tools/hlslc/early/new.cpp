/* Gives SPIRV-Tools the program's heap. The other forms of new and delete call these. */
#include <new>

extern "C" void *early_malloc(std::size_t size);
extern "C" void early_free(void *memory);

void *operator new(std::size_t size)
{
    void *memory = early_malloc(size);
    return memory ? memory : throw std::bad_alloc();
}

void operator delete(void *memory) noexcept
{
    early_free(memory);
}

void operator delete(void *memory, std::size_t) noexcept
{
    early_free(memory);
}
