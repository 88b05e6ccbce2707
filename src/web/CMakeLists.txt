parcurve_need(parcurve-web ParcurveHttplib)
parcurve_embed_folder(${CMAKE_CURRENT_SOURCE_DIR}/page page_files.cpp)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(parcurve-web ${sources} ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
target_link_libraries(parcurve-web PRIVATE parcurve_program nlohmann_json::nlohmann_json ParcurveHttplib::httplib)
# The time goes to the library, so optimising these would only lengthen the build.
target_compile_options(parcurve-web PRIVATE -O0)
parcurve_precompile(parcurve-web <nlohmann/json.hpp>)
install(TARGETS parcurve-web)
