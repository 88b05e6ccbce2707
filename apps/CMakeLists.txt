# The programs use the library as any other would: they link parcurve::parcurve, which does not show them src/.
parcurve_need("the programs" CLI11)
parcurve_need("the programs" ParcurveCsv)
parcurve_need("the programs" nlohmann_json 3.9)

# These three take the library's headers alone, so that a test can link them to another build of it.
add_library(parcurve_program STATIC)
parcurve_unit(parcurve_program common common/*.cpp EXCEPT command)
parcurve_units(parcurve_program common/command.cpp)
target_include_directories(parcurve_program PUBLIC .)
target_link_libraries(parcurve_program PUBLIC parcurve::headers PRIVATE CLI11::CLI11)
target_compile_definitions(parcurve_program PRIVATE PARCURVE_VERSION="${PROJECT_VERSION}")
# Optimising the option parser would take longer than compiling all the commands.
set_source_files_properties(common/command.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_library(parcurve_readers STATIC)
parcurve_unit(parcurve_readers readers cli/io/*.cpp)
target_link_libraries(parcurve_readers PUBLIC parcurve_program ParcurveCsv::csv)
parcurve_fuzzed(parcurve_readers)

add_library(parcurve_commands STATIC)
parcurve_unit(parcurve_commands commands cli/options/*.cpp cli/commands/*.cpp)
target_link_libraries(parcurve_commands PUBLIC parcurve_readers)

add_executable(parcurve_cli cli/main.cpp)
set_target_properties(parcurve_cli PROPERTIES OUTPUT_NAME parcurve)
target_link_libraries(parcurve_cli PRIVATE parcurve_commands parcurve_readers)
if(PARCURVE_BUILD_RESEARCH)
  # These only print what the library gives them, so they are not optimised. They are linked after the others, whose
  # copies of the standard library's templates then win.
  add_library(parcurve_research_commands STATIC)
  parcurve_unit(parcurve_research_commands research cli/research/formula.cpp cli/research/cost.cpp
    cli/research/time.cpp)
  target_compile_options(parcurve_research_commands PRIVATE -O0)
  target_compile_definitions(parcurve_research_commands INTERFACE PARCURVE_WITH_RESEARCH)
  target_link_libraries(parcurve_research_commands PRIVATE parcurve_commands nlohmann_json::nlohmann_json)
  target_link_libraries(parcurve_cli PRIVATE parcurve_research_commands)
endif()
if(TARGET parcurve_hardware)
  parcurve_unit(parcurve_research_commands research cli/research/hardware.cpp)
  target_compile_definitions(parcurve_research_commands INTERFACE PARCURVE_WITH_HARDWARE)
  target_link_libraries(parcurve_research_commands PRIVATE parcurve::hardware)
endif()
target_link_libraries(parcurve_cli PRIVATE parcurve::parcurve)
install(TARGETS parcurve_cli)

if(PARCURVE_BUILD_MPI)
  add_subdirectory(mpi)
endif()
if(PARCURVE_BUILD_RESEARCH)
  add_subdirectory(web)
endif()
