# For an install script, which sets `patchelf`.
function(patch file)
  execute_process(COMMAND ${patchelf} ${ARGN} ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# `built` has been installed in `home`. Copies the libraries that it needs into `folder`, where it is to look for them
# by the relative paths that follow.
#
# The copies get names of their own. Otherwise Python's ssl module would be given this libcrypto, or parcurve another
# package's OpenMP runtime.
function(bundle built home folder)
  cmake_path(ABSOLUTE_PATH home BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  # The C and C++ runtimes are the system's, as in every wheel.
  file(GET_RUNTIME_DEPENDENCIES MODULES ${built} RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+))\\.so")

  file(MAKE_DIRECTORY ${folder})
  foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    string(REGEX REPLACE "^lib(.*)" "libparcurve-\\1" own_name ${name})
    file(COPY_FILE ${library} ${folder}/${own_name})
    patch(${folder}/${own_name} --set-soname ${own_name})
    patch(${folder}/${own_name} --set-rpath $ORIGIN)
    list(APPEND renamings --replace-needed ${name} ${own_name})
    list(APPEND copies ${folder}/${own_name})
  endforeach()

  cmake_path(GET built FILENAME name)
  foreach(file IN LISTS copies ITEMS ${home}/${name})
    patch(${file} ${renamings})
  endforeach()
  list(JOIN ARGN :$ORIGIN/ ways)
  patch(${home}/${name} --set-rpath $ORIGIN/${ways})
endfunction()
