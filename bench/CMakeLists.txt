parcurve_need(parcurve-bench benchmark 1.7)
if(NOT TARGET parcurve_commands)
  return()
endif()

add_executable(parcurve-bench main.cpp suite.cpp summary.cpp field.cpp point.cpp scalar.cpp batch.cpp protocol.cpp peer.cpp)
target_link_libraries(parcurve-bench PRIVATE parcurve_commands benchmark::benchmark)

# The other peers are optional.
find_package(PkgConfig QUIET)
set(other_peers "")
foreach(peer SECP256K1=libsecp256k1 SODIUM=libsodium NETTLE=hogweed)
  string(REPLACE = ";" peer ${peer})
  list(GET peer 0 name)
  list(GET peer 1 module)
  if(PkgConfig_FOUND)
    pkg_check_modules(${name} QUIET IMPORTED_TARGET ${module})
  endif()
  if(${name}_FOUND)
    target_link_libraries(parcurve-bench PRIVATE PkgConfig::${name})
    set_property(SOURCE peer.cpp APPEND PROPERTY COMPILE_DEFINITIONS PARCURVE_WITH_${name})
    string(TOLOWER "${name} ${${name}_VERSION}" version)
    list(APPEND other_peers ${version})
  endif()
endforeach()
list(JOIN other_peers ", " other_peers)
set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS
  "PARCURVE_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\""
  "PARCURVE_OTHER_PEERS=\"${other_peers}\"")
install(TARGETS parcurve-bench)

# The report's script finds its package beside it, or under the data directory once installed.
install(PROGRAMS parcurve-report TYPE BIN)
install(DIRECTORY report DESTINATION share/parcurve/python FILES_MATCHING PATTERN *.py PATTERN __pycache__ EXCLUDE)
