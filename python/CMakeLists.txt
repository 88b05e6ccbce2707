# The Python package. It is the install component "python", which is what a wheel holds.
if(NOT TARGET parcurve_cli)
  message(FATAL_ERROR "The Python package needs the library and the command, which were left out above. On Debian: "
    "apt install libgmp-dev libssl-dev nlohmann-json3-dev libasio-dev libutf8proc-dev libcli11-dev libcsv-dev python3-dev")
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)
cmake_path(GET Python_EXECUTABLE PARENT_PATH python_programs)
find_program(PARCURVE_PATCHELF patchelf HINTS ${python_programs} REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_native NB_SUPPRESS_WARNINGS PROTECT_STACK ${sources})
# The warnings are for this project's code, and not for the runtime that nanobind builds.
target_compile_options(nanobind-static-ps PRIVATE -w)
parcurve_precompile(_native <nanobind/nanobind.h>)
target_link_libraries(_native PRIVATE parcurve_internal)
target_compile_definitions(_native PRIVATE PARCURVE_VERSION="${PROJECT_VERSION}")
# Another module may have another parcurve, and the two must not meet.
target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)

set(in_wheel COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY parcurve DESTINATION . ${in_wheel} PATTERN __pycache__ EXCLUDE)
install(FILES _parcurve_command.py DESTINATION . ${in_wheel})
install(TARGETS _native DESTINATION parcurve ${in_wheel})
install(PROGRAMS $<TARGET_FILE:parcurve_cli> DESTINATION parcurve/bin ${in_wheel})
install(CODE "
  set(module [[$<TARGET_FILE:_native>]])
  set(command [[$<TARGET_FILE:parcurve_cli>]])
  set(patchelf [[${PARCURVE_PATCHELF}]])
  include([[${PROJECT_SOURCE_DIR}/cmake/BundleLibraries.cmake]])" ${in_wheel})
