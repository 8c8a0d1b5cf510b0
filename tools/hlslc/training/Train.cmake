# A script that runs PROGRAM, which counts its branches into the folder COUNTS, on shaders of the checkout in ROOT.
file(REMOVE_RECURSE ${COUNTS})

# Each `// JOB:` line holds flags. These shaders set the weights.
file(GLOB shaders ${ROOT}/shaders/training/*.hlsl)
file(WRITE training.jobs "")
set(count 0)
foreach(shader ${shaders})
    file(STRINGS ${shader} jobs REGEX "^// JOB: ")
    foreach(job ${jobs} ${jobs} ${jobs} ${jobs})
        string(REGEX REPLACE "^// JOB: " "" job ${job})
        math(EXPR count "${count} + 1")
        file(APPEND training.jobs "${job} \"${shader}\" -Fo batch/${count}.spv\n")
        separate_arguments(job)
        execute_process(COMMAND ${PROGRAM} ${job} ${shader} -Fo training.spv COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
endforeach()

# One thread makes the counts repeatable.
execute_process(COMMAND ${PROGRAM} --batch training.jobs -j 1 --force ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)

# These keep the rest of the language from being taken for dead code. Some need other flags, and fail.
file(GLOB shaders ${ROOT}/runtime-tests/*/*.hlsl)
foreach(shader ${shaders})
    execute_process(COMMAND ${PROGRAM} -T cs_6_6 -Vd ${shader} -Fo training.spv ERROR_QUIET)
endforeach()
