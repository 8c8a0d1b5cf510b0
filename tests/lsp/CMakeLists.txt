# Each test_*.py drives hlslc-lsp as an editor does.
file(GLOB names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
list(TRANSFORM names REPLACE "^test_(.*)\\.py$" "\\1")
foreach(name ${names})
    set(when)
    if(name STREQUAL cuts AND NOT HLSLC_SANITIZE)
        set(when CONFIGURATIONS Full) # it is long, and worth most under the sanitizers
    endif()
    add_test(NAME lsp/${name} ${when} COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(lsp/${name} PROPERTIES ENVIRONMENT HLSLC_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 900)
endforeach()
set_tests_properties(lsp/neovim PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
