set(part "the library and programs (parcurve::headers remains)")
parcurve_need("${part}" OpenSSL 3 COMPONENTS Crypto)
parcurve_need("${part}" nlohmann_json 3.9)
parcurve_need("${part}" ParcurveAsio)
parcurve_need("${part}" ParcurveUtf8proc)
set(libraries OpenSSL::Crypto ParcurveUtf8proc::utf8proc ${CMAKE_DL_LIBS})

# Run-time checks branch on secrets, so the library inherits none from a parent project or the environment. Clang has
# no flag that cancels -ftrapv.
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
get_directory_property(inherited COMPILE_OPTIONS)
foreach(flags CMAKE_CXX_FLAGS CMAKE_CXX_FLAGS_${type} inherited)
  string(REPLACE -ftrapv "" ${flags} "${${flags}}")
endforeach()
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${inherited}")
if(NOT PARCURVE_VERIFY)
  add_compile_options(-UPARCURVE_VERIFY)
endif()
if(NOT PARCURVE_SANITIZE)
  add_compile_options(-fno-sanitize=undefined $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=integer>)
endif()

# Makes an object library of the library's own code. Its sources are added afterwards.
function(parcurve_objects target)
  add_library(${target} OBJECT)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PRIVATE parcurve_headers ${libraries} nlohmann_json::nlohmann_json)
  target_include_directories(${target} SYSTEM PRIVATE ${PARCURVE_ASIO_INCLUDE_DIR})
  # Asio gets a namespace of its own, so that its types are never taken for those of a user's version.
  target_compile_definitions(${target} PRIVATE PARCURVE_COMPILED_KERNELS PARCURVE_INSIDE_LIBRARY asio=parcurve_asio
    PARCURVE_VERSION="${PROJECT_VERSION}")
  # The stack is wiped by the frames that these objects have, and their symbols are renamed: link-time optimisation
  # would undo both. Clang declines to unroll the widest kernels in full, which costs only speed.
  target_compile_options(${target} PRIVATE -fno-lto $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)
  set_target_properties(${target} PROPERTIES
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON INTERPROCEDURAL_OPTIMIZATION OFF)
  if(target STREQUAL parcurve_arithmetic)
    parcurve_precompile(${target} <parcurve/parts.hpp>)
  elseif(PROJECT_IS_TOP_LEVEL AND NOT ARGN STREQUAL OWN_FLAGS)
    target_precompile_headers(${target} REUSE_FROM parcurve_arithmetic)
  endif()
endfunction()

