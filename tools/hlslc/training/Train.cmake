# A script that runs PROGRAM, which counts its branches into the folder COUNTS, on shaders of the checkout in ROOT.
file(REMOVE_RECURSE ${COUNTS})

# Each `// JOB:` line holds flags. These shaders set the weights.
file(GLOB shaders ${ROOT}/shaders/training/*.hlsl)
foreach(shader ${shaders})
    file(STRINGS ${shader} jobs REGEX "^// JOB: ")
    foreach(job ${jobs} ${jobs} ${jobs} ${jobs})
        string(REGEX REPLACE "^// JOB: " "" job ${job})
        separate_arguments(job)
        execute_process(COMMAND ${PROGRAM} ${job} ${shader} -Fo training.spv COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
endforeach()

# These keep the rest of the language from being taken for dead code. Some need other flags, and fail.
file(GLOB shaders ${ROOT}/runtime-tests/*/*.hlsl)
foreach(shader ${shaders})
    execute_process(COMMAND ${PROGRAM} -T cs_6_6 -Vd ${shader} -Fo training.spv ERROR_QUIET)
endforeach()
