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
    "*/early/*.o(.text .text.* .rodata .rodata.*)" "*core.o(.text.hot)"
    "early_tables = .\;" "*core.o(.rodata)" "early_tables_end = .\;" "*core.o(.rodata.literals)"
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
    "*libstdc++.a:*(.rodata.str* .rodata.*money_base*)" "*libc.a:C-ctype.o(.rodata .rodata.*)")

list(JOIN inputs "\n" inputs)

# Not every linker can add to its own script, nor knows each word.
function(add_script name text)
    set(script ${CMAKE_CURRENT_BINARY_DIR}/${name}.ld)
    file(CONFIGURE OUTPUT ${script} @ONLY CONTENT "${text}")
    set(CMAKE_REQUIRED_LINK_OPTIONS -static -T ${script})
    string(TOUPPER HLSLC_CAN_LINK_${name} can_link)
    check_c_source_compiles("int main(void) { return 0; }" ${can_link})
    if(${can_link})
        target_link_options(hlslc PRIVATE "SHELL:-T \"${script}\"")
        set_property(TARGET hlslc APPEND PROPERTY LINK_DEPENDS ${script})
    endif()
endfunction()

add_script(layout [[
SECTIONS { .text.early : { @inputs@ } } INSERT BEFORE .text;
SECTIONS { .bss.early : ALIGN(4096) { */early/*.o(.bss .bss.*) */early/*.o(.lbss) } } INSERT AFTER .bss;
]])

# Only the libraries have data with initial values. It is loaded as part of the code, which spares the kernel a mapping,
# and library.c makes it writable when they start. Any section that is not named here is loaded as usual.
add_script(late_data [[
SECTIONS {
    .data.late (READONLY) : ALIGN(4096) {
        early_late_data = .;
        EXCLUDE_FILE(*core.o */early/*.o) *(.data.rel.ro* .data .data.* .tm_clone_table)
    }
    .got (READONLY) : { *(.got .igot) }
    .got.plt (READONLY) : { *(.got.plt .igot.plt) }
    __libc_subfreeres (READONLY) : { KEEP(*(__libc_subfreeres)) }
    __libc_IO_vtables (READONLY) : { KEEP(*(__libc_IO_vtables)) }
    __libc_atexit (READONLY) : { KEEP(*(__libc_atexit)) }
    .init_array (READONLY) : {
        __init_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*))) KEEP(*(.init_array))
        __init_array_end = .;
    }
    .fini_array (READONLY) : { KEEP(*(.fini_array .fini_array.*)) }
    .tdata (READONLY) : { *(.tdata .tdata.*) early_late_data_end = .; }
    .tbss (READONLY) : { *(.tbss .tbss.*) }
} INSERT AFTER .gcc_except_table;
]])
