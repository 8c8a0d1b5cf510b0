# The compiler as libraries. hlslc_internal shows every symbol and header, for the project's own programs and tests.
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

set(patterns support/*.c frontend/*.c sema/*.c codegen/*.c codegen/*.cpp api/*.c)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
list(FILTER sources EXCLUDE REGEX "/api/dxc/[^/]*$")

add_library(hlslc_internal STATIC ${sources} ${HLSLC_GENERATED_FILES})
set_target_properties(hlslc_internal PROPERTIES POSITION_INDEPENDENT_CODE ON LINKER_LANGUAGE CXX)
target_include_directories(hlslc_internal PUBLIC ${PROJECT_SOURCE_DIR} ${HLSLC_GENERATED_DIR})
target_link_libraries(hlslc_internal PUBLIC hlslc_spirv_tools Threads::Threads m stdc++)
add_library(hlslc::library ALIAS hlslc_internal)
