// parcurve-mpi: the same commands, with each batch shared among the ranks. Rank 0 leads.
#include <mpi.h>

#include "cli/commands/subcommands.hpp"
#include "cli/io/descriptors.hpp"

namespace {

using namespace parcurve;

/// An MPI error, or the death of a rank, ends the whole job before the leader can commit its output.
class MpiCluster final : public detail::Cluster {
 public:
  MpiCluster() {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  }

  std::size_t size() const override { return static_cast<std::size_t>(ranks_); }

  bool follow(const std::string& terms, const Work& work) override {
    if (rank_ == 0) {
      for (int follower = 1; follower < ranks_; ++follower) send(follower, as_bytes(terms), proposal);
      Bytes assent;
      for (int follower = 1; follower < ranks_; ++follower) receive(follower, assent);
      return false;
    }
    for (Bytes message; !dismissed_; message.clear()) {
      const int tag = receive(0, message);
      dismissed_ = tag == dismissal;
      if (tag == proposal) require_same(terms, as_text(message));
      if (!dismissed_) send(0, tag == data ? work(message) : Bytes(), data);
    }
    return true;
  }

  /// Brings every rank to the end together.
  void finish(int status) {
    if (status == cli::unusable && ranks_ > 1) MPI_Abort(MPI_COMM_WORLD, status);
    // A follower that had no job, such as one that printed its help, cannot take part in the leader's.
    Bytes message;
    if (rank_ != 0 && !dismissed_ && receive(0, message) != dismissal)
      MPI_Abort(MPI_COMM_WORLD, cli::unusable);
    for (int follower = 1; rank_ == 0 && follower < ranks_; ++follower) send(follower, {}, dismissal);
  }

 private:
  enum Tag { proposal, data, dismissal };

  void require_same(std::string_view own, std::string_view leaders) const {
    if (own == leaders) return;
    const std::string_view agreed(own.begin(), std::ranges::mismatch(own, leaders).in1);
    const std::string_view line = own.substr(agreed.rfind('\n') + 1);
    throw std::runtime_error("rank " + std::to_string(rank_) + " and rank 0 differ in their " +
                             std::string(line.substr(0, line.find(':'))) +
                             "; every rank needs the same command, curve, key and options");
  }

  Bytes run(const std::vector<Bytes>& shares, const Work& work) override {
    for (int follower = 1; follower < ranks_; ++follower)
      send(follower, shares[static_cast<std::size_t>(follower)], data);
    Bytes answers = work(shares[0]);
    for (int follower = 1; follower < ranks_; ++follower) receive(follower, answers);
    return answers;
  }

  static void send(int rank, ByteView bytes, Tag tag) {
    MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, tag, MPI_COMM_WORLD);
  }

  /// Appends the message, and gives its tag.
  static int receive(int rank, Bytes& bytes) {
    MPI_Status status;
    MPI_Probe(rank, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    bytes.resize(bytes.size() + static_cast<std::size_t>(size));
    MPI_Recv(bytes.data() + bytes.size() - size, size, MPI_BYTE, rank, status.MPI_TAG, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return status.MPI_TAG;
  }

  int rank_ = 0;
  int ranks_ = 1;
  bool dismissed_ = false;
};

}  // namespace

int main(int argc, char** argv) {
  cli::disable_closed_streams();
  int granted = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &granted);
  MpiCluster cluster;
  const char* description = "parcurve's mul and psi on many machines. Start it with mpirun.";
  const int status = cli::Command::run("parcurve-mpi", description, argc, argv, [&](cli::Command program) {
    cli::add_mul(program, cluster);
    cli::add_psi(program, cluster, true);
  });
  cluster.finish(status);
  MPI_Finalize();
  return status;
}
