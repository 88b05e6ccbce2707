# Standalone Asio is headers alone, and ships no CMake package.
find_path(PARCURVE_ASIO_INCLUDE_DIR asio.hpp)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ParcurveAsio REQUIRED_VARS PARCURVE_ASIO_INCLUDE_DIR)
