# Has the linker put together what one run of hlslc uses. Linux maps a program 64 KiB at a time, and each such piece
# costs about a hundredth of a small compile. The libraries' members are those that a validated compile reaches with
# glibc 2.36 and GCC 12; a name that matches nothing does no harm.
set(libc_members
    libc-start libc-tls libc_early_init init-first init-misc bsd-_setjmp setjmp sigjmp brk sbrk getenv getrandom
    getrlimit64 malloc cxa_atexit elision-conf pthread_mutex_conf pthread_mutex_lock pthread_mutex_unlock pthread_once
    cleanup_compat dl-debug dl-early_allocate dl-find_object dl-load dl-lookup dl-object dl-profstub dl-reloc-static-pie
    dl-setup_hash dl-support dl-tls dl-tls_init_tp dl-tunables newlocale uselocale ctype-info gconv_simple btowc wctob
    wctype_l genops iofflush libc-cleanup
    # These choose a function for the processor.
    memchr memcmp memcpy memmove mempcpy memset rawmemchr stpcpy stpncpy strcasecmp strcasecmp_l strchr strchrnul strcmp
    strcpy strcspn strlen strncase strncase_l strncmp strncpy strnlen strpbrk strrchr strspn strstr wcschr wcscmp wcslen
    wcsnlen wmemchr wmemset)
set(libc_chosen_members memchr-sse2 memcmp-sse2 memmove-sse2* memset-sse2* strcmp-sse2* strlen-sse2 strrchr-sse2)
set(libm_members e_asin e_atan2 e_exp e_log e_log2 e_pow s_atan s_ceil s_floor s_nearbyint s_sin s_tan s_trunc)
set(libstdc++_members
    ios ios_init ios_locale ios-inst locale locale_init cow-locale_init c++locale *_members *_members_cow codecvt ctype
    ctype_configure_char dyncast si_class_type_info vmi_class_type_info guard new_opnt hashtable_c++0x list tree)

# First what every compile needs, then the libraries' start, then the validator.
set(inputs
    "*/early/*.o(.text .text.* .rodata .rodata.*)" "*core.o(.text.hot)" "*core.o(.rodata)"
    "*core.o(.text .text.startup)" "*/stubs.s.o(.text.*)" "*core.o(.text.unlikely)"
    "*(.text.startup .text.startup.*)" "*/crt*.o(.text)" "*libgcc_eh.a:unwind-dw2-fde*(.text)")
macro(add_members archive members sections)
    foreach(member ${${members}})
        list(APPEND inputs "*${archive}.a:${member}.o(${sections})")
    endforeach()
endmacro()
add_members(libm* libm_members .text)
add_members(libc libc_members ".text .rodata .rodata.*")
add_members(libc libc_chosen_members .text)
add_members(libstdc++ libstdc++_members ".text .text._* .rodata .rodata.*")
list(APPEND inputs
    "*libstdc++.a:*(.text.*_facet* .text.*__timepunct*C2* .text.*messages*C2* .text.*basic_string*_M_*)"
    "*/optimizer.cpp.o(.text .text._* .text.spirv_*)"
    "*libSPIRV-Tools.a:*(.text .text._*)" "*libSPIRV-Tools.a:*(.rodata .rodata.*)" "*(.rodata.cst*)"
    "*libstdc++.a:*(.rodata.str*)" "*libc.a:C-ctype.o(.rodata .rodata.*)")

list(JOIN inputs "\n" inputs)
set(script ${CMAKE_CURRENT_BINARY_DIR}/layout.ld)
# Data that ends with a whole page spares the kernel a copy of that page, in which to clear the rest.
file(CONFIGURE OUTPUT ${script} @ONLY CONTENT [[
SECTIONS { .text.early : { @inputs@ } } INSERT BEFORE .text;
SECTIONS { .data.end : { BYTE(0) . = ALIGN(4096); } } INSERT BEFORE .bss;
SECTIONS { .bss.early : ALIGN(4096) { */early/*.o(.bss .bss.*) */early/*.o(.lbss) } } INSERT AFTER .bss;
]])

# Not every linker can add to its own script.
set(CMAKE_REQUIRED_LINK_OPTIONS -static -T ${script})
check_c_source_compiles("int main(void) { return 0; }" HLSLC_CAN_ORDER_SECTIONS)
if(HLSLC_CAN_ORDER_SECTIONS)
    target_link_options(hlslc PRIVATE -T ${script})
    set_property(TARGET hlslc APPEND PROPERTY LINK_DEPENDS ${script})
endif()
