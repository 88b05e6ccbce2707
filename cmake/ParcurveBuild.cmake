# Flags and helpers for the project's own targets.
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(PARCURVE_STRICT)
  add_compile_options(-Werror)
endif()
# The hot loops are unrolled by hand, so -O3 would only lengthen the build.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
if(PARCURVE_VERIFY)
  add_compile_definitions(PARCURVE_VERIFY)
endif()
if(PARCURVE_LOOPED_KERNELS)
  add_compile_definitions(PARCURVE_LOOPED_KERNELS)
endif()
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  # A parent project that sets no build type still gets the speed that it came for.
  add_compile_options(-O2 -DNDEBUG)
endif()
if(PARCURVE_SANITIZE)
  add_compile_options(-fsanitize=${PARCURVE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PARCURVE_SANITIZE})
endif()

# The constant-time check runs on the very library and readers that are installed. The marks cost a few
# instructions outside Valgrind.
find_path(PARCURVE_VALGRIND_INCLUDE_DIR valgrind/memcheck.h)
if(PARCURVE_BUILD_TESTS AND PARCURVE_VALGRIND_INCLUDE_DIR)
  add_compile_definitions(PARCURVE_VALGRIND)
endif()

function(parcurve_leave_out part missing)
  if(PARCURVE_STRICT)
    message(FATAL_ERROR "${part} needs ${missing}")
  endif()
  message(STATUS "parcurve: leaving out ${part}, which needs ${missing}")
endfunction()

# Finds a package that only one part needs. If it is missing, the calling directory is left out.
macro(parcurve_need part package)
  find_package(${package} QUIET ${ARGN})
  if(NOT ${package}_FOUND)
    parcurve_leave_out("${part}" ${package})
    return()
  endif()
endmacro()

# Most of a small file's time goes to the standard library's templates, so related files compile as one unit. With
# CMAKE_UNITY_BUILD=OFF each compiles alone, which is quicker after a small edit.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 1)

# parcurve_unit(TARGET NAME GLOB... [EXCEPT REGEX]) adds the files to the target, as one unit.
function(parcurve_unit target name)
  cmake_parse_arguments(given "" EXCEPT "" ${ARGN})
  file(GLOB files CONFIGURE_DEPENDS ${given_UNPARSED_ARGUMENTS})
  foreach(file IN LISTS files)
    file(RELATIVE_PATH within ${CMAKE_CURRENT_SOURCE_DIR} ${file})
    if(NOT given_EXCEPT OR NOT within MATCHES "${given_EXCEPT}")
      target_sources(${target} PRIVATE ${file})
      set_source_files_properties(${file} PROPERTIES UNITY_GROUP "${name}")
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# Adds files that each compile alone, unless a later parcurve_unit takes them.
function(parcurve_units target)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${files})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# Marks a target that holds parsers. The fuzzers follow the branches of these alone, and not of the arithmetic.
function(parcurve_fuzzed target)
  if(PARCURVE_BUILD_FUZZERS)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# Parsing these, and any further arguments, is half the time of most units. A source with flags of its own must skip it.
function(parcurve_precompile target)
  if(PROJECT_IS_TOP_LEVEL)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <atomic> <deque> <functional> <map> <memory> <mutex>
      <optional> <ranges> <span> <stdexcept> <string> <thread> <vector> <gmpxx.h> ${ARGN})
  endif()
endfunction()

# Links an optional library, given as NAME=module, and defines PARCURVE_WITH_NAME. Adds its version to `peers`.
function(parcurve_link_peer target peer)
  string(REPLACE = ";" peer ${peer})
  list(GET peer 0 name)
  list(GET peer 1 module)
  find_package(PkgConfig QUIET)
  if(PkgConfig_FOUND)
    pkg_check_modules(${name} QUIET IMPORTED_TARGET ${module})
  endif()
  if(${name}_FOUND)
    target_link_libraries(${target} PRIVATE PkgConfig::${name})
    target_compile_definitions(${target} PRIVATE PARCURVE_WITH_${name})
    string(TOLOWER "${name} ${${name}_VERSION}" version)
    set(peers ${peers} ${version} PARENT_SCOPE)
  endif()
endfunction()

# Writes a source file that holds the text of every file in curves/.
function(parcurve_embed_curves output)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/curves/*.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(literals "")
  foreach(file IN LISTS files)
    file(READ ${file} text)
    string(APPEND literals "R\"json(${text})json\",\n")
  endforeach()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/builtin_curves.cpp.in ${output} @ONLY)
endfunction()

# Writes a source file that holds the path and text of every file in a folder, from the template of its name.
function(parcurve_embed_folder folder output)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  set(entries "")
  foreach(name IN LISTS names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
    file(READ ${folder}/${name} text)
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/${output}.in ${output} @ONLY)
endfunction()
