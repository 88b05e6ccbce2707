# Each target compiles its parser's sources itself, so that only they carry the fuzzer's instrumentation.
function(add_fuzzer name)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/src/)
  add_executable(fuzz-${name} ${name}.cpp ${ARGN})
  target_link_libraries(fuzz-${name} PRIVATE parcurve_commands)
  target_compile_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  add_test(NAME fuzz.${name} COMMAND fuzz-${name} -seed=1 -runs=5000 -max_total_time=10)
endfunction()

add_fuzzer(requests cli/line_reader.cpp cli/request_reader.cpp)
add_fuzzer(points engine/codec.cpp)
add_fuzzer(curve_files curve_file.cpp)
