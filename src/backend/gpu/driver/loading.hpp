#pragma once

#include <dlfcn.h>

#include <string>

namespace parcurve::detail::gpu {

/// Null if it is not there. It stays loaded, since drivers start threads that outlive any call.
inline void* open_library(const std::string& name) { return dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL); }

/// Sets a pointer to the library's function, and gives whether there is one.
template <class Function>
bool find_function(void* library, const char* name, Function*& function) {
  function = reinterpret_cast<Function*>(dlsym(library, name));
  return function != nullptr;
}

/// For a list of calls, after `true`: whether `library` has each of the members of `calls`.
#define PARCURVE_AND_FIND(name, ...) &&find_function(library, #name, calls.name)

}  // namespace parcurve::detail::gpu
