# Debian's utf8proc has no CMake package.
find_path(ParcurveUtf8proc_INCLUDE_DIR utf8proc.h)
find_library(ParcurveUtf8proc_LIBRARY utf8proc)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ParcurveUtf8proc REQUIRED_VARS ParcurveUtf8proc_LIBRARY ParcurveUtf8proc_INCLUDE_DIR)

if(ParcurveUtf8proc_FOUND AND NOT TARGET ParcurveUtf8proc::utf8proc)
  add_library(ParcurveUtf8proc::utf8proc INTERFACE IMPORTED GLOBAL)
  target_include_directories(ParcurveUtf8proc::utf8proc INTERFACE ${ParcurveUtf8proc_INCLUDE_DIR})
  target_link_libraries(ParcurveUtf8proc::utf8proc INTERFACE ${ParcurveUtf8proc_LIBRARY})
endif()
