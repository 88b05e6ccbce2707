// NVRTC for tests, held to NVIDIA's "NVRTC" user guide. Its binaries are the target's name and the source,
// which the stand-in for the driver compiles. It is version 12.4, or as nvrtc-minor=N in STAND_IN says, and
// knows the cards from sm_50 to sm_90.
//
// If STAND_IN_NVRTC names the real library, that compiles each program too, with the same options, and its
// binary goes to the working directory.
#include <dlfcn.h>

#include <algorithm>
#include <fstream>
#include <vector>

#include "backend/gpu/driver/cuda_calls.hpp"
#include "backend/gpu/driver/loading.hpp"
#include "stand_in.hpp"

using namespace parcurve::detail::gpu;
using cuda::Handle;
using stand_in::require;

namespace {

constexpr int invalid_option = 5, compilation_failed = 6;
constexpr std::array architectures{50, 60, 70, 75, 80, 86, 89, 90};

struct Program {
  std::string source;
  std::string target{};
  std::string log{};
  bool is_compiled = false;

  /// Both kinds end in a zero. There is no binary for a virtual architecture.
  std::string ptx() const { return "compute" + target.substr(target.find('_')) + '\n' + source + '\0'; }
  std::string cubin() const { return target.starts_with("sm_") ? target + '\n' + source + '\0' : ""; }
};

Program& program_at(Handle handle) {
  require(handle != nullptr, "a program exists");
  return *static_cast<Program*>(handle);
}
const Program& compiled_at(Handle handle) {
  require(program_at(handle).is_compiled, "only a program that compiled has code");
  return program_at(handle);
}
int give_size(const std::string& text, std::size_t* size) {
  *size = text.size();
  return 0;
}
int give(const std::string& text, char* out) {
  std::ranges::copy(text, out);
  return 0;
}

int compile_for_real(const char* path, Program& program, int count, const char* const* options) {
  void* const library = open_library(path);
  cuda::NvrtcCalls calls{};
  require(library != nullptr PARCURVE_EACH_NVRTC_CALL(PARCURVE_AND_FIND), "the real NVRTC has every call");
  Handle real = nullptr;
  calls.nvrtcCreateProgram(&real, program.source.c_str(), "kernel.cu", 0, nullptr, nullptr);
  const int code = calls.nvrtcCompileProgram(real, count, options);
  std::size_t size = 0;
  (code == 0 ? calls.nvrtcGetCUBINSize : calls.nvrtcGetProgramLogSize)(real, &size);
  std::string output(size, '\0');
  (code == 0 ? calls.nvrtcGetCUBIN : calls.nvrtcGetProgramLog)(real, output.data());
  calls.nvrtcDestroyProgram(&real);
  if (code == 0) std::ofstream(stand_in::kernel_name(program.source) + ".cubin") << output;
  if (code != 0) program.log = output;
  return code;
}

}  // namespace

extern "C" {
#define PARCURVE_DECLARE(name, parameters) int name parameters;
PARCURVE_EACH_NVRTC_CALL(PARCURVE_DECLARE)
}

int nvrtcVersion(int* major, int* minor) {
  *major = 12;
  *minor = stand_in::setting("nvrtc-minor", 4);
  return 0;
}
int nvrtcGetNumSupportedArchs(int* count) {
  *count = architectures.size();
  return 0;
}
int nvrtcGetSupportedArchs(int* out) {
  std::ranges::copy(architectures, out);
  return 0;
}

int nvrtcCreateProgram(Handle* program, const char* source, const char* /*name*/, int headers,
                       const char* const* texts, const char* const* names) {
  require(headers == 0 && texts == nullptr && names == nullptr, "no headers are given");
  *program = new Program{source};
  return 0;
}
int nvrtcDestroyProgram(Handle* program) {
  delete &program_at(*program);
  *program = nullptr;
  return 0;
}

int nvrtcCompileProgram(Handle handle, int count, const char* const* options) {
  Program& program = program_at(handle);
  for (const std::string option : std::span(options, options + count)) {
    if (option.starts_with("--gpu-architecture=")) {
      program.target = option.substr(option.find('=') + 1);
    } else if (option != "--disable-warnings") {
      return invalid_option;
    }
  }
  const auto is_target = [&](int each) {
    return program.target == "sm_" + std::to_string(each) ||
           program.target == "compute_" + std::to_string(each);
  };
  if (std::ranges::none_of(architectures, is_target)) return invalid_option;
  require(program.source.find("#include") == std::string::npos,
          "a source includes no header that it was not given");
  stand_in::note("compile " + stand_in::kernel_name(program.source) + ' ' + program.target);
  if (stand_in::is("refuse")) {
    program.log = stand_in::compiler_words();
    return compilation_failed;
  }
  const char* const real = std::getenv("STAND_IN_NVRTC");
  const int code = real != nullptr ? compile_for_real(real, program, count, options) : 0;
  program.is_compiled = code == 0;
  return code;
}

int nvrtcGetProgramLogSize(Handle program, std::size_t* size) {
  return give_size(program_at(program).log + '\0', size);
}
int nvrtcGetProgramLog(Handle program, char* log) { return give(program_at(program).log + '\0', log); }
int nvrtcGetCUBINSize(Handle program, std::size_t* size) {
  return give_size(compiled_at(program).cubin(), size);
}
int nvrtcGetCUBIN(Handle program, char* binary) { return give(compiled_at(program).cubin(), binary); }
int nvrtcGetPTXSize(Handle program, std::size_t* size) { return give_size(compiled_at(program).ptx(), size); }
int nvrtcGetPTX(Handle program, char* text) { return give(compiled_at(program).ptx(), text); }
