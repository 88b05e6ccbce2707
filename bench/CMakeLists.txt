parcurve_need(parcurve-bench benchmark 1.7)
parcurve_need(parcurve-bench OpenSSL 3 COMPONENTS Crypto)
if(NOT TARGET parcurve_commands)
  return()
endif()

add_executable(parcurve-bench main.cpp suite.cpp summary.cpp field.cpp batch.cpp peer.cpp)
target_link_libraries(parcurve-bench PRIVATE parcurve_commands benchmark::benchmark OpenSSL::Crypto)
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS "PARCURVE_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
install(TARGETS parcurve-bench)
