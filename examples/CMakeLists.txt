# Against an installed parcurve: cmake -S examples -B build/examples && cmake --build build/examples
cmake_minimum_required(VERSION 3.22)
project(parcurve_examples C CXX)

if(NOT TARGET parcurve::parcurve)
  find_package(parcurve REQUIRED)
endif()
find_package(nlohmann_json REQUIRED)

foreach(source ecdh.c oprf.cpp silent_payments.cpp pedersen.cpp)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE parcurve::parcurve)
endforeach()
set_target_properties(ecdh PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
# To read the RFC's vectors.
target_link_libraries(oprf PRIVATE nlohmann_json::nlohmann_json)
