// Runs a scenario in a child process, and brings back what it left.
#include "run.hpp"

#include <omp.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <memory>

#include "memory.hpp"

namespace residue {
namespace {

constexpr unsigned seconds_allowed = 120;

class PublicBytes {
 public:
  PublicBytes() : text_(parcurve::as_text(published())) {
    text_ += std::string(text_.rbegin(), text_.rend());
    for (std::size_t i = 0; i < text_.size(); ++i) windows_.push_back(std::string_view(text_).substr(i, 8));
    std::sort(windows_.begin(), windows_.end());
  }

  /// A copy may begin or end within a word, next to untouched memory.
  bool has(const std::uint64_t& value) const {
    const auto blank = [](char byte) { return byte == 0 || byte == static_cast<char>(paint); };
    std::string_view bytes(reinterpret_cast<const char*>(&value), sizeof value);
    while (bytes.size() > 1 && blank(bytes.front())) bytes.remove_prefix(1);
    while (bytes.size() > 1 && blank(bytes.back())) bytes.remove_suffix(1);
    const auto next = std::lower_bound(windows_.begin(), windows_.end(), bytes);
    return next != windows_.end() && next->starts_with(bytes);
  }

 private:
  std::string text_;
  std::vector<std::string_view> windows_;
};

struct Header {
  std::size_t name_size;
  std::size_t word_count;
  Kind kind;
};

void write(std::FILE* file, const Region& region) {
  const Header header{region.name.size(), region.words.size(), region.kind};
  std::fwrite(&header, sizeof header, 1, file);
  std::fwrite(region.name.data(), 1, header.name_size, file);
  std::fwrite(region.words.data(), sizeof(Word), header.word_count, file);
}

std::vector<Region> read(std::FILE* file) {
  std::vector<Region> regions;
  for (Header header{}; std::fread(&header, sizeof header, 1, file) == 1;) {
    Region region{std::string(header.name_size, ' '), header.kind, std::vector<Word>(header.word_count)};
    if (std::fread(region.name.data(), 1, header.name_size, file) != header.name_size ||
        std::fread(region.words.data(), sizeof(Word), header.word_count, file) != header.word_count)
      throw std::runtime_error("the child's report is cut short");
    regions.push_back(std::move(region));
  }
  return regions;
}

void report(std::FILE* file, bool print_depths) {
  const PublicBytes public_bytes;
  Region region;
  const auto note = [&](std::uint64_t value, std::size_t offset) {
    if (value != 0 && value != painted_word)
      region.words.push_back({value, static_cast<std::uint32_t>(offset), public_bytes.has(value)});
  };

  for (const Stack* stack = newest_stack(); stack != nullptr; stack = stack->previous) {
    const std::uint64_t* top = stack->top;
    if (top == nullptr) continue;
    const std::size_t depth =
        top - std::find_if(stack->bottom, top, [](auto v) { return v != painted_word; });
    region.words.clear();
    for (std::size_t i = 1; i <= depth; ++i) note(*(top - i), 8 * i);
    region.kind = stack->thread == 0 ? Kind::caller_stack : Kind::other_stack;
    region.name = stack->watch->label + ": the stack of " +
                  (stack->thread == 0 ? "the caller" : "thread " + std::to_string(stack->thread));
    if (print_depths) {
      std::printf("%s: written to depth %zu, not zero to depth %u\n", region.name.c_str(), 8 * depth,
                  region.words.empty() ? 0 : region.words.back().offset);
    }
    write(file, region);
  }

  region.kind = Kind::heap_block;
  for (const Block* block = newest_block(); block != nullptr; block = block->previous) {
    region.words.clear();
    for (std::size_t i = 0; i < block->words().size(); ++i) note(block->words()[i], 8 * i);
    if (region.words.empty()) continue;
    region.name = block->watch->label + (block->freed ? ": a freed" : ": a live") + " heap block of " +
                  std::to_string(block->size) + " bytes";
    write(file, region);
  }
}

int child_main(const Scenario& scenario, int which_secret, int round, std::FILE* file) try {
  alarm(seconds_allowed);
  open_arena(round);
  choose_secret(which_secret);
  // Workers started for the scenario's own preparations would not be watched.
  omp_set_num_threads(1);
  scenario();
  report(file, which_secret == 0 && round == 0 && std::getenv("PARCURVE_RESIDUE_DEPTHS") != nullptr);
  return std::fflush(file) == 0 && std::ferror(file) == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

}  // namespace

std::vector<Region> run(const Scenario& scenario, int which_secret, int round) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  if (!file) throw std::runtime_error("cannot make a temporary file");
  std::fflush(nullptr);
  const pid_t child = fork();
  // Not _exit, after which LLVM's OpenMP runtime would leave a file behind.
  if (child == 0) std::exit(child_main(scenario, which_secret, round, file.get()));
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child)
    throw std::runtime_error("cannot run a child process");
  if (WIFSIGNALED(status))
    throw std::runtime_error("the scenario died of signal " + std::to_string(WTERMSIG(status)));
  if (status != 0) throw std::runtime_error("the scenario failed");
  if (std::fseek(file.get(), 0, SEEK_SET) != 0)
    throw std::runtime_error("the scenario's file cannot be read");
  return read(file.get());
}

}  // namespace residue
