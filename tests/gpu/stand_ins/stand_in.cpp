#include "stand_in.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <list>
#include <mutex>
#include <vector>

namespace stand_in {
namespace {

std::string words() {
  const char* const given = std::getenv("STAND_IN");
  return ' ' + std::string(given != nullptr ? given : "") + ' ';
}

constexpr std::uint32_t rubbish = 0xa5c3a5c3;

/// Released buffers stay too, for the check at exit.
struct Memory {
  ~Memory() {
    for (const auto& buffer : buffers)
      require(std::ranges::all_of(buffer, [](std::uint32_t limb) { return limb == 0 || limb == rubbish; }),
              "memory is wiped");
  }
  std::mutex guard;
  std::list<std::vector<std::uint32_t>> buffers;
  std::size_t bytes = 0;
} memory;

}  // namespace

bool is(const std::string& word) { return words().find(' ' + word + ' ') != std::string::npos; }

int setting(const std::string& word, int usual) {
  const std::size_t at = words().find(' ' + word + '=');
  return at == std::string::npos ? usual : std::stoi(words().substr(at + word.size() + 2));
}

void note(const std::string& line) {
  if (const char* file = std::getenv("STAND_IN_LOG")) std::ofstream(file, std::ios::app) << line + '\n';
}

void require(bool is_kept, const char* rule) {
  if (is_kept) return;
  std::cerr << "a driver's rule was broken: " << rule << '\n';
  _exit(3);
}

std::string compiler_words() {
  std::string log;
  for (int i = 0; i < 100; ++i) log += "one of the compiler's many lines\n";
  return log + "the last line";
}

std::string kernel_name(const std::string& source) {
  const std::size_t start = source.find("\n// ") + 4;
  return source.substr(start, source.find('\n', start) - start);
}

std::span<std::uint32_t> allocate(std::size_t bytes) {
  const std::lock_guard lock(memory.guard);
  if (is("small") && memory.bytes + bytes > 1 << 20) return {};
  memory.bytes += bytes;
  return memory.buffers.emplace_back(bytes / sizeof rubbish, rubbish);
}

void release(std::span<std::uint32_t> buffer) {
  const std::lock_guard lock(memory.guard);
  memory.bytes -= buffer.size_bytes();
}

}  // namespace stand_in
