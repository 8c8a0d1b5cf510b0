# Stops the configure step, naming the Debian package, unless the variable `found` is true.
function(hlslc_require found what package)
    if(NOT ${found})
        message(FATAL_ERROR "hlslc needs ${what}. On Debian or Ubuntu, install the package ${package}, "
            "or run scripts/install-packages, which installs all that hlslc needs.")
    endif()
endfunction()

# Finds a program under one of the names that follow `package`.
function(hlslc_require_program variable package)
    find_program(${variable} NAMES ${ARGN})
    hlslc_require(${variable} "the program ${ARGV2}" "${package}")
endfunction()
