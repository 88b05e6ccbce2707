#pragma once

#include <dlfcn.h>

#include <filesystem>
#include <set>

#include "parcurve/curve.hpp"

namespace parcurve::peers {

/// A library of C functions. It stays loaded, and a handle that lasts the run is never freed.
class Library {
 public:
  explicit Library(const std::filesystem::path& file)
      : handle_(dlopen(std::filesystem::absolute(file).c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND)) {
    if (handle_ == nullptr) throw std::runtime_error(std::string(dlerror()) + "; run scripts/build-peers");
  }

  /// The function takes the arguments' own types.
  template <class Result = int>
  auto function(const char* name) const {
    void* const address = dlsym(handle_, name);
    if (address == nullptr) throw std::runtime_error(dlerror());
    return [address](auto... arguments) {
      return reinterpret_cast<Result (*)(decltype(arguments)...)>(address)(arguments...);
    };
  }

 private:
  void* handle_;
};

/// The copy that scripts/build-peers finds lacks the call that allocates.
inline void* secp256k1_context_of(const Library& library) {
  void* const room = ::operator new(library.function<std::size_t>("secp256k1_context_preallocated_size")(1U));
  return library.function<void*>("secp256k1_context_preallocated_create")(room, 1U);
}

/// Empty for a curve that Botan has no arithmetic of its own for.
inline std::string botan_name(const Curve& curve) {
  std::string name = curve.name() == "SM2" ? "sm2p256v1" : curve.name();
  if (name.starts_with("brainpoolP")) name.erase(std::string_view("brainpool").size(), 1);
  const std::set<std::string> names{"secp192r1",      "secp224r1",     "secp256r1", "secp384r1",
                                    "secp521r1",      "secp256k1",     "sm2p256v1", "brainpool256r1",
                                    "brainpool384r1", "brainpool512r1"};
  return names.contains(name) ? name : "";
}

}  // namespace parcurve::peers
