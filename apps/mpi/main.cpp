// parcurve-mpi: the same commands, with each batch shared among the ranks. Rank 0 leads.
#include <mpi.h>

#include <map>

#include "cli/commands/subcommands.hpp"
#include "common/descriptors.hpp"
#include "mpi/shared_files.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/protocol/sealed_link.hpp"

namespace {

using namespace parcurve;

/// An MPI error, or the death of a rank, ends the whole job before the leader can commit its output. Each
/// follower first agrees keys with the leader, and all that they say after that is encrypted.
class Cluster final : public cli::Workers {
 public:
  Cluster() {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  }

  /// --shared-files.
  bool shared_files = false;

  bool is_alone() const override { return ranks_ == 1; }
  std::size_t batch_size(const Options& options) const override {
    return ranks_ * Workers::batch_size(options);
  }

  bool remask(const PrivateKey& key, const cli::Files& files, const Options& options, bool shuffle,
              const psi::RemaskOptions& how) override {
    if (shared_files && shuffle)
      throw std::invalid_argument(
          "--shuffle needs every point on rank 0, so it cannot go with --shared-files");
    if (shared_files) mpi::remask_shared_files(key, files, options, how);
    return shared_files;
  }

  bool follow(const Job& job, const Work& given) override {
    const std::string terms = terms_of(job);
    const Work work = shared_files ? mpi::on_pieces_of_files(given) : given;
    if (rank_ == 0) {
      for (int follower = 1; follower < ranks_; ++follower)
        send(follower, links_[follower].greeting(), greeting);
      for (int follower = 1; follower < ranks_; ++follower) links_[follower].accept(receive(follower).bytes);
      for (int follower = 1; follower < ranks_; ++follower) send(follower, as_bytes(terms), proposal);
      for (int follower = 1; follower < ranks_; ++follower) receive(follower);
      return false;
    }
    while (!dismissed_) {
      const auto [tag, message] = receive(0);
      dismissed_ = tag == dismissal;
      if (tag == greeting) {
        send(0, links_[0].greeting(), greeting);
        links_[0].accept(message);
      }
      if (tag == proposal) require_same(terms, as_text(message));
      if (is_sealed(tag)) send(0, tag == data ? work(message) : Bytes(), data);
    }
    return true;
  }

  /// Brings every rank to the end together.
  void finish(int status) {
    if (status == cli::unusable && ranks_ > 1) MPI_Abort(MPI_COMM_WORLD, status);
    // A follower that had no job, such as one that printed its help, cannot take part in the leader's.
    if (rank_ != 0 && !dismissed_ && receive_as_sent(0).tag != dismissal)
      MPI_Abort(MPI_COMM_WORLD, cli::unusable);
    for (int follower = 1; rank_ == 0 && follower < ranks_; ++follower)
      send_as_it_is(follower, {}, dismissal);
  }

 private:
  enum Tag { greeting, proposal, data, dismissal };
  struct Message {
    int tag;
    Bytes bytes;
  };

  static bool is_sealed(int tag) { return tag == proposal || tag == data; }

  /// Lines of "what: value", which hold nothing secret.
  std::string terms_of(const Job& job) const {
    const CurveParameters& c = job.curve.parameters();
    std::string constants = c.codec + ',' + c.form;
    for (const mpz_class& n : {c.modulus, c.a, c.b, c.gx, c.gy, c.order, c.cofactor, c.edwards_scale})
      constants += ',' + n.get_str(16);
    return "command: " + job.command + "\ncurve: " + constants +
           "\nkey: " + (job.key != nullptr ? to_hex(job.key->public_key().point()) : "") +
           "\noptions: " + to_hex(as_bytes(job.options)) + (shared_files ? " shared files\n" : "\n");
  }

  void require_same(std::string_view own, std::string_view leaders) const {
    if (own == leaders) return;
    const std::string_view agreed(own.begin(), std::ranges::mismatch(own, leaders).in1);
    const std::string_view line = own.substr(agreed.rfind('\n') + 1);
    throw std::runtime_error("rank " + std::to_string(rank_) + " and rank 0 differ in their " +
                             std::string(line.substr(0, line.find(':'))) +
                             "; every rank needs the same command, curve, key and options");
  }

  Bytes run(std::size_t count, const Share& share, const Work& work) override {
    const auto share_of = [&](std::size_t rank) {
      const std::size_t first = count * rank / ranks_;
      return share(first, count * (rank + 1) / ranks_ - first);
    };
    for (int follower = 1; follower < ranks_; ++follower) send(follower, share_of(follower), data);
    Bytes answers = work(share_of(0));
    for (int follower = 1; follower < ranks_; ++follower) sink_into(answers)(receive(follower).bytes);
    return answers;
  }

  void send(int rank, ByteView message, Tag tag) {
    is_sealed(tag) ? send_as_it_is(rank, links_.at(rank).seal(message), tag)
                   : send_as_it_is(rank, message, tag);
  }

  static void send_as_it_is(int rank, ByteView bytes, Tag tag) {
    MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, tag, MPI_COMM_WORLD);
  }

  Message receive(int rank) {
    Message message = receive_as_sent(rank);
    if (is_sealed(message.tag)) message.bytes = links_.at(rank).open(std::move(message.bytes));
    return message;
  }

  static Message receive_as_sent(int rank) {
    MPI_Status status;
    MPI_Probe(rank, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Bytes bytes(static_cast<std::size_t>(size));
    MPI_Recv(bytes.data(), size, MPI_BYTE, rank, status.MPI_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return {status.MPI_TAG, std::move(bytes)};
  }

  /// By the other end's rank.
  std::map<int, SealedLink> links_;
  int rank_ = 0;
  int ranks_ = 1;
  bool dismissed_ = false;
};

}  // namespace

int main(int argc, char** argv) {
  cli::disable_closed_streams();
  int granted = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &granted);
  Cluster cluster;
  const char* description = "parcurve's mul and psi on many machines. Start it with mpirun.";
  const int status = cli::Command::run("parcurve-mpi", description, argc, argv, [&](cli::Command program) {
    cli::add_mul(program, cluster);
    cli::add_psi(program, cluster)
        .remask.flag("--shared-files", cluster.shared_files,
                     "Every rank sees -i and -o at the same paths, and reads and writes its own part");
  });
  cluster.finish(status);
  MPI_Finalize();
  return status;
}
