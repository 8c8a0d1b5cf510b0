# Included in SPIRV-Tools' own project. It has headers meant for precompiling, but uses them only with MSVC.
cmake_language(DEFER CALL target_precompile_headers SPIRV-Tools-static PRIVATE source/pch_source.h)
cmake_language(DEFER CALL target_precompile_headers SPIRV-Tools-opt PRIVATE source/opt/pch_source_opt.h)
