# The target hlslc_spirv_tools: SPIRV-Headers and, unless it is turned off, SPIRV-Tools with its optimizer. CMake looks
# in vcpkg's and Homebrew's folders by itself.
find_path(HLSLC_SPIRV_HEADERS_DIR spirv/unified1/spirv.h PATHS ENV VULKAN_SDK PATH_SUFFIXES include)
hlslc_require(HLSLC_SPIRV_HEADERS_DIR SPIRV-Headers spirv-headers)
add_library(hlslc_spirv_tools INTERFACE)
target_include_directories(hlslc_spirv_tools SYSTEM INTERFACE ${HLSLC_SPIRV_HEADERS_DIR})
if(NOT HLSLC_SPIRV_TOOLS)
    return()
endif()

find_path(HLSLC_SPIRV_TOOLS_DIR spirv-tools/libspirv.h PATHS ENV VULKAN_SDK PATH_SUFFIXES include)
find_library(HLSLC_SPIRV_TOOLS_LIBRARY NAMES SPIRV-Tools PATHS ENV VULKAN_SDK PATH_SUFFIXES lib)
find_library(HLSLC_SPIRV_OPT_LIBRARY NAMES SPIRV-Tools-opt PATHS ENV VULKAN_SDK PATH_SUFFIXES lib)
foreach(found HLSLC_SPIRV_TOOLS_DIR HLSLC_SPIRV_TOOLS_LIBRARY HLSLC_SPIRV_OPT_LIBRARY)
    hlslc_require(${found} "SPIRV-Tools, or else -DHLSLC_SPIRV_TOOLS=OFF" spirv-tools)
endforeach()

# The installed package names these libraries too.
set(HLSLC_SPIRV_LIBRARIES ${HLSLC_SPIRV_OPT_LIBRARY} ${HLSLC_SPIRV_TOOLS_LIBRARY})

target_include_directories(hlslc_spirv_tools SYSTEM INTERFACE ${HLSLC_SPIRV_TOOLS_DIR})
target_link_libraries(hlslc_spirv_tools INTERFACE ${HLSLC_SPIRV_LIBRARIES})

# An older validator checks modules for Vulkan 1.4 by the rules of 1.3, which has the same version of SPIR-V.
file(STRINGS ${HLSLC_SPIRV_TOOLS_DIR}/spirv-tools/libspirv.h knows_vulkan_1_4 REGEX "SPV_ENV_VULKAN_1_4,")
if(knows_vulkan_1_4)
    target_compile_definitions(hlslc_spirv_tools INTERFACE HLSLC_VALIDATES_VULKAN_1_4)
endif()
