# Defines generated_routines. The generator runs during the build, so a cross build needs an emulator for it.
parcurve_objects(parcurve_routines OWN_FLAGS)
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  parcurve_leave_out("the generated arithmetic for single calls" CMAKE_CROSSCOMPILING_EMULATOR)
  parcurve_units(parcurve_routines left_out/routines.cpp)
  return()
endif()

add_executable(parcurve_generator)
parcurve_unit(parcurve_generator generator backend/words/generator/*.cpp)
target_include_directories(parcurve_generator PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(parcurve_generator PRIVATE parcurve_headers)
target_compile_definitions(parcurve_generator PRIVATE PARCURVE_INSIDE_LIBRARY)
# It runs for a second, and optimising it would take longer.
target_compile_options(parcurve_generator PRIVATE -O0)
set_target_properties(parcurve_generator PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(routines ${CMAKE_CURRENT_BINARY_DIR}/routines.cpp)
add_custom_command(OUTPUT ${routines} COMMAND parcurve_generator ${routines} DEPENDS parcurve_generator VERBATIM)
target_sources(parcurve_routines PRIVATE ${routines})
target_compile_options(parcurve_routines PRIVATE -Wno-overlength-strings)
set_target_properties(parcurve_routines PROPERTIES UNITY_BUILD OFF)
