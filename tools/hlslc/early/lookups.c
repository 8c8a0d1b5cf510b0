/* Remembers the searches that SPIRV-Tools makes in its constant tables for each instruction and operand. They take an
 * eighth of the validator's time. The build names the two functions, and has the linker send their callers here. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int FindOpcode(int environment, const void *table, uint32_t opcode, const void **row);
typedef int FindOperand(int environment, const void *table, int type, uint32_t value, const void **row);

FindOpcode search_opcodes __asm__("__real_" FIND_OPCODE) __attribute__((weak));
FindOperand search_operands __asm__("__real_" FIND_OPERAND) __attribute__((weak));
FindOpcode find_opcode __asm__("__wrap_" FIND_OPCODE);
FindOperand find_operand __asm__("__wrap_" FIND_OPERAND);

enum { MEMO_BITS = 7, OPCODES = -1 };

typedef struct Memo {
    bool is_filled;
    int8_t environment, type, failure;
    uint32_t value;
    const void *row;
} Memo;

static int find(int environment, const void *table, int type, uint32_t value, const void **row)
{
    static _Thread_local Memo memos[1 << MEMO_BITS];
    Memo *memo = &memos[(value + ((uint32_t)type << 12)) * 0x9e3779b1u >> (32 - MEMO_BITS)];
    if (!memo->is_filled || memo->value != value || memo->type != type || memo->environment != environment) {
        const void *found = NULL;
        int failure = type == OPCODES ? search_opcodes(environment, table, value, &found)
                                      : search_operands(environment, table, type, value, &found);
        *memo = (Memo){true, (int8_t)environment, (int8_t)type, (int8_t)failure, value, found};
    }
    if (!memo->failure)
        *row = memo->row;
    return memo->failure;
}

int find_opcode(int environment, const void *table, uint32_t opcode, const void **row)
{
    return find(environment, table, OPCODES, opcode, row);
}

int find_operand(int environment, const void *table, int type, uint32_t value, const void **row)
{
    return find(environment, table, type, value, row);
}
