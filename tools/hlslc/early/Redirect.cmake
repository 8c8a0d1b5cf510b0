# A script that turns each reference of OBJECT to an outside function NAME into one to early_NAME, and writes to STUBS
# a weak early_NAME that starts the C library first. It needs NM and OBJCOPY too. early.h says why.
set(left_alone "^(stdin|stdout|stderr|_GLOBAL_OFFSET_TABLE_|__popcountdi2|early_.*)$")

execute_process(COMMAND ${NM} --undefined-only --format=posix ${OBJECT}
    OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^ \n]+ U" names "${symbols}")
list(TRANSFORM names REPLACE " U$" "")
list(FILTER names EXCLUDE REGEX "${left_alone}")

execute_process(COMMAND ${NM} --format=sysv ${OBJECT} OUTPUT_VARIABLE kinds COMMAND_ERROR_IS_FATAL ANY)
if(kinds MATCHES "__stack_chk_fail|\\| +TLS\\|")
    file(REMOVE ${OBJECT})
    message(FATAL_ERROR "The program's code needs a thread pointer. Configure with -DHLSLC_EARLY_START=OFF.")
endif()

set(stubs "    .section .note.GNU-stack, \"\", @progbits\n")
foreach(name ${names})
    string(APPEND stubs "    .section .text.early_${name}, \"ax\"\n    .weak early_${name}\n"
        "early_${name}:\n    mov $${name}, %r11\n    jmp early_start_and_jump\n")
endforeach()
file(WRITE ${STUBS} "${stubs}")

list(TRANSFORM names REPLACE "(.+)" "--redefine-sym=\\1=early_\\1")
# The linker would scatter mergeable strings among those of SPIRV-Tools, on many more pages.
set(sections .rodata.str1.1 .rodata.str1.8 .rodata.cst8 .rodata.cst16)
list(TRANSFORM sections REPLACE "(.+)" "--rename-section=\\1=.rodata.literals,alloc,load,readonly,data,contents")
execute_process(COMMAND ${OBJCOPY} ${names} ${sections} ${OBJECT} COMMAND_ERROR_IS_FATAL ANY)
