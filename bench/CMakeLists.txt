parcurve_need(parcurve-bench benchmark 1.7)
if(NOT TARGET parcurve_commands)
  return()
endif()

# The objects are a target of their own, so that they compile without waiting for the command.
add_library(parcurve_benchmarks OBJECT)
set(on_parts designs.cpp field.cpp integer.cpp levels.cpp point.cpp scalar.cpp strategy.cpp)
list(JOIN on_parts "|" any_on_parts)
parcurve_unit(parcurve_benchmarks families *.cpp peers/*.cpp EXCEPT "^(${any_on_parts})")
if(PARCURVE_MENU_FIELDS STREQUAL none OR NOT PARCURVE_BUILD_RESEARCH)
  target_compile_definitions(parcurve_benchmarks PRIVATE PARCURVE_TUNED_PATH_ONLY)
else()
  parcurve_unit(parcurve_benchmarks parts ${on_parts})
endif()
# It times the examples.
target_include_directories(parcurve_benchmarks PRIVATE . ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(parcurve_benchmarks PRIVATE parcurve_program parcurve::parcurve OpenSSL::Crypto
  benchmark::benchmark ${CMAKE_DL_LIBS})
if(benchmark_VERSION VERSION_GREATER_EQUAL 1.8)
  target_compile_definitions(parcurve_benchmarks PRIVATE PARCURVE_TIMES_NEED_A_UNIT)
endif()

# The other peers are optional.
set(peers "")
foreach(peer SECP256K1=libsecp256k1 SODIUM=libsodium NETTLE=hogweed)
  parcurve_link_peer(parcurve_benchmarks ${peer})
endforeach()
find_library(PARCURVE_CRYPTO_MB_LIBRARY crypto_mb)
find_path(PARCURVE_CRYPTO_MB_INCLUDE_DIR crypto_mb/x25519.h PATH_SUFFIXES aggregator)
if(PARCURVE_CRYPTO_MB_LIBRARY AND PARCURVE_CRYPTO_MB_INCLUDE_DIR)
  target_include_directories(parcurve_benchmarks SYSTEM PRIVATE ${PARCURVE_CRYPTO_MB_INCLUDE_DIR})
  target_link_libraries(parcurve_benchmarks PRIVATE ${PARCURVE_CRYPTO_MB_LIBRARY} OpenSSL::Crypto)
  target_compile_definitions(parcurve_benchmarks PRIVATE PARCURVE_WITH_CRYPTO_MB)
  list(APPEND peers crypto_mb)
endif()
list(JOIN peers ", " other_peers)
target_compile_definitions(parcurve_benchmarks PRIVATE
  "PARCURVE_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\""
  "PARCURVE_OTHER_PEERS=\"${other_peers}\"")

add_executable(parcurve-bench)
target_link_libraries(parcurve-bench PRIVATE parcurve_benchmarks)
# Some benchmarks run the command.
add_dependencies(parcurve-bench parcurve_cli)
install(TARGETS parcurve-bench)

# The report's script finds its package beside it, or under the data directory once installed.
install(PROGRAMS parcurve-report TYPE BIN)
install(DIRECTORY report DESTINATION share/parcurve/python FILES_MATCHING PATTERN *.py PATTERN __pycache__ EXCLUDE)
