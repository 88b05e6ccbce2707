# Renames the inline functions and template instances in ARCHIVE, by NM and OBJCOPY.
#
# A linker keeps one copy of each, and prefers the program's. That one is built with the user's flags, and may
# branch on secrets, or be another version of Asio. Under new names, the library always calls its own.
execute_process(COMMAND ${NM} --defined-only ${ARCHIVE} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)

# Weak code and data, and the local names of the groups in which they are dropped together.
string(REGEX MATCHALL " ([WVun] _Z|W asio_)[^\n]*" symbols "${listing}")
list(TRANSFORM symbols REPLACE "^ . " "")
list(REMOVE_DUPLICATES symbols)
# A type's identity and the standard library's variables must stay one for the whole program.
list(FILTER symbols EXCLUDE REGEX "^_ZT[IS]")
string(REGEX MATCHALL " [Vu] _Z(GV)?Z?N?K?(St|9__gnu_cxx)[^\n]*" standard "${listing}")
list(TRANSFORM standard REPLACE "^ . " "")
list(REMOVE_ITEM symbols "" ${standard})

list(TRANSFORM symbols REPLACE "^.+$" "\\0 \\0.parcurve")
list(JOIN symbols "\n" renamings)
file(WRITE ${ARCHIVE}.renamings "${renamings}\n")
execute_process(COMMAND ${OBJCOPY} --redefine-syms=${ARCHIVE}.renamings ${ARCHIVE} COMMAND_ERROR_IS_FATAL ANY)
