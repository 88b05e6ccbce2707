# A user's project. consume.sh copies it out of the checkout, with the README's programs beside it.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)

if(PARCURVE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(parcurve GIT_REPOSITORY ${PARCURVE_GIT_URL} GIT_TAG ${PARCURVE_GIT_TAG})
  FetchContent_MakeAvailable(parcurve)
else()
  find_package(parcurve 0.1 REQUIRED)
endif()

add_executable(by_name readme_1.cpp)
target_link_libraries(by_name PRIVATE parcurve::parcurve)
add_executable(from_parts readme_2.cpp)
target_link_libraries(from_parts PRIVATE parcurve::headers)
