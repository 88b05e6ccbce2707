set(part "the library and programs (parcurve::headers remains)")
parcurve_need("${part}" OpenSSL 3 COMPONENTS Crypto)
parcurve_need("${part}" nlohmann_json 3.9)
parcurve_need("${part}" ParcurveAsio)
parcurve_need("${part}" ParcurveUtf8proc)
parcurve_need("${part}" ParcurveOpenCL)
set(libraries OpenSSL::Crypto ParcurveUtf8proc::utf8proc ${CMAKE_DL_LIBS})
parcurve_embed_curves(builtin_curves.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS backend/gpu/kernels.cl)
file(READ backend/gpu/kernels.cl text)
configure_file(${PROJECT_SOURCE_DIR}/cmake/gpu_kernels.cpp.in gpu_kernels.cpp @ONLY)

file(GLOB slow_when_instrumented backend/*/engines.cpp backend/*/special_primes.cpp)

# One unit for each field of research/catalogue.hpp, with spare ones for new fields.
foreach(index RANGE 13)
  set(built false)
  if(PARCURVE_MENU_FIELDS STREQUAL all OR index IN_LIST PARCURVE_MENU_FIELDS)
    set(built true)
  endif()
  file(CONFIGURE OUTPUT groups_${index}.cpp CONTENT [[
#include "research/groups.hpp"
namespace parcurve::detail {
template <>
std::unique_ptr<const AnyGroup> make_group<${index}>(const GroupRecipe& recipe) {
  return group_on_field<${index}, ${built}>(recipe);
}
}
]])
  if(built)
    list(APPEND group_units ${CMAKE_CURRENT_BINARY_DIR}/groups_${index}.cpp)
  else()
    string(APPEND left_out "#include \"groups_${index}.cpp\"\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT groups_left_out.cpp CONTENT "${left_out}")
list(APPEND group_units ${CMAKE_CURRENT_BINARY_DIR}/groups_left_out.cpp)

# Little time is spent in these, and every static program has them.
set_source_files_properties(backend/words/wide_prime_words.cpp curves/curve_file.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os> SKIP_PRECOMPILE_HEADERS ON)
if(PARCURVE_SANITIZE)
  # Optimising instrumented code here takes minutes.
  set_source_files_properties(${group_units} research/algorithms.cpp research/formulas.cpp curves/curve_file.cpp
    ${slow_when_instrumented} protocol/channel/client.cpp protocol/channel/server.cpp
    PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS support/*.cpp backend/*.cpp engine/*.cpp curves/*.cpp research/*.cpp protocol/*.cpp batch/*.cpp capi/*.cpp)
file(GLOB hardware_sources CONFIGURE_DEPENDS research/hardware/*.cpp)
list(REMOVE_ITEM sources ${hardware_sources})
add_library(parcurve_objects OBJECT ${sources} ${group_units} ${CMAKE_CURRENT_BINARY_DIR}/builtin_curves.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/gpu_kernels.cpp)
set_source_files_properties(capi/curves.cpp PROPERTIES COMPILE_DEFINITIONS PARCURVE_VERSION="${PROJECT_VERSION}")
# Clang declines to unroll the widest kernels in full, which costs only speed.
set_source_files_properties(backend/avx2/lane_kernels.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)
parcurve_precompile(parcurve_objects)
target_include_directories(parcurve_objects PRIVATE .)
target_include_directories(parcurve_objects SYSTEM PRIVATE ${PARCURVE_ASIO_INCLUDE_DIR} ${PARCURVE_OPENCL_INCLUDE_DIR})
# Asio gets a namespace of its own, so that its types are never taken for those of a user's version.
target_compile_definitions(parcurve_objects PRIVATE PARCURVE_COMPILED_KERNELS PARCURVE_INSIDE_LIBRARY asio=parcurve_asio)
target_link_libraries(parcurve_objects PRIVATE parcurve_headers ${libraries} nlohmann_json::nlohmann_json)
# The stack is wiped by the frames that these objects have, and their symbols are renamed: link-time
# optimisation would undo both.
target_compile_options(parcurve_objects PRIVATE -fno-lto)
# Run-time checks branch on secrets, so the library inherits none from a parent project or the environment.
if(NOT PARCURVE_VERIFY)
  target_compile_options(parcurve_objects PRIVATE -UPARCURVE_VERIFY)
endif()
if(NOT PARCURVE_SANITIZE)
  target_compile_options(parcurve_objects PRIVATE -fno-sanitize=undefined $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=integer>)
endif()
# Clang has no flag that cancels -ftrapv.
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
foreach(flags CMAKE_CXX_FLAGS CMAKE_CXX_FLAGS_${type})
  string(REPLACE -ftrapv "" ${flags} "${${flags}}")
endforeach()
get_target_property(options parcurve_objects COMPILE_OPTIONS)
list(TRANSFORM options REPLACE -ftrapv "")
set_target_properties(parcurve_objects PROPERTIES COMPILE_OPTIONS "${options}")
set_target_properties(parcurve_objects PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON INTERPROCEDURAL_OPTIMIZATION OFF)

# The constant-time check runs on this very library. The marks cost a few instructions outside Valgrind.
find_path(PARCURVE_VALGRIND_INCLUDE_DIR valgrind/memcheck.h)
if(PARCURVE_BUILD_TESTS AND PARCURVE_VALGRIND_INCLUDE_DIR)
  add_compile_definitions(PARCURVE_VALGRIND)
endif()

add_library(parcurve STATIC $<TARGET_OBJECTS:parcurve_objects>)
add_library(parcurve::parcurve ALIAS parcurve)
target_compile_definitions(parcurve INTERFACE PARCURVE_COMPILED_KERNELS)
target_link_libraries(parcurve PUBLIC parcurve_headers PRIVATE ${libraries})
add_custom_command(TARGET parcurve POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY} -DARCHIVE=$<TARGET_FILE:parcurve>
          -P ${PROJECT_SOURCE_DIR}/cmake/PrivateCopies.cmake)

# It has a name of its own, so that -lparcurve stays static.
add_library(parcurve_shared SHARED $<TARGET_OBJECTS:parcurve_objects>)
add_library(parcurve::shared ALIAS parcurve_shared)
set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
set_target_properties(parcurve_shared PROPERTIES
  OUTPUT_NAME parcurve-shared EXPORT_NAME shared VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${exports})
target_link_libraries(parcurve_shared PUBLIC parcurve_headers PRIVATE ${libraries})
target_link_options(parcurve_shared PRIVATE LINKER:--version-script=${exports})
if(NOT PROJECT_IS_TOP_LEVEL)
  # A parent project may have only static dependencies, which cannot go into it.
  set_target_properties(parcurve_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# For the project's own programs and tests, which also use the headers in this directory.
add_library(parcurve_internal INTERFACE)
target_include_directories(parcurve_internal INTERFACE .)
target_link_libraries(parcurve_internal INTERFACE parcurve ${libraries})

if(PARCURVE_BUILD_CLI)
  # The VHDL generator serves only the command, so it is in neither library.
  parcurve_embed_folder(${PROJECT_SOURCE_DIR}/hardware hardware_files.cpp)
  add_library(parcurve_hardware STATIC ${hardware_sources} ${CMAKE_CURRENT_BINARY_DIR}/hardware_files.cpp)
  target_link_libraries(parcurve_hardware PUBLIC parcurve_internal)
  # It runs for milliseconds, and optimising it would take half a minute.
  target_compile_options(parcurve_hardware PRIVATE -O0)
  parcurve_precompile(parcurve_hardware)
  add_subdirectory(cli)
endif()
if(TARGET parcurve_commands)
  add_subdirectory(web)
endif()
