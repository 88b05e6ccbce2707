# scripts/gpu-check builds this on machines that have little else, so it needs only the library.
add_executable(parcurve-gpu-check)
parcurve_unit(parcurve-gpu-check check *.cpp)
target_link_libraries(parcurve-gpu-check PRIVATE parcurve::parcurve)
