#include "backend/gpu/driver/nvrtc.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <memory>

#include "backend/gpu/driver/loading.hpp"

namespace parcurve::detail::gpu {
namespace {

constexpr int oldest_major = 11;

/// The file that holds this address. Empty if that is not known.
std::filesystem::path file_holding(const void* address) {
  Dl_info info{};
  return dladdr(address, &info) != 0 && info.dli_fname != nullptr ? info.dli_fname : "";
}

/// Where pip would put NVIDIA's packages, if it installed this code. Each is in a tree that the process has
/// already loaded code from, so no one else's library is trusted.
std::vector<std::filesystem::path> python_package_folders() {
  const auto beside_module = file_holding(&oldest_major).parent_path().parent_path();
  if (beside_module.filename() == "site-packages" || beside_module.filename() == "dist-packages")
    return {beside_module};
  // The wheel's command has its libcrypto in libexec/parcurve, below the environment's root.
  const auto bundled = file_holding(dlsym(RTLD_DEFAULT, "SHA256")).parent_path();
  if (bundled.filename() != "parcurve" || bundled.parent_path().filename() != "libexec") return {};
  std::vector<std::filesystem::path> folders;
  std::error_code absent;
  for (const auto& each : std::filesystem::directory_iterator(bundled / "../../lib", absent)) {
    if (each.path().filename().native().starts_with("python3"))
      folders.insert(folders.end(), {each.path() / "site-packages", each.path() / "dist-packages"});
  }
  return folders;
}

/// The empty path stands for wherever the system's loader looks.
std::vector<std::filesystem::path> nvrtc_folders(int major) {
  std::vector<std::filesystem::path> folders{""};
  for (const std::filesystem::path& packages : python_package_folders()) {
    folders.push_back(packages / "nvidia" / ("cu" + std::to_string(major)) / "lib");
    folders.push_back(packages / "nvidia/cuda_nvrtc/lib");
  }
  const char* const named = secure_getenv("CUDA_HOME");
  const std::filesystem::path toolkit = named != nullptr && named[0] == '/' ? named : "/usr/local/cuda";
  folders.insert(folders.end(), {toolkit / "lib64", toolkit / "lib"});
  if (const char* conda = secure_getenv("CONDA_PREFIX"); conda != nullptr && conda[0] == '/')
    folders.push_back(std::filesystem::path(conda) / "lib");
  return folders;
}

}  // namespace

std::optional<Nvrtc> Nvrtc::open(const std::string& path, int driver_major, int capability) {
  void* const library = open_library(path);
  Nvrtc nvrtc;
  cuda::NvrtcCalls& calls = nvrtc.calls_;
  int major = 0, minor = 0, count = 0;
  if (!(library != nullptr PARCURVE_EACH_NVRTC_CALL(PARCURVE_AND_FIND)) ||
      calls.nvrtcVersion(&major, &minor) != cuda::success || major > driver_major ||
      calls.nvrtcGetNumSupportedArchs(&count) != cuda::success)
    return std::nullopt;
  std::vector<int> known(static_cast<std::size_t>(count));
  if (calls.nvrtcGetSupportedArchs(known.data()) != cuda::success) return std::nullopt;
  std::erase_if(known, [&](int each) { return each > capability; });
  if (known.empty()) return std::nullopt;
  const int nearest = std::ranges::max(known);
  nvrtc.knows_card_ = nearest == capability;
  nvrtc.target_ = (nvrtc.knows_card_ ? "sm_" : "compute_") + std::to_string(nearest);
  nvrtc.version_ = std::to_string(major) + '.' + std::to_string(minor);
  // It loads this companion by name alone, and in some packages does not look beside itself.
  const std::filesystem::path file = file_holding(reinterpret_cast<const void*>(calls.nvrtcVersion));
  open_library(file.parent_path() / ("libnvrtc-builtins.so." + nvrtc.version_));
  return nvrtc;
}

std::optional<Nvrtc> Nvrtc::find(int driver_major, int capability) {
  std::optional<Nvrtc> too_old;
  // A driver runs the binaries of its own major version, whatever their minor one, and those of older
  // versions.
  for (int major = driver_major; major >= oldest_major; --major) {
    const std::string name = "libnvrtc.so." + std::to_string(major) + (major == 11 ? ".2" : "");
    for (const std::filesystem::path& folder : nvrtc_folders(major)) {
      std::optional<Nvrtc> nvrtc = open(folder / name, driver_major, capability);
      if (nvrtc && nvrtc->knows_card_) return nvrtc;
      if (!too_old) too_old = std::move(nvrtc);
    }
  }
  return too_old;
}

std::string Nvrtc::advice(int driver_major, int capability) {
  if (driver_major < oldest_major) return "a driver for CUDA 11.2 or later; update NVIDIA's driver";
  // Each major version drops the oldest cards.
  const int wanted = std::min(driver_major, capability < 50 ? 11 : capability < 75 ? 12 : driver_major);
  const std::string major = std::to_string(wanted);
  return "NVRTC, NVIDIA's run-time compiler (libnvrtc.so." + major + (wanted == 11 ? ".2" : "") +
         "), and found none that suits this driver and card. Install cuda-nvrtc of CUDA " + major +
         " from NVIDIA's packages or conda-forge, or in Python run: pip install " +
         (wanted < 13 ? "nvidia-cuda-nvrtc-cu" + major : "'nvidia-cuda-nvrtc==" + major + ".*'") +
         ". If that version is there already, set CUDA_HOME to the folder above its lib";
}

Nvrtc::Output Nvrtc::compile(const std::string& source) const {
  cuda::Handle program = nullptr;
  if (const int code = calls_.nvrtcCreateProgram(&program, source.c_str(), "kernel.cu", 0, nullptr, nullptr))
    return {{}, "NVRTC error " + std::to_string(code)};
  const std::unique_ptr<cuda::Handle, int (*)(cuda::Handle*)> owner(&program, calls_.nvrtcDestroyProgram);
  const auto fetched = [&](int (*get_size)(cuda::Handle, std::size_t*), int (*get)(cuda::Handle, char*)) {
    std::size_t size = 0;
    if (get_size(program, &size) != cuda::success) return Bytes();
    Bytes bytes(size);
    return size != 0 && get(program, reinterpret_cast<char*>(bytes.data())) == cuda::success ? bytes
                                                                                             : Bytes();
  };
  const std::string target = "--gpu-architecture=" + target_;
  const std::array options{target.c_str(), "--disable-warnings"};
  const int code = calls_.nvrtcCompileProgram(program, options.size(), options.data());
  if (code == cuda::success)
    return {knows_card_ ? fetched(calls_.nvrtcGetCUBINSize, calls_.nvrtcGetCUBIN)
                        : fetched(calls_.nvrtcGetPTXSize, calls_.nvrtcGetPTX),
            ""};
  const Bytes log = fetched(calls_.nvrtcGetProgramLogSize, calls_.nvrtcGetProgramLog);
  return {{},
          "NVRTC error " + std::to_string(code) + '\n' + std::string(log.begin(), std::ranges::find(log, 0))};
}

}  // namespace parcurve::detail::gpu
