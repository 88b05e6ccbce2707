# Debian's cpp-httplib has only a pkg-config file, whose definitions must match its compiled library.
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(PARCURVE_HTTPLIB QUIET IMPORTED_TARGET cpp-httplib)
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ParcurveHttplib REQUIRED_VARS PARCURVE_HTTPLIB_LINK_LIBRARIES)

if(ParcurveHttplib_FOUND AND NOT TARGET ParcurveHttplib::httplib)
  add_library(ParcurveHttplib::httplib ALIAS PkgConfig::PARCURVE_HTTPLIB)
endif()
