# Writes HLSLC_NOTICES_FILE, with the licences of the others' code that this build holds. Each comes from where that
# code is installed. HLSLC_MISSING_NOTICES names the variables of those that were not found.
set(HLSLC_NOTICES_FILE ${PROJECT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt)
set(HLSLC_MISSING_NOTICES)
set(notices "hlslc holds code of the projects below, under the terms that follow each name.\n")

# Tries the places of Debian, vcpkg and Homebrew, under the prefix that holds `folder`.
macro(hlslc_add_notice variable title package folder)
    get_filename_component(prefix ${folder} DIRECTORY)
    find_file(${variable} NAMES copyright LICENSE NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
        PATHS ${prefix}/share/doc/${package} ${prefix}/share/${package} ${prefix}/opt/${package}
        DOC "The licence of ${title}, for packages")
    if(${variable})
        file(READ ${${variable}} text)
        string(APPEND notices "\n======== ${title}\n\n${text}")
    else()
        list(APPEND HLSLC_MISSING_NOTICES ${variable})
    endif()
endmacro()

hlslc_add_notice(HLSLC_SPIRV_HEADERS_NOTICE SPIRV-Headers spirv-headers ${HLSLC_SPIRV_HEADERS_DIR})
if(HLSLC_SPIRV_TOOLS)
    hlslc_add_notice(HLSLC_SPIRV_TOOLS_NOTICE SPIRV-Tools spirv-tools ${HLSLC_SPIRV_TOOLS_DIR})
endif()
if(MINGW)
    cmake_path(GET CMAKE_C_COMPILER PARENT_PATH programs)
    hlslc_add_notice(HLSLC_RUNTIME_NOTICE "The MinGW-w64 runtime" mingw-w64-common ${programs})
elseif(EMSCRIPTEN)
    hlslc_add_notice(HLSLC_RUNTIME_NOTICE "Emscripten's runtime" emscripten /usr/bin)
endif()

# Debian's notices only point to the text of this licence, which asks for a copy.
set(apache /usr/share/common-licenses/Apache-2.0)
if(notices MATCHES ${apache} AND EXISTS ${apache})
    file(READ ${apache} text)
    string(APPEND notices "\n======== ${apache}\n${text}")
endif()
file(WRITE ${HLSLC_NOTICES_FILE} "${notices}")
