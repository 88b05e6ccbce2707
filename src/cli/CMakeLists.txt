parcurve_need("the programs" CLI11)
parcurve_need("the programs" ParcurveCsv)

# What every program needs. It is apart so that the demo's benchmark need not wait for the subcommands.
file(GLOB common options/command.cpp options/process.cpp io/descriptors.cpp io/input.cpp io/output.cpp)
add_library(parcurve_program STATIC ${common})
target_link_libraries(parcurve_program PUBLIC parcurve_internal PRIVATE CLI11::CLI11)
# Optimising the option parser would take longer than compiling all the commands.
set_source_files_properties(options/command.cpp PROPERTIES
  COMPILE_DEFINITIONS PARCURVE_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O0)

file(GLOB sources CONFIGURE_DEPENDS io/*.cpp options/*.cpp commands/*.cpp)
list(REMOVE_ITEM sources ${common})
add_library(parcurve_commands STATIC ${sources})
target_link_libraries(parcurve_commands PUBLIC parcurve_program parcurve_hardware ParcurveCsv::csv PRIVATE nlohmann_json::nlohmann_json)
parcurve_precompile(parcurve_commands <filesystem>)

add_executable(parcurve_cli main.cpp)
set_target_properties(parcurve_cli PROPERTIES OUTPUT_NAME parcurve)
target_link_libraries(parcurve_cli PRIVATE parcurve_commands)
install(TARGETS parcurve_cli)

set(MPI_CXX_SKIP_MPICXX ON)
parcurve_need(parcurve-mpi MPI COMPONENTS CXX)
add_executable(parcurve-mpi mpi_main.cpp)
target_link_libraries(parcurve-mpi PRIVATE parcurve_commands MPI::MPI_CXX)
install(TARGETS parcurve-mpi)
