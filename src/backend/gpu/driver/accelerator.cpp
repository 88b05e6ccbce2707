#include "backend/gpu/driver/accelerator.hpp"

#include <unistd.h>

#include <atomic>
#include <bit>
#include <cstdlib>

#include "backend/gpu/driver/kernel_cache.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::detail::gpu {
namespace {

/// The end of the process is the whole process's affair.
std::atomic<bool> is_exiting = false;

}  // namespace

/// A queue for one launch. It is wiped, and put back if it is sound.
class Accelerator::Lease {
 public:
  Lease(const Accelerator& device, std::size_t limbs) : device_(device), limbs_(limbs) {
    {
      const std::lock_guard lock(device.guard_);
      auto& spares = device.spare_queues_;
      auto chosen =
          std::ranges::find_if(spares, [&](const auto& spare) { return spare->stage().size() >= limbs; });
      // One that is too small is replaced, so there are never more queues than threads.
      if (chosen == spares.end()) chosen = spares.empty() ? spares.emplace(chosen) : spares.begin();
      held_.splice(held_.end(), spares, chosen);
    }
    std::unique_ptr<Queue>& held = held_.front();
    if (held && held->stage().size() >= limbs) return;
    held.reset();
    held = device.make_queue(std::bit_ceil(std::max<std::size_t>(limbs, 1 << 14)));
  }
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() {
    if (!is_finished_) {
      try {
        finish();
      } catch (const std::exception&) {
        // The failure that brought the lease to an end is on its way to the caller.
      }
    }
    wipe(queue().stage().data(), limbs_ * sizeof(std::uint32_t));
    if (!is_sound_) return;
    const std::lock_guard lock(device_.guard_);
    device_.spare_queues_.splice(device_.spare_queues_.begin(), held_);
  }

  Queue& queue() const { return *held_.front(); }

  /// Wipes the buffer and waits. A copy may be under way even if the device takes no more commands.
  void finish() {
    is_finished_ = true;
    std::exception_ptr failure;
    try {
      queue().wipe_buffer(limbs_);
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    device_.waiter_.wait_until([this] { return queue().is_idle(); });
    queue().check();
    if (failure) std::rethrow_exception(failure);
    is_sound_ = true;
  }

 private:
  const Accelerator& device_;
  std::size_t limbs_;
  /// A list of one, so that putting it back cannot fail.
  std::list<std::unique_ptr<Queue>> held_;
  bool is_finished_ = false;
  bool is_sound_ = false;
};

Accelerator::Accelerator(Device description, std::size_t compute_units, bool is_nvidia)
    : description_(std::move(description)),
      is_nvidia_(is_nvidia),
      capacity_(std::clamp<std::size_t>(3 * largest_group * compute_units, 2048, 65536)),
      process_(getpid()) {}

bool Accelerator::may_release() const { return !is_exiting && getpid() == process_; }

void Accelerator::refuse_forked_child() const {
  if (getpid() != process_)
    throw std::runtime_error(
        "the gpu back end cannot run in a process that was forked after its parent had looked for devices");
}

void Accelerator::fail_to_compile(std::string_view compiler, std::string_view log) const {
  std::string message =
      std::string(compiler) + " could not compile the gpu back end's kernels for " + description_.name + ':';
  while (!log.empty()) {
    const std::string_view line = log.substr(0, log.find('\n'));
    message += '\n' + printable(line, line.size());
    log.remove_prefix(std::min(log.size(), line.size() + 1));
  }
  throw std::runtime_error(message);
}

std::unique_ptr<const Kernel> Accelerator::kernel(const KernelSource& source) const {
  refuse_forked_child();
  const CachedKernel cached(kernel_cache_folder(), compiler_identity(source), source.text);
  std::unique_ptr<const Kernel> kernel;
  if (const Bytes binary = cached.read(); !binary.empty()) {
    try {
      kernel = load(source, binary);
    } catch (const std::runtime_error&) {
      // If the fault is not the binary's, compiling meets it again.
    }
  }
  if (!kernel) {
    Compiled compiled = compile(source, cached.is_usable());
    cached.write(compiled.binary);
    kernel = std::move(compiled.kernel);
  }
  // Registered after the driver has made its statics, this runs before they are destroyed.
  [[maybe_unused]] static const int registered = std::atexit([] { is_exiting = true; });
  return kernel;
}

void Accelerator::run(const Kernel& kernel, const Arguments& arguments, const Transfer& transfer) const {
  refuse_forked_child();
  if (arguments.count == 0) return;
  Lease lease(*this, transfer.limbs);
  transfer.write(lease.queue().stage().first(transfer.limbs));
  lease.queue().launch(kernel, arguments, transfer.limbs, transfer.answer_limbs);
  lease.finish();
  transfer.read(lease.queue().stage().first(transfer.answer_limbs));
}

}  // namespace parcurve::detail::gpu
