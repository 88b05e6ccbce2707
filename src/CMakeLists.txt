find_package(nlohmann_json 3.9 REQUIRED)
parcurve_embed_curves(builtin_curves.cpp)

# One unit for each field of the run-time menu, with spare ones for new fields.
foreach(index RANGE 13)
  file(CONFIGURE OUTPUT groups_${index}.cpp CONTENT [[
#include "menu/groups.hpp"
namespace parcurve::detail {
template std::unique_ptr<const AnyGroup> make_group<${index}>(const GroupRecipe&);
}
]])
  list(APPEND group_units ${CMAKE_CURRENT_BINARY_DIR}/groups_${index}.cpp)
endforeach()

add_library(parcurve STATIC
  isa/clmul.cpp
  isa/lanes.cpp
  engine/binary_engine.cpp
  engine/codec.cpp
  engine/lane_engine.cpp
  engine/prime_model.cpp
  engine/word_engine.cpp
  ${group_units}
  menu/algorithms.cpp
  menu/formulas.cpp
  menu/plan.cpp
  curve.cpp
  curve_check.cpp
  curve_file.cpp
  curve_state.cpp
  registry.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/builtin_curves.cpp)
add_library(parcurve::parcurve ALIAS parcurve)
target_include_directories(parcurve PRIVATE .)
target_compile_definitions(parcurve PUBLIC PARCURVE_COMPILED_KERNELS)
target_link_libraries(parcurve PUBLIC parcurve_headers PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# The constant-time check runs on this very library. The marks cost a few instructions outside Valgrind.
find_path(PARCURVE_VALGRIND_INCLUDE_DIR valgrind/memcheck.h)
if(PARCURVE_BUILD_TESTS AND PARCURVE_VALGRIND_INCLUDE_DIR)
  target_compile_definitions(parcurve PRIVATE PARCURVE_VALGRIND)
endif()

# For the project's own programs and tests, which also use the headers in this directory.
add_library(parcurve_internal INTERFACE)
target_include_directories(parcurve_internal INTERFACE .)
target_link_libraries(parcurve_internal INTERFACE parcurve)

if(PARCURVE_BUILD_CLI)
  add_subdirectory(cli)
endif()
