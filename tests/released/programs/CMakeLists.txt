# A user's project. run.sh copies it out of the checkout.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)
find_package(parcurve 0.1 REQUIRED)

function(add_programs library)
  foreach(name IN LISTS ARGN)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE ${library})
  endforeach()
endfunction()
add_programs(parcurve::parcurve curve protocols)
add_programs(parcurve::headers fields groups algorithms own_parts)
