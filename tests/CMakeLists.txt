parcurve_need("the tests" GTest)
parcurve_need("the tests" Python3 3.9)
if(NOT TARGET parcurve_commands OR NOT TARGET parcurve_hardware OR NOT PARCURVE_BUILD_GPU OR NOT PARCURVE_OPENCL_INCLUDE_DIR)
  parcurve_leave_out("the tests" "the command, the research parts, the VHDL generator and the gpu back end with OpenCL")
  return()
endif()
include(GoogleTest)
set(PARCURVE_VECTORS ${PROJECT_SOURCE_DIR}/../shared/vectors CACHE PATH "Public test vectors, used if present")
if(NOT EXISTS ${PARCURVE_VECTORS})
  message(STATUS "parcurve: there are no test vectors at ${PARCURVE_VECTORS} (PARCURVE_VECTORS), so their tests will skip")
endif()

add_executable(parcurve-tests)
parcurve_unit(parcurve-tests threaded batch/shared_batches_test.cpp research/combinations_test.cpp
  scheduler/*_test.cpp protocol/channel_test.cpp gpu/waiter_test.cpp)
# Many tests spend most of their time in this arithmetic, which only gives their expected values.
parcurve_units(parcurve-tests support/reference.cpp)
set_source_files_properties(support/reference.cpp PROPERTIES COMPILE_OPTIONS "-O1;-fno-sanitize=all")
# ThreadSanitizer needs only those.
if(PARCURVE_SANITIZE STREQUAL thread)
  target_compile_definitions(parcurve-tests PRIVATE PARCURVE_THREAD_SANITIZER)
else()
  set(threaded "shared_batches|combinations|channel|waiter")
  set(schemes "wire_ecdsa|bip340|ed25519|public_sums|c_signatures")
  parcurve_unit(parcurve-tests parts coordinates/*_test.cpp extension/*_test.cpp field/*_test.cpp scalar/*_test.cpp)
  parcurve_unit(parcurve-tests curves backend/*_test.cpp curve/*_test.cpp research/*_test.cpp EXCEPT ${threaded})
  parcurve_unit(parcurve-tests gpu gpu/*_test.cpp EXCEPT ${threaded})
  parcurve_unit(parcurve-tests protocols batch/*_test.cpp cli/*_test.cpp protocol/*_test.cpp
    EXCEPT "${threaded}|${schemes}")
  parcurve_unit(parcurve-tests schemes protocol/wire_ecdsa_test.cpp protocol/bip340_test.cpp protocol/ed25519_test.cpp
    protocol/public_sums_test.cpp protocol/c_signatures_test.cpp)
  target_link_libraries(parcurve-tests PRIVATE parcurve_readers parcurve_hardware parcurve_ifma_model)
endif()
target_link_libraries(parcurve-tests PRIVATE parcurve_internal)
# Other libraries give the expected values of ristretto255, Ed25519, BIP-340 and key recovery.
foreach(peer SODIUM=libsodium SECP256K1=libsecp256k1)
  parcurve_link_peer(parcurve-tests ${peer})
endforeach()
target_include_directories(parcurve-tests PRIVATE . ${PROJECT_SOURCE_DIR}/bench
  ${PROJECT_SOURCE_DIR}/hardware)
target_compile_definitions(parcurve-tests PRIVATE PARCURVE_VECTORS="${PARCURVE_VECTORS}" PARCURVE_SOURCE="${PROJECT_SOURCE_DIR}")
target_compile_definitions(parcurve-tests PRIVATE PARCURVE_VERIFY)
# The stack that docs/security.md asks for, or plenty under a sanitizer.
set(stack_kb $<IF:$<CONFIG:Debug>,1024,256>)
if(PARCURVE_SANITIZE)
  set(stack_kb 8192)
endif()
target_compile_definitions(parcurve-tests PRIVATE PARCURVE_STACK_KB=${stack_kb})
# The library under test keeps its own optimisation; the tests' own code builds faster with none.
target_compile_options(parcurve-tests PRIVATE -O0)

target_link_libraries(parcurve-tests PRIVATE GTest::gtest_main)
gtest_discover_tests(parcurve-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES NO_PRETTY_TYPES
  TEST_FILTER -*OnDevice.*)

if(NOT PARCURVE_SANITIZE)
  add_library(parcurve_odd_system MODULE cli/odd_system.cpp)
  target_link_libraries(parcurve_odd_system PRIVATE ${CMAKE_DL_LIBS})
  set(odd_system $<TARGET_FILE:parcurve_odd_system>)
endif()

# No test writes to the user's own caches.
set(kernel_caches POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl PARCURVE_KERNEL_CACHE=${PROJECT_BINARY_DIR}/kernel-cache)

if(NOT PARCURVE_SANITIZE STREQUAL thread)
  add_subdirectory(backend)
  add_subdirectory(gpu)
endif()

function(add_command_test name)
  add_test(NAME cli.${name} COMMAND Python3::Interpreter -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(cli.${name} PROPERTIES
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
    ENVIRONMENT "PARCURVE_SANITIZE=${PARCURVE_SANITIZE};PARCURVE_ODD_SYSTEM=${odd_system}")
endfunction()
foreach(name mul long_input sum ristretto research protocols keys signatures signature_batches psi psi_input psi_modes psi_changes files server limits samples)
  add_command_test(${name})
endforeach()

# Runs a pytest file with the built programs on PATH, if Python has these modules too.
function(add_pytest name file)
  list(JOIN ARGN ", " modules)
  execute_process(COMMAND ${Python3_EXECUTABLE} -c "import ${modules}" RESULT_VARIABLE missing ERROR_QUIET)
  if(missing)
    parcurve_leave_out("the test ${name}" "${modules} for ${Python3_EXECUTABLE}")
    return()
  endif()
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m pytest -q -rs -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endfunction()

# The rest needs a build without sanitizers.
if(PARCURVE_SANITIZE)
  return()
endif()

add_command_test(hardware)
# Every model that Verilator builds has the same runtime, which ccache then compiles once.
find_program(PARCURVE_CCACHE ccache)
if(PARCURVE_CCACHE)
  set(verilator_cache OBJCACHE=${PARCURVE_CCACHE} CCACHE_DIR=${PROJECT_BINARY_DIR}/ccache)
  set_property(TEST cli.hardware APPEND PROPERTY ENVIRONMENT ${verilator_cache})
endif()

if(TARGET parcurve-web)
  add_pytest(web.server web/test_server.py pytest)
  add_pytest(web.graphs web/test_graphs.py pytest)
  add_pytest(web.chromium web/page pytest playwright PIL)
  add_pytest(web.firefox web/page pytest playwright PIL)
  if(TEST web.firefox)
    set_tests_properties(web.firefox PROPERTIES ENVIRONMENT PARCURVE_BROWSER=firefox SKIP_REGULAR_EXPRESSION "Firefox is not installed")
  endif()
endif()

add_subdirectory(structure)

# Never built: it puts the program in compile_commands.json, for clang-tidy.
add_library(parcurve_package_programs OBJECT EXCLUDE_FROM_ALL package/own_asio.cpp)
target_link_libraries(parcurve_package_programs PRIVATE parcurve)

add_test(NAME package.headers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/consume.sh headers ${PROJECT_BINARY_DIR})
set_tests_properties(package.headers PROPERTIES RESOURCE_LOCK install_manifest)

# Never built here, likewise: the test builds them against an installed copy.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples examples EXCLUDE_FROM_ALL)
add_test(NAME package.examples
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/consume.sh examples ${PROJECT_BINARY_DIR} ${PARCURVE_VECTORS})
set_tests_properties(package.examples PROPERTIES RESOURCE_LOCK install_manifest)

# They run on the package as a wheel holds it.
if(TARGET _native)
  set(site ${PROJECT_BINARY_DIR}/python-site)
  add_test(NAME python.install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --component python --prefix ${site})
  add_test(NAME python.pytest COMMAND ${Python_EXECUTABLE} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(python.install PROPERTIES FIXTURES_SETUP python)
  set_tests_properties(python.pytest PROPERTIES FIXTURES_REQUIRED python
    ENVIRONMENT "PYTHONPATH=${site};PARCURVE_VECTORS=${PARCURVE_VECTORS};PARCURVE_STAND_INS=${PROJECT_BINARY_DIR}/stand-ins;${kernel_caches}"
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${site}/bin)
endif()

if(TARGET parcurve-mpi)
  add_command_test(mpi)
endif()

if(TARGET parcurve-bench)
  add_command_test(report)
  add_command_test(verdicts)
  add_test(NAME package.installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/consume.sh installed ${PROJECT_BINARY_DIR})
  if(EXISTS /var/lib/dpkg/status)
    add_test(NAME package.deb COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/consume.sh deb ${PROJECT_BINARY_DIR})
    set_tests_properties(package.installed package.deb PROPERTIES RESOURCE_LOCK install_manifest)
  endif()
endif()

# The manual uses every program and optional tool, which only a strict build is sure to have.
if(PARCURVE_STRICT AND TARGET _native)
  set(prefix ${PROJECT_BINARY_DIR}/manual-prefix)
  add_test(NAME manual.install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
  set_tests_properties(manual.install PROPERTIES FIXTURES_SETUP manual RESOURCE_LOCK install_manifest)
  add_pytest(manual.examples manual pytest)
  set_tests_properties(manual.examples PROPERTIES FIXTURES_REQUIRED "manual;python"
    ENVIRONMENT "PARCURVE_PREFIX=${prefix};PYTHONPATH=${site};${kernel_caches};${verilator_cache}")
endif()

find_program(PARCURVE_QEMU qemu-x86_64)
if(PARCURVE_QEMU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_test(NAME cpu_without_avx2 COMMAND ${PARCURVE_QEMU} -cpu qemu64 $<TARGET_FILE:parcurve-tests>
           --gtest_filter=P256.*:NamedCurve.*/secp256r1:NamedCurve.*/sect163k1:Rfc7748.*)
endif()

add_subdirectory(constant_time)
add_subdirectory(residue)


# The longest tests start first, so that no core waits for one at the end.
foreach(name cli.hardware cli.mpi cli.report web.chromium web.firefox manual.examples python.pytest package.installed)
  if(TEST ${name})
    set_tests_properties(${name} PROPERTIES COST 50)
  endif()
endforeach()
