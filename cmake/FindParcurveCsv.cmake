# libcsv ships no CMake package.
find_path(ParcurveCsv_INCLUDE_DIR csv.h)
find_library(ParcurveCsv_LIBRARY csv)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ParcurveCsv REQUIRED_VARS ParcurveCsv_LIBRARY ParcurveCsv_INCLUDE_DIR)

if(ParcurveCsv_FOUND AND NOT TARGET ParcurveCsv::csv)
  add_library(ParcurveCsv::csv INTERFACE IMPORTED GLOBAL)
  target_include_directories(ParcurveCsv::csv INTERFACE ${ParcurveCsv_INCLUDE_DIR})
  target_link_libraries(ParcurveCsv::csv INTERFACE ${ParcurveCsv_LIBRARY})
endif()
