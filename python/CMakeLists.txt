# The Python package. It is the install component "python", which is what a wheel holds.
if(NOT TARGET parcurve_cli)
  message(FATAL_ERROR "The Python package needs the library and the command, which were left out above. On Debian: "
    "apt install libgmp-dev libssl-dev nlohmann-json3-dev libasio-dev libutf8proc-dev opencl-c-headers "
    "libcli11-dev libcsv-dev python3-dev")
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)
cmake_path(GET Python_EXECUTABLE PARENT_PATH python_programs)
find_program(PARCURVE_PATCHELF patchelf HINTS ${python_programs} REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
# nanobind takes the stable ABI from Python 3.12 on, and ignores the word before that.
nanobind_add_module(_native STABLE_ABI NB_SUPPRESS_WARNINGS PROTECT_STACK ${sources})
parcurve_unit(_native native native/*.cpp)
# The warnings are for this project's code, and not for the runtime that nanobind builds.
get_target_property(runtime _native LINK_LIBRARIES)
list(FILTER runtime INCLUDE REGEX ^nanobind)
target_compile_options(${runtime} PRIVATE -w)
set_target_properties(${runtime} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(_native PRIVATE parcurve_internal)
target_compile_definitions(_native PRIVATE PARCURVE_VERSION="${PROJECT_VERSION}")
# Another module may have another parcurve, and the two must not meet.
target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)

# The command is installed as it is, since starting Python to launch it would double a small query's time. Wherever
# pip puts scripts, their parent is where it puts data, so the command finds its libraries there. The second
# path is where they lie inside the wheel, for auditwheel.
set(scripts bin)
set(data .)
if(SKBUILD)
  set(scripts ${SKBUILD_SCRIPTS_DIR})
  set(data ${SKBUILD_DATA_DIR})
endif()
set(in_wheel COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY parcurve DESTINATION . ${in_wheel} PATTERN __pycache__ EXCLUDE)
install(TARGETS _native DESTINATION parcurve ${in_wheel})
install(TARGETS parcurve_cli DESTINATION ${scripts} ${in_wheel})
install(CODE "
  set(patchelf [[${PARCURVE_PATCHELF}]])
  include([[${PROJECT_SOURCE_DIR}/cmake/BundleLibraries.cmake]])
  bundle([[$<TARGET_FILE:_native>]] parcurve parcurve/lib lib)
  bundle([[$<TARGET_FILE:parcurve_cli>]] [[${scripts}]] [[${data}/libexec/parcurve]] ../libexec/parcurve ../data/libexec/parcurve)" ${in_wheel})
