# The command on the tuned library alone. It links only if that needs nothing of the research parts or the GPU.
add_executable(parcurve-core-only $<TARGET_OBJECTS:parcurve_arithmetic> $<TARGET_OBJECTS:parcurve_formats>)
parcurve_unit(parcurve-core-only core ${PROJECT_SOURCE_DIR}/apps/cli/main.cpp ${PROJECT_SOURCE_DIR}/src/left_out/*.cpp)
target_compile_options(parcurve-core-only PRIVATE -O0)
target_include_directories(parcurve-core-only PRIVATE ${PROJECT_SOURCE_DIR}/src)
find_package(ParcurveUtf8proc REQUIRED)
target_link_libraries(parcurve-core-only PRIVATE parcurve_commands OpenSSL::Crypto ParcurveUtf8proc::utf8proc)

# Every program's code on the shared library, which exports only the public interface. It is linked and never run.
add_library(parcurve_public_only SHARED $<TARGET_OBJECTS:parcurve_program> $<TARGET_OBJECTS:parcurve_readers>
  $<TARGET_OBJECTS:parcurve_commands> $<$<TARGET_EXISTS:parcurve_web_calls>:$<TARGET_OBJECTS:parcurve_web_calls>>)
find_package(ParcurveCsv REQUIRED)
target_link_libraries(parcurve_public_only PRIVATE parcurve::shared ParcurveCsv::csv)
target_link_options(parcurve_public_only PRIVATE LINKER:--no-undefined)

add_test(NAME structure COMMAND Python3::Interpreter -B -m unittest test_structure WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(structure PROPERTIES ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
