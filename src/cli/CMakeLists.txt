parcurve_need("the programs" CLI11)
parcurve_need("the programs" ParcurveCsv)

add_library(parcurve_commands STATIC
  command.cpp
  common_options.cpp
  files.cpp
  identifier_reader.cpp
  key_options.cpp
  line_reader.cpp
  request_reader.cpp
  cost.cpp
  curves.cpp
  formula.cpp
  mul.cpp
  keygen.cpp
  pubkey.cpp
  derive.cpp
  sign.cpp
  verify.cpp
  encrypt.cpp
  decrypt.cpp
  serve.cpp
  connect.cpp
  hash_to_curve.cpp
  psi.cpp)
target_link_libraries(parcurve_commands PUBLIC parcurve_internal ParcurveCsv::csv PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
# Optimising the option parser would take longer than compiling all the commands.
set_source_files_properties(command.cpp PROPERTIES
  COMPILE_DEFINITIONS PARCURVE_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O0)

add_executable(parcurve_cli main.cpp)
set_target_properties(parcurve_cli PROPERTIES OUTPUT_NAME parcurve)
target_link_libraries(parcurve_cli PRIVATE parcurve_commands)
install(TARGETS parcurve_cli)

set(MPI_CXX_SKIP_MPICXX ON)
parcurve_need(parcurve-mpi MPI COMPONENTS CXX)
add_executable(parcurve-mpi mpi_main.cpp)
target_link_libraries(parcurve-mpi PRIVATE parcurve_commands MPI::MPI_CXX)
install(TARGETS parcurve-mpi)
