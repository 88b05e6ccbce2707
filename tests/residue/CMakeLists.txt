# The harness replaces glibc's allocator and thread creation, so it cannot run under a sanitizer.
add_executable(parcurve-residue)
parcurve_unit(parcurve-residue harness harness/*.cpp)
parcurve_unit(parcurve-residue cases *.cpp)
target_compile_definitions(parcurve-residue PRIVATE PARCURVE_RESIDUE_CURVES="${CMAKE_CURRENT_SOURCE_DIR}/curves")
target_include_directories(parcurve-residue PRIVATE ..)
target_link_libraries(parcurve-residue PRIVATE parcurve_internal OpenSSL::Crypto GTest::gtest_main ${CMAKE_DL_LIBS})

target_link_options(parcurve-residue PRIVATE LINKER:--wrap=getpid)
gtest_discover_tests(parcurve-residue TEST_PREFIX residue. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                     PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
