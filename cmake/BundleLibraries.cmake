# Copies the libraries that the built `module` and `command` need into the installed Python package, and points
# the installed two at them, by `patchelf`.
#
# The copies get names of their own. Otherwise Python's ssl module would be given this libcrypto, or the module
# another package's OpenMP runtime.
set(package $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/parcurve)

# The C and C++ runtimes are the system's, as in every wheel.
file(GET_RUNTIME_DEPENDENCIES MODULES ${module} EXECUTABLES ${command} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+))\\.so")

function(patch file)
  execute_process(COMMAND ${patchelf} ${ARGN} ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(MAKE_DIRECTORY ${package}/lib)
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  string(REGEX REPLACE "^lib(.*)" "libparcurve-\\1" own_name ${name})
  file(COPY_FILE ${library} ${package}/lib/${own_name})
  patch(${package}/lib/${own_name} --set-soname ${own_name})
  list(APPEND renamings --replace-needed ${name} ${own_name})
  list(APPEND files lib/${own_name})
endforeach()

cmake_path(GET module FILENAME module_name)
foreach(file IN LISTS files ITEMS bin/parcurve ${module_name})
  patch(${package}/${file} ${renamings})
  if(file STREQUAL module_name)
    patch(${package}/${file} --set-rpath $ORIGIN/lib)
  else()
    patch(${package}/${file} --set-rpath $ORIGIN/../lib)
  endif()
endforeach()
