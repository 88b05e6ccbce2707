find_package(nlohmann_json 3.9 REQUIRED)
parcurve_embed_curves(builtin_curves.cpp)

add_library(parcurve STATIC
  isa/avx2.cpp
  isa/portable.cpp
  engine/cubic_model.cpp
  engine/lane_engine.cpp
  engine/sec1.cpp
  engine/word_engine.cpp
  curve.cpp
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
