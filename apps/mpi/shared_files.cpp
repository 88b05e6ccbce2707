#include "mpi/shared_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "common/input.hpp"
#include "common/output.hpp"
#include "common/process.hpp"
#include "parcurve/protocol/hash.hpp"
#include "parcurve/support/byte_tools.hpp"

namespace parcurve::mpi {
namespace {

namespace fs = std::filesystem;

using namespace cli;
using namespace support;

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

Bytes read_piece(const std::string& path, std::uint64_t offset, std::size_t size) {
  const Descriptor file = open_at(path, O_RDONLY, offset);
  const auto source = [&](std::span<std::uint8_t> buffer) {
    const ssize_t count = read_waiting(*file, buffer);
    if (count < 0) fail("cannot read " + name_of_path(path, ""));
    return static_cast<std::size_t>(count);
  };
  Bytes bytes(size);
  if (read_fully(source, bytes) != size)
    throw std::runtime_error(name_of_path(path, "") + " is shorter than it should be" + advice);
  return bytes;
}

void write_piece(const std::string& path, std::uint64_t offset, ByteView bytes) {
  const Descriptor file = open_at(path, O_WRONLY, offset);
  if (!write_waiting(*file, bytes) || (fdatasync(*file) != 0 && errno != EINVAL))
    fail("cannot write " + name_of_path(path, ""));
}

/// A rank's answer, by which the leader knows that they both saw the same bytes.
Bytes receipt(ByteView read, ByteView written) {
  return concatenated({digest(Hash::sha256, read), digest(Hash::sha256, written)});
}

/// The leader's request to one rank.
struct Piece {
  /// A share of no items, which says what to do with them.
  Bytes task;
  /// In the draft, and in the input.
  std::uint64_t offset, input_offset;
  std::size_t size;
  std::string input;
  std::string draft;

  Bytes bytes() const {
    return concatenated({big_endian(offset, 8), big_endian(input_offset, 8), big_endian(size, 8),
                         as_bytes(input + '\0' + draft + '\0'), task});
  }
  static Piece from(ByteView bytes) {
    const std::string_view rest = as_text(bytes.subspan(24));
    const std::size_t first = rest.find('\0');
    const std::size_t second = rest.find('\0', first + 1);
    return {concatenated({as_bytes(rest.substr(second + 1))}),
            from_big_endian(bytes.first(8)),
            from_big_endian(bytes.subspan(8, 8)),
            from_big_endian(bytes.subspan(16, 8)),
            std::string(rest.substr(0, first)),
            std::string(rest.substr(first + 1, second - first - 1))};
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

/// Has the ranks do each batch in the files, and reads that back.
class InFiles final : public Dispatcher {
 public:
  InFiles(Dispatcher& ranks, const Work& work, std::string input, std::string draft)
      : ranks_(ranks),
        own_work_(on_pieces_of_files(work)),
        input_(std::move(input)),
        draft_(std::move(draft)) {
    remover_.watch(draft_);
  }

  void advance(std::size_t done) override { ranks_.advance(done); }

  /// Each batch costs every rank a sync.
  std::size_t batch_size(const Options& options) const override { return 4 * ranks_.batch_size(options); }

  /// Takes the whole output in order, and writes only what the ranks have not: the head and the trailer.
  void write(ByteView bytes) {
    if (position_ >= written_) write_piece(draft_, position_, bytes);
    position_ += bytes.size();
  }

 private:
  Bytes run(std::size_t records, const Share& share, const Work& /*work*/) override {
    const Bytes task = share(0, 0);
    const Bytes whole = share(0, records);
    const ByteView points = ByteView(whole).subspan(task.size());
    const std::size_t record_size = points.size() / std::max<std::size_t>(records, 1);
    // A file of version 1 is remasked into version 2, whose head has one byte more. Byte 9 is the version.
    const std::size_t growth = read_piece(input_, 9, 1)[0] == 1 ? 1 : 0;
    std::vector<Piece> pieces;
    const auto request = [&](std::size_t first, std::size_t count) {
      const std::uint64_t offset = position_ + first * record_size;
      pieces.push_back({task, offset, offset - growth, count * record_size, input_, draft_});
      return pieces.back().bytes();
    };
    const Bytes receipts = ranks_.run(records, request, own_work_);
    // Answers come in the order of the pieces, whatever order those were asked for in.
    std::ranges::stable_sort(pieces, {},
                             [](const Piece& piece) { return std::pair(piece.offset, piece.size); });
    Bytes answers = read_piece(draft_, position_, points.size());
    Bytes expected;
    for (const Piece& piece : pieces) {
      const std::size_t at = piece.offset - position_;
      sink_into(expected)(receipt(points.subspan(at, piece.size), ByteView(answers).subspan(at, piece.size)));
    }
    if (receipts != expected)
      throw std::runtime_error(std::string("a rank saw other bytes than rank 0") + advice);
    written_ = position_ + answers.size();
    return answers;
  }

  Dispatcher& ranks_;
  Work own_work_;
  std::string input_;
  std::string draft_;
  DraftRemover remover_;
  /// How far the output has been given to `write`, and how far the ranks have written it.
  std::uint64_t position_ = 0;
  std::uint64_t written_ = 0;
};

}  // namespace

Dispatcher::Work on_pieces_of_files(Dispatcher::Work work) {
  return [work = std::move(work), remover = std::make_shared<DraftRemover>()](ByteView request) {
    const Piece piece = Piece::from(request);
    remover->watch(piece.draft);
    const Bytes points = read_piece(piece.input, piece.input_offset, piece.size);
    const Bytes answers = work(concatenated({piece.task, points}));
    write_piece(piece.draft, piece.offset, answers);
    return receipt(points, answers);
  };
}

void remask_shared_files(const PrivateKey& key, const Files& files, Options options,
                         const psi::RemaskOptions& how) {
  const auto is_special = [](const std::string& path) {
    return is_standard(path) || (fs::exists(path) && !fs::is_regular_file(path));
  };
  if (is_special(files.input) || is_special(files.output))
    throw std::invalid_argument("--shared-files needs regular files for -i and -o; leave it out for a pipe");
  Input input(files.input);
  Output output(files.output);
  InFiles ranks(*options.dispatcher, psi::work(key, options), fs::absolute(files.input),
                output.named_draft());
  options.dispatcher = &ranks;
  psi::remask(key, input.source(), [&](ByteView bytes) { ranks.write(bytes); }, options, how);
  output.commit();
}

}  // namespace parcurve::mpi
