/* What C cannot say: the entry point, the stubs' shared half, and jumps that need no thread pointer. */
    .text

    .globl early_entry
early_entry:
    xor %ebp, %ebp
    mov %rsp, %rdi
    call early_run

/* Starts the library and jumps to %r11, with every register that can hold an argument as it was. */
    .globl early_start_and_jump
early_start_and_jump:
    .irp register, rdi, rsi, rdx, rcx, r8, r9, rax, r11
    push %\register
    .endr
    sub $136, %rsp
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movups %xmm\number, 16 * \number(%rsp)
    .endr
    call early_start_library
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movups 16 * \number(%rsp), %xmm\number
    .endr
    add $136, %rsp
    .irp register, r11, rax, r9, r8, rcx, rdx, rsi, rdi
    pop %\register
    .endr
    jmp *%r11

    .globl early__setjmp
early__setjmp:
    mov %rbx, (%rdi)
    mov %rbp, 8(%rdi)
    mov %r12, 16(%rdi)
    mov %r13, 24(%rdi)
    mov %r14, 32(%rdi)
    mov %r15, 40(%rdi)
    lea 8(%rsp), %rax
    mov %rax, 48(%rdi)
    mov (%rsp), %rax
    mov %rax, 56(%rdi)
    xor %eax, %eax
    ret

/* The second name is the one that _FORTIFY_SOURCE gives it. */
    .globl early_longjmp, early___longjmp_chk
early_longjmp:
early___longjmp_chk:
    cmp $1, %esi
    adc $0, %esi
    mov %esi, %eax
    mov (%rdi), %rbx
    mov 8(%rdi), %rbp
    mov 16(%rdi), %r12
    mov 24(%rdi), %r13
    mov 32(%rdi), %r14
    mov 40(%rdi), %r15
    mov 48(%rdi), %rsp
    jmp *56(%rdi)

    .section .note.GNU-stack, "", @progbits
