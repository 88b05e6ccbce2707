find_program(PARCURVE_VALGRIND valgrind)
if(NOT PARCURVE_VALGRIND OR NOT PARCURVE_VALGRIND_INCLUDE_DIR OR PARCURVE_VERIFY)
  if(PARCURVE_STRICT)
    message(FATAL_ERROR "the constant-time check needs Valgrind and a build without PARCURVE_VERIFY")
  endif()
  return()
endif()

add_executable(parcurve-taint careless_user.cpp)
parcurve_unit(parcurve-taint taint taint.cpp products.cpp protocols.cpp batches.cpp hex.cpp ifma.cpp)
set_source_files_properties(careless_user.cpp PROPERTIES COMPILE_OPTIONS "-O0;-ftrapv;-UNDEBUG;-DPARCURVE_VERIFY")

target_include_directories(parcurve-taint PRIVATE ..)
target_link_libraries(parcurve-taint PRIVATE parcurve_readers parcurve_ifma_model parcurve_internal)

set(valgrind ${PARCURVE_VALGRIND} --quiet --error-exitcode=1 --fair-sched=yes)
foreach(mode portable avx2 ifma_model leak)
  add_test(NAME constant_time.${mode} COMMAND ${valgrind} $<TARGET_FILE:parcurve-taint> ${mode})
  set_tests_properties(constant_time.${mode} PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
endforeach()
add_test(NAME constant_time.hex COMMAND ${valgrind} --expensive-definedness-checks=yes $<TARGET_FILE:parcurve-taint> hex)
# The kernels' source, compiled for the host.
add_dependencies(parcurve-taint parcurve_host_opencl)
add_test(NAME constant_time.gpu COMMAND ${valgrind} $<TARGET_FILE:parcurve-taint> gpu)
set_tests_properties(constant_time.gpu PROPERTIES
  ENVIRONMENT "OMP_WAIT_POLICY=passive;LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/stand-ins/opencl;CUDA_VISIBLE_DEVICES=;PARCURVE_KERNEL_CACHE=")
set_tests_properties(constant_time.gpu constant_time.avx2 constant_time.portable constant_time.ifma_model PROPERTIES COST 50)
set_tests_properties(constant_time.avx2 PROPERTIES SKIP_RETURN_CODE 77)
set_tests_properties(constant_time.leak PROPERTIES PASS_REGULAR_EXPRESSION "depends on uninitialised")

# Valgrind cannot run AVX-512 or VPCLMULQDQ, so two other checks take those kernels as they were built.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_executable(parcurve-stepped stepped.cpp planted_kernels.cpp)
  target_include_directories(parcurve-stepped PRIVATE ..)
  target_link_libraries(parcurve-stepped PRIVATE parcurve_internal)
  add_test(NAME constant_time.stepped COMMAND parcurve-stepped)
  set_tests_properties(constant_time.stepped PROPERTIES SKIP_RETURN_CODE 77)
  add_test(NAME constant_time.disassembly
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/disassembly.py ${CMAKE_OBJDUMP} $<TARGET_FILE:parcurve-stepped>)
endif()
