#include "cli/commands/psi_shared_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "cli/io/input.hpp"
#include "cli/io/output.hpp"
#include "cli/options/process.hpp"
#include "protocol/psi/psi.hpp"

namespace parcurve::cli {
namespace {

namespace fs = std::filesystem;
using detail::Cluster;
using support::big_endian;
using support::concatenated;
using support::from_big_endian;

constexpr const char* advice = "; --shared-files needs every rank to see the same files at the same paths";

/// The file is opened for each use, since that is when NFS brings its machines into step.
Descriptor open_at(const std::string& path, int mode, std::uint64_t offset) {
  Descriptor file(open(path.c_str(), mode | O_CLOEXEC));
  if (!file.is_open() || lseek(*file, static_cast<off_t>(offset), SEEK_SET) < 0) {
    throw std::runtime_error("cannot open " + name_of_path(path, "") + ": " +
                             std::generic_category().message(errno) + advice);
  }
  return file;
}

Bytes read_part(const std::string& path, std::uint64_t offset, std::size_t size) {
  const Descriptor file = open_at(path, O_RDONLY, offset);
  const auto source = [&](std::span<std::uint8_t> buffer) {
    const ssize_t count = read_waiting(*file, buffer);
    if (count < 0) fail("cannot read " + name_of_path(path, ""));
    return static_cast<std::size_t>(count);
  };
  Bytes bytes(size);
  if (support::read_fully(source, bytes) != size)
    throw std::runtime_error(name_of_path(path, "") + " is shorter than it should be" + advice);
  return bytes;
}

void write_part(const std::string& path, std::uint64_t offset, ByteView bytes) {
  const Descriptor file = open_at(path, O_WRONLY, offset);
  if (!write_waiting(*file, bytes) || (fdatasync(*file) != 0 && errno != EINVAL))
    fail("cannot write " + name_of_path(path, ""));
}

/// A rank's answer, by which the leader knows that they both saw the same bytes.
Bytes receipt(ByteView read, ByteView written) {
  return detail::Hasher(Hash::sha256).add(read).add(written).finish();
}

/// The leader's request to one rank.
struct Part {
  /// A PsiTask.
  Bytes task;
  std::uint64_t offset;
  std::size_t size;
  std::string input;
  std::string draft;

  Bytes bytes() const {
    return concatenated({task, big_endian(offset, 8), big_endian(size, 8), as_bytes(input + '\0' + draft)});
  }
  static Part from(ByteView bytes) {
    const ByteView task = bytes.first(sizeof(detail::PsiTask));
    bytes = bytes.subspan(task.size());
    const std::string paths(as_text(bytes.subspan(16)));
    const std::size_t end = paths.find('\0');
    return {concatenated({task}), from_big_endian(bytes.first(8)), from_big_endian(bytes.subspan(8, 8)),
            paths.substr(0, end), paths.substr(end + 1)};
  }
};

/// Any rank may be the one that dies, so each removes the draft as it ends. After a commit, there is none.
class DraftRemover {
 public:
  DraftRemover() = default;
  DraftRemover(const DraftRemover&) = delete;
  DraftRemover& operator=(const DraftRemover&) = delete;
  ~DraftRemover() { unlink(draft_.c_str()); }

  void watch(const std::string& draft) {
    if (draft_.empty()) remove_if_terminated(draft_ = draft);
  }

 private:
  std::string draft_;
};

/// To `remask_on` it is a cluster of one. It has the ranks do each batch in the files, and reads that back.
class InFiles final : public Cluster {
 public:
  InFiles(Cluster& ranks, std::size_t point_size, std::string input, std::string draft)
      : ranks_(ranks), point_size_(point_size), input_(std::move(input)), draft_(std::move(draft)) {
    remover_.watch(draft_);
  }

  /// Each batch costs every rank a sync.
  std::size_t batch_size(const Options& options) const override { return 4 * ranks_.batch_size(options); }

  /// Takes the whole output in order, and writes only what the ranks have not: the head and the trailer.
  void write(ByteView bytes) {
    if (position_ >= written_) write_part(draft_, position_, bytes);
    position_ += bytes.size();
  }

 private:
  Bytes run(const std::vector<Bytes>& shares, const Work& work) override {
    const Bytes task(shares[0].begin(), shares[0].begin() + sizeof(detail::PsiTask));
    const ByteView points = ByteView(shares[0]).subspan(task.size());
    const std::size_t record_size = task[offsetof(detail::PsiTask, label_size)] + point_size_;
    std::vector<Part> parts;
    const auto request = [&](std::size_t first, std::size_t count) {
      parts.push_back({task, position_ + first * record_size, count * record_size, input_, draft_});
      return parts.back().bytes();
    };
    const Bytes receipts = ranks_.map(points.size() / record_size, request, work);
    Bytes answers = read_part(draft_, position_, points.size());
    Bytes expected;
    for (const Part& part : parts) {
      const std::size_t at = part.offset - position_;
      sink_into(expected)(receipt(points.subspan(at, part.size), ByteView(answers).subspan(at, part.size)));
    }
    if (receipts != expected)
      throw std::runtime_error(std::string("a rank saw other bytes than rank 0") + advice);
    written_ = position_ + answers.size();
    return answers;
  }

  Cluster& ranks_;
  std::size_t point_size_;
  std::string input_;
  std::string draft_;
  DraftRemover remover_;
  /// How far the output has been given to `write`, and how far the ranks have written it.
  std::uint64_t position_ = 0;
  std::uint64_t written_ = 0;
};

}  // namespace

Cluster::Work on_parts_of_files(Cluster::Work work) {
  return [work = std::move(work), remover = std::make_shared<DraftRemover>()](ByteView request) {
    const Part part = Part::from(request);
    remover->watch(part.draft);
    const Bytes points = read_part(part.input, part.offset, part.size);
    const Bytes answers = work(concatenated({part.task, points}));
    write_part(part.draft, part.offset, answers);
    return receipt(points, answers);
  };
}

void remask_shared_files(const detail::SharedWork& shared, const PrivateKey& key, const Files& files,
                         const psi::RemaskOptions& how) {
  const auto is_special = [](const std::string& path) {
    return is_standard(path) || (fs::exists(path) && !fs::is_regular_file(path));
  };
  if (is_special(files.input) || is_special(files.output))
    throw std::invalid_argument("--shared-files needs regular files for -i and -o; leave it out for a pipe");
  Input input(files.input);
  Output output(files.output);
  InFiles ranks(shared.cluster, key.curve().point_size(), fs::absolute(files.input), output.named_draft());
  detail::remask_on(
      {ranks, shared.work, shared.options, shared.progress}, key, input.source(),
      [&](ByteView bytes) { ranks.write(bytes); }, false, how);
  output.commit();
}

}  // namespace parcurve::cli
