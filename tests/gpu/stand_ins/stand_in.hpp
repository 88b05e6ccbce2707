#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

/// What the tests' own OpenCL, CUDA and NVRTC libraries share. LD_LIBRARY_PATH selects them. The host's
/// compiler builds the kernels and the host runs them, so Valgrind can follow a secret through them. A
/// process that breaks a driver's rule, or leaves memory unwiped, exits with status 3.
///
/// Words in the variable STAND_IN change them. Each library lists its own, and these are for all:
///
///   refuse        It compiles nothing.
///   multiprocessors=N   A device has so many, and otherwise one.
///   small         It has 1 MiB of memory.
///   wrong         Each copy from it has a wrong bit.
///   bad-NAME      The kernel of that name gives a wrong bit.
///   foreign       It takes no binary that an earlier process stored.
///   lost          Kernels do not start, if they have more requests than a self-test.
///   aborted       They start and fail.
///   skipped       They do nothing, and nothing tells.
///   idle          They only mark their records as written, which takes the host no time.
///   slow          Under CUDA, they take 0.4 seconds.
///
/// The file that STAND_IN_LOG names gets a line for each compilation and each launch.
namespace stand_in {

bool is(const std::string& word);
/// The number after "word=", or else the usual one.
int setting(const std::string& word, int usual);
void note(const std::string& line);
/// Ends the process unless the rule is kept.
void require(bool is_kept, const char* rule);

/// What a refusing compiler says. It is long, and ends with "the last line".
std::string compiler_words();
/// As Recipe::name gave it.
std::string kernel_name(const std::string& source);

/// A kernel's arguments after its buffer. The first is the count of requests.
using Numbers = std::array<std::uint32_t, 5>;
inline bool is_real_work(const Numbers& numbers) { return numbers[0] > 16; }

class HostKernel {
 public:
  /// From OpenCL C or CUDA. The function is null if the source lacks it or does not compile.
  HostKernel(const std::string& source, const std::string& entry);
  bool is_found() const { return function_ != nullptr; }

  /// Runs one group after another. A group's members take turns from barrier to barrier, forwards and
  /// backwards.
  void run(std::span<std::uint32_t> buffer, const Numbers& numbers, unsigned groups,
           unsigned group_size) const;

 private:
  std::string name_;
  std::size_t record_limbs_;
  std::uint32_t written_;
  void* function_ = nullptr;
  void* attach_ = nullptr;
};

/// Memory starts as rubbish. At exit, each limb must be that still, or zero. Empty if there is no more.
std::span<std::uint32_t> allocate(std::size_t bytes);
void release(std::span<std::uint32_t> memory);

}  // namespace stand_in
