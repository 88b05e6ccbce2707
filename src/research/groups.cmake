# Writes the units that instantiate the groups on each field of catalogue.hpp, by index. Fields of one type share a
# unit, and the last two indexes are spare.
foreach(unit 0 1 2 3 4_5 6 7_8_9 10 11 12_13)
  set(text "#include \"research/groups.hpp\"\n")
  set(any_built false)
  string(REPLACE _ ";" indexes ${unit})
  foreach(index IN LISTS indexes)
    set(built false)
    if(PARCURVE_MENU_FIELDS STREQUAL all OR index IN_LIST PARCURVE_MENU_FIELDS)
      set(built true)
      set(any_built true)
    endif()
    string(APPEND text "template <>\nstd::unique_ptr<const parcurve::detail::AnyGroup> "
      "parcurve::detail::make_group<${index}>(const GroupRecipe& recipe) {\n"
      "  return group_on_field<${index}, ${built}>(recipe);\n}\n")
  endforeach()
  set(file ${CMAKE_CURRENT_BINARY_DIR}/groups_${unit}.cpp)
  file(CONFIGURE OUTPUT ${file} CONTENT "${text}")
  if(any_built AND NOT unit STREQUAL 12_13)
    parcurve_units(parcurve_research ${file})
  else()
    parcurve_unit(parcurve_research other_groups ${file})
  endif()
endforeach()
# The time of the schoolbook fields goes to slow_fields.cpp, so their groups need little optimising.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/groups_4_5.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Og> SKIP_PRECOMPILE_HEADERS ON)
# Measured: its short loops over digits lose 5% if they straddle a cache line or call out to insert a digit.
set_source_files_properties(research/slow_fields.cpp
  PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-falign-loops=64;-finline-limit=600>")
