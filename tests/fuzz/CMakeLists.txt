# Each target compiles its parser's sources itself, so that only they carry the fuzzer's instrumentation.
function(add_fuzzer name)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/src/)
  add_executable(fuzz-${name} ${name}.cpp ${ARGN})
  target_link_libraries(fuzz-${name} PRIVATE parcurve_commands)
  target_compile_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  add_test(NAME fuzz.${name} COMMAND fuzz-${name} -seed=1 -runs=5000 -max_total_time=5)
endfunction()

add_fuzzer(requests cli/io/line_reader.cpp cli/io/request_reader.cpp)
add_fuzzer(points engine/encoding/codec.cpp engine/encoding/edwards_codecs.cpp)
add_fuzzer(curve_files curves/curve_file.cpp)
add_fuzzer(key_files protocol/common/der.cpp protocol/common/pem.cpp protocol/common/curve_identity.cpp
           protocol/keys/key_files.cpp protocol/keys/key_kinds.cpp protocol/keys/passwords.cpp)
add_fuzzer(signatures cli/options/signature_options.cpp protocol/common/der.cpp)
add_fuzzer(messages protocol/common/header.cpp protocol/encryption/hpke.cpp protocol/encryption/elgamal.cpp protocol/channel/session.cpp)
add_fuzzer(psi_files protocol/psi/psi_file.cpp protocol/psi/index_file.cpp)
add_fuzzer(identifiers protocol/psi/normal_form.cpp protocol/psi/text_cleaner.cpp protocol/psi/old_text_cleaner.cpp
           protocol/psi/spellings.cpp protocol/psi/dates.cpp protocol/psi/missing_values.cpp
           protocol/psi/column_names.cpp protocol/psi/phone_numbers.cpp)
add_fuzzer(tables cli/io/identifier_reader.cpp cli/io/table_signs.cpp cli/io/csv_header.cpp cli/io/csv_row.cpp
           cli/io/table_lines.cpp cli/io/line_reader.cpp cli/io/decoder.cpp)
add_fuzzer(web_calls web/message.cpp web/encryption.cpp)
find_package(nlohmann_json REQUIRED)
target_link_libraries(fuzz-web_calls PRIVATE nlohmann_json::nlohmann_json)
add_fuzzer(simulation)
target_include_directories(fuzz-simulation PRIVATE ${PROJECT_SOURCE_DIR}/hardware ..)
