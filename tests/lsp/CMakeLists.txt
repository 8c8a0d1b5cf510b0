# Each test_*.py drives hlslc-lsp as an editor does.
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script ${scripts})
    string(REGEX REPLACE "^.*/test_(.*)\\.py$" "lsp/\\1" name ${script})
    add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} -B ${script})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT HLSLC_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 900)
endforeach()
set_tests_properties(lsp/neovim PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
