parcurve_need(parcurve-bench benchmark 1.7)
if(NOT TARGET parcurve_commands)
  return()
endif()

add_executable(parcurve-bench main.cpp suite.cpp other_load.cpp summary.cpp batch.cpp gpu.cpp protocol.cpp peer.cpp
  peers/loaded.cpp peers/signers.cpp toolkit.cpp workloads.cpp)
if(PARCURVE_MENU_FIELDS STREQUAL none)
  target_compile_definitions(parcurve-bench PRIVATE PARCURVE_TUNED_PATH_ONLY)
else()
  target_sources(parcurve-bench PRIVATE field.cpp point.cpp scalar.cpp)
  # Some benchmarks run the command. The demo runs none of those, and builds it afterwards.
  add_dependencies(parcurve-bench parcurve_cli)
endif()
parcurve_precompile(parcurve-bench <benchmark/benchmark.h>)
# It times the examples.
target_include_directories(parcurve-bench PRIVATE . ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(parcurve-bench PRIVATE parcurve_program benchmark::benchmark)

# The other peers are optional.
set(peers "")
foreach(peer SECP256K1=libsecp256k1 SODIUM=libsodium NETTLE=hogweed)
  parcurve_link_peer(parcurve-bench ${peer})
endforeach()
find_library(PARCURVE_CRYPTO_MB_LIBRARY crypto_mb)
find_path(PARCURVE_CRYPTO_MB_INCLUDE_DIR crypto_mb/x25519.h PATH_SUFFIXES aggregator)
if(PARCURVE_CRYPTO_MB_LIBRARY AND PARCURVE_CRYPTO_MB_INCLUDE_DIR)
  target_include_directories(parcurve-bench SYSTEM PRIVATE ${PARCURVE_CRYPTO_MB_INCLUDE_DIR})
  target_link_libraries(parcurve-bench PRIVATE ${PARCURVE_CRYPTO_MB_LIBRARY} OpenSSL::Crypto)
  set_property(SOURCE peer.cpp PROPERTY COMPILE_DEFINITIONS PARCURVE_WITH_CRYPTO_MB)
  list(APPEND peers crypto_mb)
endif()
list(JOIN peers ", " other_peers)
set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS
  "PARCURVE_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\""
  "PARCURVE_OTHER_PEERS=\"${other_peers}\"")
install(TARGETS parcurve-bench)

# The report's script finds its package beside it, or under the data directory once installed.
install(PROGRAMS parcurve-report TYPE BIN)
install(DIRECTORY report DESTINATION share/parcurve/python FILES_MATCHING PATTERN *.py PATTERN __pycache__ EXCLUDE)
