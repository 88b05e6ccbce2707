find_package(nlohmann_json 3.9 REQUIRED)
find_path(PARCURVE_ASIO_INCLUDE_DIR asio.hpp REQUIRED)
parcurve_embed_curves(builtin_curves.cpp)

file(GLOB slow_when_instrumented backend/*/engines.cpp backend/*/special_primes.cpp)

# One unit for each field of the run-time menu, with spare ones for new fields.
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

if(PARCURVE_SANITIZE)
  # Optimising instrumented code here takes minutes.
  set_source_files_properties(${group_units} research/algorithms.cpp research/formulas.cpp curves/curve_file.cpp
    ${slow_when_instrumented} protocol/channel/client.cpp protocol/channel/server.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS backend/*.cpp engine/*.cpp curves/*.cpp research/*.cpp protocol/*.cpp)
add_library(parcurve STATIC ${sources} ${group_units} ${CMAKE_CURRENT_BINARY_DIR}/builtin_curves.cpp)
# Clang declines to unroll the widest kernels in full, which costs only speed.
set_source_files_properties(backend/lane_kernels.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)
add_library(parcurve::parcurve ALIAS parcurve)
target_include_directories(parcurve PRIVATE .)
target_compile_definitions(parcurve PUBLIC PARCURVE_COMPILED_KERNELS PRIVATE PARCURVE_INSIDE_LIBRARY)
target_link_libraries(parcurve PUBLIC parcurve_headers PRIVATE OpenSSL::Crypto $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(parcurve SYSTEM PRIVATE ${PARCURVE_ASIO_INCLUDE_DIR})

# The constant-time check runs on this very library. The marks cost a few instructions outside Valgrind.
find_path(PARCURVE_VALGRIND_INCLUDE_DIR valgrind/memcheck.h)
if(PARCURVE_BUILD_TESTS AND PARCURVE_VALGRIND_INCLUDE_DIR)
  target_compile_definitions(parcurve PRIVATE PARCURVE_VALGRIND)
endif()

# For the project's own programs and tests, which also use the headers in this directory.
add_library(parcurve_internal INTERFACE)
target_include_directories(parcurve_internal INTERFACE .)
target_link_libraries(parcurve_internal INTERFACE parcurve OpenSSL::Crypto)

if(PARCURVE_BUILD_CLI)
  add_subdirectory(cli)
endif()
