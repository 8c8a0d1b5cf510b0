if(NOT HLSLC_RUNNER)
    return()
endif()

find_package(Vulkan QUIET)
hlslc_require(Vulkan_FOUND "the Vulkan loader and headers for hlslc-run" libvulkan-dev)
find_package(PNG QUIET)
hlslc_require(PNG_FOUND "libpng for hlslc-run" libpng-dev)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(hlslc-run ${sources})
target_compile_definitions(hlslc-run PRIVATE _GNU_SOURCE)
target_include_directories(hlslc-run PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(hlslc-run PRIVATE hlslc::library Vulkan::Vulkan PNG::PNG m)

# Only RenderDoc's header is needed here: --capture loads the library.
find_path(HLSLC_RENDERDOC_DIR renderdoc_app.h)
if(HLSLC_RENDERDOC_DIR)
    target_compile_definitions(hlslc-run PRIVATE HLSLC_HAS_RENDERDOC)
    target_include_directories(hlslc-run SYSTEM PRIVATE ${HLSLC_RENDERDOC_DIR})
    target_link_libraries(hlslc-run PRIVATE ${CMAKE_DL_LIBS})
endif()

if(HLSLC_INSTALL)
    install(TARGETS hlslc-run)
endif()
