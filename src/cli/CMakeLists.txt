parcurve_need("the programs" CLI11)
parcurve_need("the programs" ParcurveCsv)

file(GLOB sources CONFIGURE_DEPENDS io/*.cpp options/*.cpp commands/*.cpp)
add_library(parcurve_commands STATIC ${sources})
target_link_libraries(parcurve_commands PUBLIC parcurve_hardware ParcurveCsv::csv PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
# Optimising the option parser would take longer than compiling all the commands.
set_source_files_properties(options/command.cpp PROPERTIES
  COMPILE_DEFINITIONS PARCURVE_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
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
