# What was written for release 0.1.0, run against this build once it is installed.
if(PARCURVE_SANITIZE)
  return()
endif()

# A header left by an earlier run would hide its removal, so the prefix starts empty.
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
add_test(NAME released.install
         COMMAND sh -c [[rm -rf "$2" && "$0" --install "$1" --prefix "$2"]] ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR} ${prefix})
set_tests_properties(released.install PROPERTIES FIXTURES_SETUP released_prefix RESOURCE_LOCK install_manifest)

foreach(check programs headers samples methods options)
  add_test(NAME released.${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${prefix} ${check})
  set_tests_properties(released.${check} PROPERTIES
    FIXTURES_REQUIRED released_prefix
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};PYTHON=${Python3_EXECUTABLE}")
endforeach()

# Never built: it puts the programs in compile_commands.json, for clang-tidy.
file(GLOB programs CONFIGURE_DEPENDS programs/*.cpp)
add_library(parcurve_released_programs OBJECT EXCLUDE_FROM_ALL ${programs})
target_link_libraries(parcurve_released_programs PRIVATE parcurve)
