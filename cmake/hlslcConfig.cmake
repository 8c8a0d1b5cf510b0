include(${CMAKE_CURRENT_LIST_DIR}/hlslcTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/hlslcAddShaders.cmake)
