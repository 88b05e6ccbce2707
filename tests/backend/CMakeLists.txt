add_library(parcurve_ifma_model STATIC ifma_model.cpp)
target_include_directories(parcurve_ifma_model PRIVATE ..)
target_link_libraries(parcurve_ifma_model PRIVATE parcurve_internal)
if(PARCURVE_SANITIZE)
  target_compile_options(parcurve_ifma_model PRIVATE -O1)
endif()

# The tests of the gpu back end. They run on the default OpenCL device, which is PoCL where there is no GPU.
set(environment POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl PARCURVE_TEST_GPU=1)

# These compile the kernels of some thirty curves, which takes twice as long with PoCL's optimiser. They take turns, so
# that each finds the last one's kernels in the cache. The tests of the command, Python and the manual do optimise.
set(PARCURVE_POCL_FLAGS -cl-opt-disable CACHE STRING "What PoCL compiles the kernels with, in the library's tests")
function(add_device_test name)
  list(JOIN ARGN : filter)
  add_test(NAME gpu.${name} COMMAND parcurve-tests --gtest_filter=${filter})
  set_tests_properties(gpu.${name} PROPERTIES RESOURCE_LOCK kernel_cache COST 100
    ENVIRONMENT "${environment};POCL_EXTRA_BUILD_FLAGS=${PARCURVE_POCL_FLAGS}")
endfunction()

function(add_device_command_test name class)
  add_test(NAME gpu.${name} COMMAND Python3::Interpreter -B -m unittest test_gpu.${class}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests/cli)
  set_tests_properties(gpu.${name} PROPERTIES
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
    ENVIRONMENT "${environment};${ARGN}")
endfunction()

file(GLOB drivers /etc/OpenCL/vendors/*.icd)
if(drivers)
  add_device_test(library *OnDevice.*)
endif()
if(PARCURVE_SANITIZE)
  return()
endif()

if(drivers)
  add_device_test(tiny TinyCurves.EveryPoint* TinyCurves.*Checks TinyCurves.*Endomorphism TinyCurves.Exactly*
    TinyEdwards.* IncompleteEdwards.* TinyBatches.* -*/9 */10 */11)
  add_device_test(named NamedCurve.Edge* Rfc7748.* Keys.ABatch* Ristretto.* Elligator.* Rfc8032.*
    Bip340.Agrees* Ed25519.*Zip215 Ed25519.Signs* Recovery.Agrees*
    RealBatches.*Sums*/secp256k1 RealBatches.*/edwards25519 -*/sect* */bench1024* */bench2048*)
  add_device_command_test(command OnDevice)
elseif(PARCURVE_STRICT)
  message(FATAL_ERROR "the tests of the gpu back end need an OpenCL driver, such as PoCL")
endif()

# -Og keeps each branch of the source, for Valgrind to see, and compiles P-224's long square root five times as fast as -O2.
set(PARCURVE_HOST_KERNEL_FLAGS -Og CACHE STRING "What the tests' own OpenCL library compiles the kernels with")
add_library(parcurve_host_opencl MODULE host_opencl.cpp)
set_target_properties(parcurve_host_opencl PROPERTIES OUTPUT_NAME OpenCL SUFFIX .so.1 CXX_VISIBILITY_PRESET default
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/host-opencl)
target_compile_features(parcurve_host_opencl PRIVATE cxx_std_20)
target_compile_definitions(parcurve_host_opencl PRIVATE PARCURVE_HOST_COMPILER="${CMAKE_CXX_COMPILER} ${PARCURVE_HOST_KERNEL_FLAGS}"
  PARCURVE_KERNEL_CACHE="${PROJECT_BINARY_DIR}/host-opencl")
target_include_directories(parcurve_host_opencl PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(parcurve_host_opencl SYSTEM PRIVATE ${PARCURVE_OPENCL_INCLUDE_DIR})
target_link_libraries(parcurve_host_opencl PRIVATE ${CMAKE_DL_LIBS})
add_device_command_test(failures OnHost PARCURVE_HOST_OPENCL=${PROJECT_BINARY_DIR}/host-opencl PARCURVE_ODD_SYSTEM=${odd_system})
