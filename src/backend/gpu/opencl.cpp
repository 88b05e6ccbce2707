#include "backend/gpu/opencl.hpp"

#include <dlfcn.h>

#include <optional>
#include <stdexcept>
#include <string>

namespace parcurve::detail::gpu {
namespace {

std::optional<OpenCl> load() {
  // It stays loaded, since drivers start threads that outlive any call.
  void* const library = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) return std::nullopt;
  OpenCl calls{};
#define PARCURVE_FIND(name)                                                   \
  calls.name = reinterpret_cast<decltype(calls.name)>(dlsym(library, #name)); \
  if (calls.name == nullptr) return std::nullopt;
  PARCURVE_EACH_OPENCL_CALL(PARCURVE_FIND)
#undef PARCURVE_FIND
  return calls;
}

}  // namespace

const OpenCl* system_opencl() {
  static const std::optional<OpenCl> calls = load();
  return calls ? &*calls : nullptr;
}

void check(cl_int code, std::string_view action) {
  if (code == CL_SUCCESS) return;
  const bool exhausted = code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_RESOURCES ||
                         code == CL_OUT_OF_HOST_MEMORY || code == CL_INVALID_BUFFER_SIZE;
  throw std::runtime_error(
      "the gpu back end could not " + std::string(action) + " (OpenCL error " + std::to_string(code) + ")" +
      (exhausted ? ": it is out of memory or other resources; fewer threads need less" : ""));
}

}  // namespace parcurve::detail::gpu
