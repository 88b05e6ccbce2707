#include "batch/access.hpp"
#include "module.hpp"
#include "parcurve/protocol/hash_names.hpp"

namespace parcurve::python {
namespace {

/// Joins what hash_slice(first, size) gives, with slices that suit the longer list.
template <class HashSlice>
Array digests_in_slices(Hash hash, std::size_t count, const Strings& longer, const HashSlice& hash_slice) {
  const std::size_t width = support::facts_of(hash).size;
  Bytes rows;
  rows.reserve(count * width);
  // Even the first slice can be large, since a digest is far quicker than a product.
  constexpr std::size_t head_start = 64;
  in_slices(
      Curve::named("P-256"), count,
      [&](std::size_t first, std::size_t size) { sink_into(rows)(hash_slice(first, size)); },
      [&](std::size_t first) { return longer.fitting(first); }, head_start);
  return array_of(std::move(rows), width);
}

Array digest_all(int number, nb::handle items, nb::handle start, const Options& options) {
  const auto hash = static_cast<Hash>(number);
  const Strings messages(items);
  const Buffer prefix(start);
  return digests_in_slices(hash, messages.size(), messages, [&](std::size_t first, std::size_t size) {
    return digest_batch(hash, messages.slice(first, size), prefix.view(), options.threads);
  });
}

Array hmac_all(int number, nb::handle key_items, nb::handle message_items, const Options& options) {
  const auto hash = static_cast<Hash>(number);
  const Strings keys(key_items);
  const Strings messages(message_items);
  const std::size_t count = detail::common_size(keys.size(), messages.size());
  return digests_in_slices(hash, count, messages.size() == count ? messages : keys,
                           [&](std::size_t first, std::size_t size) {
                             const auto part = [&](const Strings& all) {
                               return all.size() == 1 ? all.slice(0, 1) : all.slice(first, size);
                             };
                             return hmac_batch(hash, part(keys), part(messages), options.threads);
                           });
}

}  // namespace

void add_hashes(nb::module_& module) {
  module.def("digest_batch", digest_all);
  module.def("hmac_batch", hmac_all);
}

}  // namespace parcurve::python
