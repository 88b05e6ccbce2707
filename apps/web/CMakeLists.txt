parcurve_need(parcurve-web ParcurveHttplib)
add_library(parcurve_web_calls STATIC)
parcurve_unit(parcurve_web_calls calls *.cpp EXCEPT "main|server")
target_link_libraries(parcurve_web_calls PUBLIC parcurve_program parcurve::parcurve nlohmann_json::nlohmann_json)
# The time goes to the library, so optimising these would only lengthen the build.
target_compile_options(parcurve_web_calls PUBLIC -O0)
parcurve_fuzzed(parcurve_web_calls)

parcurve_embed_folder(${CMAKE_CURRENT_SOURCE_DIR}/page page_files.cpp)
add_executable(parcurve-web)
parcurve_unit(parcurve-web server main.cpp server.cpp ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
target_link_libraries(parcurve-web PRIVATE parcurve_web_calls ParcurveHttplib::httplib)
install(TARGETS parcurve-web)
