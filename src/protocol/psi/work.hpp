#pragma once

#include "protocol/psi/psi_file.hpp"
#include "protocol/psi/sorted_set.hpp"

/// PSI's curve arithmetic, in batches that a Dispatcher runs.
namespace parcurve::detail {

/// The answer to each item is its label and a compressed point, or zeros in the point's place if it is not
/// valid.
enum class PsiOperation : std::uint8_t {
  /// The items are identifiers' digests. The others take points.
  mask,
  validate,
  remask,
  /// Divides by the scalar.
  unmask,
};

/// The first bytes of a share.
struct PsiTask {
  PsiOperation operation;
  /// Each item starts with a label of this size.
  std::uint8_t label_size = 0;
  /// The scalar is the key itself, and not the one derived from it.
  bool raw_key = false;

  ByteView bytes() const { return {reinterpret_cast<const std::uint8_t*>(this), sizeof *this}; }
};

class PsiWork {
 public:
  /// The key must outlive this. Without one, it can only validate.
  PsiWork(const Curve& curve, const PrivateKey* key, const Options& options);
  PsiWork(const PsiWork&) = delete;
  PsiWork& operator=(const PsiWork&) = delete;

  /// The answers to items of `item_size` bytes each.
  Bytes apply(const PsiTask& task, ByteView items, std::size_t item_size) const;
  std::size_t batch_size() const { return std::max<std::size_t>(dispatcher.batch_size(options_), 1); }

  Dispatcher& dispatcher;
  const Dispatcher::Work work;

 private:
  Options options_;
  std::size_t point_size_;
  Dispatcher in_this_process_;
};

/// Gets a batch of a file's records, and the answers to them.
using TakeAnswers = std::function<void(ByteView records, ByteView answers)>;
/// Reads all of a file, and refuses a point that is not valid.
void map_points(const PsiWork& work, PsiOperation operation, bool raw_key, PsiReader& reader,
                const TakeAnswers& take);

}  // namespace parcurve::detail
