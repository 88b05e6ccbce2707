cmake_minimum_required(VERSION 3.22)
project(parcurve VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Parallel elliptic-curve arithmetic: many scalar multiplications, in constant time")

option(PARCURVE_BUILD_CLI "Build the parcurve command" ${PROJECT_IS_TOP_LEVEL})
option(PARCURVE_BUILD_BENCH "Build parcurve-bench" ${PROJECT_IS_TOP_LEVEL})
option(PARCURVE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(PARCURVE_BUILD_FUZZERS "Build the libFuzzer targets (needs Clang)" OFF)
option(PARCURVE_STRICT "Make warnings and missing optional packages errors" OFF)
option(PARCURVE_LOOPED_KERNELS "Build slower kernels that compile quickly" OFF)
set(PARCURVE_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(GNUInstallDirs)
include(ParcurveBuild)
find_package(ParcurveGMP REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)

# The templates alone.
add_library(parcurve_headers INTERFACE)
add_library(parcurve::headers ALIAS parcurve_headers)
set_target_properties(parcurve_headers PROPERTIES EXPORT_NAME headers)
target_compile_features(parcurve_headers INTERFACE cxx_std_20)
target_include_directories(parcurve_headers INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(parcurve_headers INTERFACE ParcurveGMP::gmpxx OpenMP::OpenMP_CXX Threads::Threads)

add_subdirectory(src)
if(PARCURVE_BUILD_BENCH)
  add_subdirectory(bench)
endif()
if(PARCURVE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PARCURVE_BUILD_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()
include(ParcurveInstall)
