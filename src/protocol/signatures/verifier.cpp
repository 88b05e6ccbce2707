#include "protocol/signatures/verifier.hpp"

#include "protocol/common/blind.hpp"

namespace parcurve::detail {

SignedItems::SignedItems(ByteStrings keys, ByteStrings messages, ByteStrings signatures)
    : keys_(keys), messages_(messages), signatures_(signatures) {
  for (const std::size_t size : {keys.size(), messages.size(), signatures.size()}) {
    if (size_ != 1 && size != 1 && size != size_) {
      throw std::invalid_argument("batches of " + std::to_string(size_) + " and " + std::to_string(size) +
                                  " items do not pair: each must have as many as the others, or one");
    }
    if (size != 1) size_ = size;
  }
}

Verifier::Verifier(const Curve& curve, std::size_t items, const Options& options, std::size_t products)
    : target(curve, options),
      field(curve, target.backend),
      order(words_of(field.modulus(), field.columns().words)) {
  if (items != 0 && walk_pays(target.engine(items), items, products)) blind_ = blind_for(target, items);
}

Verdicts Verifier::verdicts(const BatchJob& job,
                            const std::function<void(Chunk&, std::span<Status>)>& judge) const {
  std::vector<Status> statuses(job.size);
  run_chunks(target, job,
             [&](Chunk& chunk) { judge(chunk, std::span(statuses).subspan(chunk.first, chunk.size)); });
  return Verdicts(std::move(statuses));
}

}  // namespace parcurve::detail
