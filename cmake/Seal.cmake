# A script that makes every symbol that OBJECT defines local, but the API's. It needs NM and OBJCOPY too.
#
# objcopy leaves C++'s unique symbols alone unless they are weakened first. Weakening by pattern would catch undefined
# symbols too, which a linker then feels free to leave null.
execute_process(COMMAND ${NM} --defined-only ${OBJECT} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " u [^\n]+" unique "${symbols}")
list(TRANSFORM unique REPLACE "^ u " "--weaken-symbol=")
execute_process(COMMAND ${OBJCOPY} ${unique} ${OBJECT} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${OBJCOPY} --wildcard --keep-global-symbol=hlslc_* ${OBJECT} COMMAND_ERROR_IS_FATAL ANY)