# The tuned library. A static program links whole units, so what it may not need has a unit of its own: the GPU and
# the parts behind Options, utf8proc behind set intersection, and Asio behind the channel.
parcurve_objects(parcurve_arithmetic)
parcurve_units(parcurve_arithmetic backend/words/*.cpp backend/avx2/*.cpp backend/avx512/*.cpp
  protocol/common/order_field.cpp engine/pipeline/target_options.cpp engine/sum/public_sums.cpp method.cpp)
parcurve_unit(parcurve_arithmetic engine support/*.cpp engine/*/*.cpp EXCEPT "encoding/|target_options|public_sums")
parcurve_unit(parcurve_arithmetic back_ends backend/*/engines.cpp backend/avx512/lane_sum.cpp backend/avx512/modulus.cpp
  EXCEPT "gpu/|avx512/engines")

include(backend/words/generator/routines.cmake)

if(PARCURVE_BUILD_FUZZERS)
  parcurve_objects(parcurve_formats OWN_FLAGS)
  parcurve_fuzzed(parcurve_formats)
  parcurve_precompile(parcurve_formats)
else()
  parcurve_objects(parcurve_formats)
endif()
parcurve_embed_curves(builtin_curves.cpp)
parcurve_unit(parcurve_formats curves engine/encoding/*.cpp curves/*.cpp ${CMAKE_CURRENT_BINARY_DIR}/builtin_curves.cpp
  EXCEPT curve_file)
parcurve_units(parcurve_formats curves/curve_file.cpp)
parcurve_unit(parcurve_formats protocols protocol/*/*.cpp batch/*.cpp EXCEPT "order_field|/psi/|/channel/|/signatures/")
parcurve_unit(parcurve_formats signatures protocol/signatures/*.cpp)
parcurve_unit(parcurve_formats capi capi/*.cpp)
parcurve_unit(parcurve_formats psi protocol/psi/*.cpp protocol/psi/identifiers/*.cpp)
parcurve_unit(parcurve_formats channel protocol/channel/*.cpp)
# Little time is spent in these, and every static program has them.
set_source_files_properties(backend/words/wide_prime_words.cpp curves/curve_file.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os> SKIP_PRECOMPILE_HEADERS ON)
# Its loops over a chunk's digits are vectorised only at this level.
set_source_files_properties(engine/sum/public_sums.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3> SKIP_PRECOMPILE_HEADERS ON)
# GCC then interleaves independent products, which makes the ladder 6% faster.
set_source_files_properties(backend/avx512/kernels.cpp
  PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure>" SKIP_PRECOMPILE_HEADERS ON)
if(PARCURVE_SANITIZE MATCHES address)
  # Optimising instrumented code takes minutes, so only the code that most tests spend their time in gets that.
  set_source_files_properties(backend/avx2/lane_kernels.cpp backend/avx2/carryless_kernels.cpp backend/avx512/kernels.cpp
    backend/words/prime_words.cpp curves/curve_file.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
endif()
set(core $<TARGET_OBJECTS:parcurve_arithmetic> $<TARGET_OBJECTS:parcurve_routines> $<TARGET_OBJECTS:parcurve_formats>)

# What sits beside it. Each is replaced by its file in left_out/ if it is not built.
parcurve_objects(parcurve_research)
if(PARCURVE_BUILD_RESEARCH)
  include(research/groups.cmake)
  parcurve_unit(parcurve_research research research/*.cpp EXCEPT slow_fields)
  parcurve_unit(parcurve_research drawing research/drawing/*.cpp)
  parcurve_units(parcurve_research research/slow_fields.cpp)
else()
  parcurve_units(parcurve_research left_out/research.cpp)
endif()

parcurve_objects(parcurve_gpu)
if(PARCURVE_BUILD_GPU)
  find_package(ParcurveOpenCL QUIET)
  if(ParcurveOpenCL_FOUND)
    target_include_directories(parcurve_gpu SYSTEM PRIVATE ${PARCURVE_OPENCL_INCLUDE_DIR})
    set(unused /no_opencl.cpp)
  else()
    parcurve_leave_out("the gpu back end's OpenCL launcher" ParcurveOpenCL)
    set(unused /opencl.cpp)
  endif()
  parcurve_embed_folder(${CMAKE_CURRENT_SOURCE_DIR}/backend/gpu/kernels gpu_kernels.cpp)
  parcurve_unit(parcurve_gpu gpu backend/gpu/*.cpp backend/gpu/driver/*.cpp EXCEPT ${unused})
  parcurve_unit(parcurve_gpu gpu_source backend/gpu/source/*.cpp ${CMAKE_CURRENT_BINARY_DIR}/gpu_kernels.cpp)
else()
  parcurve_units(parcurve_gpu left_out/gpu.cpp)
endif()
set(objects ${core} $<TARGET_OBJECTS:parcurve_research> $<TARGET_OBJECTS:parcurve_gpu>)

add_library(parcurve STATIC ${objects})
add_library(parcurve::parcurve ALIAS parcurve)
target_compile_definitions(parcurve INTERFACE PARCURVE_COMPILED_KERNELS)
target_link_libraries(parcurve PUBLIC parcurve_headers PRIVATE ${libraries})
add_custom_command(TARGET parcurve POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY} -DARCHIVE=$<TARGET_FILE:parcurve>
          -P ${PROJECT_SOURCE_DIR}/cmake/PrivateCopies.cmake)

# It has a name of its own, so that -lparcurve stays static.
add_library(parcurve_shared SHARED ${objects})
add_library(parcurve::shared ALIAS parcurve_shared)
set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
set_target_properties(parcurve_shared PROPERTIES
  OUTPUT_NAME parcurve-shared EXPORT_NAME shared VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${exports})
target_link_libraries(parcurve_shared PUBLIC parcurve_headers PRIVATE ${libraries})
target_link_options(parcurve_shared PRIVATE LINKER:--version-script=${exports})
if(NOT PROJECT_IS_TOP_LEVEL OR PARCURVE_SANITIZE)
  # A parent project may have only static dependencies, which cannot go into it.
  set_target_properties(parcurve_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# For the Python binding and the tests, which also use the headers in this directory.
add_library(parcurve_internal INTERFACE)
target_include_directories(parcurve_internal INTERFACE .)
target_link_libraries(parcurve_internal INTERFACE parcurve ${libraries})

if(PARCURVE_BUILD_HARDWARE AND PARCURVE_BUILD_RESEARCH)
  parcurve_embed_folder(${PROJECT_SOURCE_DIR}/hardware hardware_files.cpp)
  add_library(parcurve_hardware STATIC)
  add_library(parcurve::hardware ALIAS parcurve_hardware)
  set_target_properties(parcurve_hardware PROPERTIES EXPORT_NAME hardware)
  parcurve_unit(parcurve_hardware hardware research/hardware/*.cpp ${CMAKE_CURRENT_BINARY_DIR}/hardware_files.cpp)
  target_include_directories(parcurve_hardware PRIVATE .)
  target_link_libraries(parcurve_hardware PUBLIC parcurve)
  # It runs for milliseconds, and optimising it would take half a minute.
  target_compile_options(parcurve_hardware PRIVATE -O0)
endif()
