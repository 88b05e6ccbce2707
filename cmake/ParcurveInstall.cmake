# Headers, library, programs, the CMake package, the pkg-config file and the Debian package.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/parcurve)

install(DIRECTORY include/parcurve TYPE INCLUDE)
install(TARGETS parcurve_headers EXPORT parcurve-targets)
install(EXPORT parcurve-targets NAMESPACE parcurve:: DESTINATION ${package_dir})
install(DIRECTORY curves DESTINATION ${CMAKE_INSTALL_DATADIR}/parcurve)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN generators EXCLUDE)

configure_file(cmake/parcurve-config.cmake.in parcurve-config.cmake @ONLY)
write_basic_package_version_file(parcurve-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/parcurve-config.cmake ${PROJECT_BINARY_DIR}/parcurve-config-version.cmake
              cmake/FindParcurveGMP.cmake cmake/FindParcurveUtf8proc.cmake
        DESTINATION ${package_dir})

# Relative paths keep the file right under any install prefix.
file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
function(parcurve_install_pkgconfig library requires definitions runtime)
  configure_file(cmake/parcurve.pc.in ${library}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

if(NOT TARGET parcurve)
  return()
endif()
# It is exported apart, since only its users need OpenSSL and utf8proc.
install(TARGETS parcurve EXPORT parcurve-static-targets)
if(TARGET parcurve_hardware)
  install(TARGETS parcurve_hardware EXPORT parcurve-static-targets)
endif()
install(EXPORT parcurve-static-targets NAMESPACE parcurve:: DESTINATION ${package_dir})
# A C compiler does not link the C++ runtime by itself.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(JOIN runtime " -l" runtime)
parcurve_install_pkgconfig(parcurve "gmpxx libcrypto libutf8proc" " -DPARCURVE_COMPILED_KERNELS" " -l${runtime}")

if(PROJECT_IS_TOP_LEVEL)
  install(TARGETS parcurve_shared EXPORT parcurve-targets)
  parcurve_install_pkgconfig(parcurve-shared gmpxx "" "")

  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "parcurve maintainers")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgmp-dev, libssl-dev, libutf8proc-dev")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3-matplotlib")
  include(CPack)
endif()
