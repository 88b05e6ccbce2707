// Compiles a kernel's source for the host, and runs its work groups.
#include <dlfcn.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <vector>

#include "stand_in.hpp"

namespace stand_in {
namespace {

/// What a kernel knows of its thread. The prelude has the same.
struct Place {
  unsigned member, group, group_size;
  void (*pause)();
};

constexpr const char* prelude = R"(struct Place { unsigned member, group, group_size; void (*pause)(); };
static thread_local const Place* place;
extern "C" void attach(const Place* own) { place = own; }
typedef unsigned long ulong;
#define __kernel extern "C"
#define __global
#define __local
#define get_local_id(dimension) place->member
#define get_group_id(dimension) place->group
#define get_local_size(dimension) place->group_size
#define barrier(fence) place->pause()
#define __global__
#define __device__
#define __launch_bounds__(threads, groups)
#define __forceinline__ inline
#define __noinline__
#define __shared__ static thread_local
#define __syncthreads() place->pause()
#define threadIdx (Index{place->member})
#define blockIdx (Index{place->group})
struct Index { unsigned x; };
)";

/// One instruction of PTX as C++, as NVIDIA's "Parallel Thread Execution ISA" defines it.
std::string instruction_in_cpp(std::string text) {
  std::erase_if(text, [](char c) { return c == '"' || c == ',' || c == ';' || c == '{' || c == '}'; });
  std::string code, result;
  std::array<std::string, 3> x;
  std::istringstream(text) >> code >> result >> x[0] >> x[1] >> x[2];
  if (code == "mov.b64") return "const u32 " + result + " = w, " + x[0] + " = w >> 32;\n";
  for (std::string& operand : x) operand = "(ulong)" + operand;
  const std::string in = code[3] == 'c' ? "flag" : "0";
  const std::string product = x[0] + " * " + x[1];
  const std::string value = code.starts_with("add")   ? x[0] + " + " + x[1] + " + " + in
                            : code.starts_with("sub") ? x[0] + " - " + x[1] + " - " + in
                            : code.starts_with("mad")
                                ? (code.find(".lo") != std::string::npos ? "(ulong)(u32)(" + product + ") + "
                                                                         : '(' + product + " >> 32) + ") +
                                      x[2] + " + " + in
                            : code == "mul.lo.u32" || code == "mul.wide.u32" ? product
                            : code == "and.b32"                              ? x[0] + " & " + x[1]
                            : code == "xor.b32"                              ? x[0] + " ^ " + x[1]
                            : code == "shf.r.clamp.b32" ? '(' + x[1] + " << 32 | " + x[0] + ") >> " + x[2]
                            : code == "mov.u32"         ? x[0]
                                                        : "an unknown instruction";
  return "wide = " + value + "; " + (result[0] == 't' ? "const u32 " : "") + result + " = wide;" +
         (code.find(".cc") != std::string::npos ? " flag = wide >> 32 & 1;\n" : "\n");
}

/// Replaces each block of PTX. Its last line says what %0, %1 and so on stand for.
std::string without_ptx(const std::string& source) {
  std::istringstream lines(source);
  std::string text;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("  ASM(\"{")) {
      text += line + '\n';
      continue;
    }
    std::string block;
    while (std::getline(lines, line) && line.ends_with(";\"")) block += instruction_in_cpp(line);
    for (char& c : block) c = c == '%' ? 'o' : c;
    std::getline(lines, line);
    text += "ulong w, wide, flag;\n";
    for (std::size_t at = 0, number = 0; (at = line.find("r\"(", at)) != std::string::npos; at += 3, ++number)
      text += "u32& o" + std::to_string(number) + " = " + line.substr(at + 3, line.find(')', at) - at - 3) +
              ";\n";
    text += block;
  }
  return text;
}

