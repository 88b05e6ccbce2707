# The tests of the gpu back end. They run on the default device, which is PoCL where there is no GPU.
set(environment ${kernel_caches} PARCURVE_TEST_GPU=1)

# These compile the kernels of some thirty curves, which takes twice as long with PoCL's optimiser. They take turns, so
# that each finds the last one's kernels in the cache. The tests of the command, Python and the manual do optimise.
set(PARCURVE_POCL_FLAGS -cl-opt-disable CACHE STRING "What PoCL compiles the kernels with, in the library's tests")
function(add_device_test name)
  list(JOIN ARGN : filter)
  add_test(NAME gpu.${name} COMMAND parcurve-tests --gtest_filter=${filter})
  set_tests_properties(gpu.${name} PROPERTIES RESOURCE_LOCK kernel_cache COST 100
    ENVIRONMENT "${environment};POCL_EXTRA_BUILD_FLAGS=${PARCURVE_POCL_FLAGS};PARCURVE_KERNEL_CACHE=")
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
    Bip340.Agrees* Ed25519.*Zip215 Ed25519.Signs* Recovery.Agrees* PublicSums.TheSame*
    RealBatches.*Sums*/secp256k1 RealBatches.*/edwards25519 -*/sect* */bench1024* */bench2048*)
  add_device_command_test(command OnDevice)
elseif(PARCURVE_STRICT)
  message(FATAL_ERROR "the tests of the gpu back end need an OpenCL driver, such as PoCL")
endif()

# Libraries that stand in for the drivers, each in a folder of its own.
# -Og keeps each branch of the source, for Valgrind to see, and compiles P-224's long square root five times as fast as -O2.
set(PARCURVE_HOST_KERNEL_FLAGS -Og CACHE STRING "What the stand-ins for the drivers compile the kernels with")
set(stand_ins ${PROJECT_BINARY_DIR}/stand-ins)
add_library(parcurve_stand_in STATIC stand_ins/stand_in.cpp stand_ins/host_kernel.cpp)
target_compile_features(parcurve_stand_in PUBLIC cxx_std_20)
target_compile_definitions(parcurve_stand_in PRIVATE PARCURVE_HOST_KERNELS="${stand_ins}/kernels"
  PARCURVE_HOST_COMPILER="${CMAKE_CXX_COMPILER} ${PARCURVE_HOST_KERNEL_FLAGS}")
target_include_directories(parcurve_stand_in PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(parcurve_stand_in PUBLIC ${CMAKE_DL_LIBS})
function(add_stand_in name library version)
  add_library(parcurve_host_${name} MODULE stand_ins/${name}.cpp)
  set_target_properties(parcurve_host_${name} PROPERTIES OUTPUT_NAME ${library} SUFFIX .so.${version}
    CXX_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${stand_ins}/${name})
  target_link_libraries(parcurve_host_${name} PRIVATE parcurve_stand_in)
endfunction()
add_stand_in(opencl OpenCL 1)
target_include_directories(parcurve_host_opencl SYSTEM PRIVATE ${PARCURVE_OPENCL_INCLUDE_DIR})
add_stand_in(cuda cuda 1)
add_stand_in(nvrtc nvrtc 12)
foreach(class Finding OnOpenCl OnCuda Caching)
  string(TOLOWER ${class} name)
  add_device_command_test(${name} ${class} PARCURVE_STAND_INS=${stand_ins} PARCURVE_ODD_SYSTEM=${odd_system})
endforeach()
