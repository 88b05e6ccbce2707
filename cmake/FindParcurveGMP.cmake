# GMP ships no CMake package. The prefix keeps this clear of a parent project's own FindGMP.
find_path(ParcurveGMP_INCLUDE_DIR gmpxx.h)
find_library(ParcurveGMP_LIBRARY gmp)
find_library(ParcurveGMP_CXX_LIBRARY gmpxx)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ParcurveGMP
  REQUIRED_VARS ParcurveGMP_LIBRARY ParcurveGMP_CXX_LIBRARY ParcurveGMP_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Install GMP with its C++ interface (Debian: libgmp-dev)")

if(ParcurveGMP_FOUND AND NOT TARGET ParcurveGMP::gmpxx)
  add_library(ParcurveGMP::gmpxx INTERFACE IMPORTED)
  target_include_directories(ParcurveGMP::gmpxx INTERFACE ${ParcurveGMP_INCLUDE_DIR})
  target_link_libraries(ParcurveGMP::gmpxx INTERFACE ${ParcurveGMP_CXX_LIBRARY} ${ParcurveGMP_LIBRARY})
endif()