/// Many tests ask for the same kernels, so each source is compiled once in a build.
void* compiled_library(std::string source) {
  // In OpenCL one word both points into a group's memory and declares it.
  if (const std::size_t at = source.find("GROUP_ARRAY __local"); at != std::string::npos)
    source.insert(at + 12, "static thread_local ");
  source = prelude + without_ptx(source);
  const std::string library = PARCURVE_HOST_KERNELS "/" +
                              std::to_string(std::hash<std::string>()(PARCURVE_HOST_COMPILER + source)) +
                              ".so";
  std::filesystem::create_directories(PARCURVE_HOST_KERNELS);
  std::string folder = PARCURVE_HOST_KERNELS "/draft-XXXXXX";
  if (!std::filesystem::exists(library) && mkdtemp(folder.data()) != nullptr) {
    std::ofstream(folder + "/kernel.cpp") << source;
    const std::string command =
        "cd '" + folder + "' && " PARCURVE_HOST_COMPILER " -w -fPIC -shared kernel.cpp -o kernel.so";
    // NOLINTNEXTLINE(bugprone-command-processor)
    if (std::system(command.c_str()) == 0) std::filesystem::rename(folder + "/kernel.so", library);
    std::filesystem::remove_all(folder);
  }
  return dlopen(library.c_str(), RTLD_NOW);
}

/// One launch, with a coroutine for each member of a group.
struct Launch {
  using Function = void(std::uint32_t*, unsigned, unsigned, unsigned, unsigned, unsigned);

  /// Returns to the scheduler, at a barrier or at the kernel's end.
  static void pause() { swapcontext(&current->members[current->place.member], &current->scheduler); }
  static void run_member() {
    for (;; pause()) {
      const Numbers& n = current->numbers;
      current->function(current->buffer, n[0], n[1], n[2], n[3], n[4]);
      ++current->finished;
    }
  }
  static inline thread_local Launch* current;

  Function* function;
  std::uint32_t* buffer;
  Numbers numbers;
  Place place;
  std::vector<ucontext_t> members;
  ucontext_t scheduler{};
  unsigned finished = 0;
};

}  // namespace

HostKernel::HostKernel(const std::string& source, const std::string& entry) : name_(kernel_name(source)) {
  const auto defined = [&](const std::string& name) {
    return std::stoul(source.substr(source.find("#define " + name) + 8 + name.size(), 8));
  };
  record_limbs_ = 2 * defined("STORED_LIMBS") + 1;
  written_ = defined("WRITTEN");
  if (void* const library = compiled_library(source)) {
    function_ = dlsym(library, entry.c_str());
    attach_ = dlsym(library, "attach");
  }
}

void HostKernel::run(std::span<std::uint32_t> buffer, const Numbers& numbers, unsigned groups,
                     unsigned group_size) const {
  std::string line = "launch " + name_;
  for (const std::uint32_t number : numbers) line += ' ' + std::to_string(number);
  note(line);
  if (is_real_work(numbers) && is("idle")) {
    for (std::size_t i = 1; i <= numbers[0]; ++i) buffer[i * record_limbs_ - 1] |= written_;
    return;
  }
  if (is_real_work(numbers) && (is("aborted") || is("skipped"))) return;

  // Valgrind takes a jump of more than 2 MB for a change of stacks.
  constexpr std::size_t stack_bytes = std::size_t{4} << 20;
  void* const stacks = mmap(nullptr, group_size * stack_bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  Launch launch{reinterpret_cast<Launch::Function*>(function_),
                buffer.data(),
                numbers,
                {0, 0, group_size, Launch::pause},
                std::vector<ucontext_t>(group_size)};
  Launch::current = &launch;
  reinterpret_cast<void (*)(const Place*)>(attach_)(&launch.place);
  for (unsigned i = 0; i < group_size; ++i) {
    getcontext(&launch.members[i]);
    launch.members[i].uc_stack = {static_cast<char*>(stacks) + i * stack_bytes, 0, stack_bytes / 8};
    makecontext(&launch.members[i], Launch::run_member, 0);
  }
  for (bool forwards = true; launch.place.group < groups; forwards = !forwards) {
    launch.finished = 0;
    for (unsigned i = 0; i < group_size; ++i) {
      launch.place.member = forwards ? i : group_size - 1 - i;
      swapcontext(&launch.scheduler, &launch.members[launch.place.member]);
    }
    require(launch.finished % group_size == 0, "all of a group's threads reach each barrier");
    launch.place.group += launch.finished / group_size;
  }
  Launch::current = nullptr;
  munmap(stacks, group_size * stack_bytes);
  for (std::size_t i = 0; i < numbers[0] && is("bad-" + name_); ++i) buffer[i * record_limbs_] ^= 2;
}

}  // namespace stand_in
