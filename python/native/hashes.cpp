#include "batch/access.hpp"
#include "module.hpp"
#include "parcurve/protocol/hash_names.hpp"

namespace parcurve::python {
namespace {

/// How many times these bytes can be hashed in a slice's time.
std::size_t times_in_a_slice(ByteView bytes) { return Strings::bytes_in_a_slice / (bytes.size() + 1) + 1; }

/// The library hashes a shared prefix or key once for so many items.
constexpr std::size_t items_sharing_a_start = 2048;

/// Joins what hash_slice(first, size) gives, with slices that suit the longer list and have at most `most`
/// items.
template <class HashSlice>
Array digests_in_slices(Hash hash, std::size_t count, const Strings& longer, std::size_t most,
                        const HashSlice& hash_slice) {
  const std::size_t width = support::facts_of(hash).size;
  Bytes rows;
  rows.reserve(count * width);
  // Even the first slice can be large, since a digest is far quicker than a product.
  constexpr std::size_t head_start = 64;
  in_slices(
      Curve::named("P-256"), count,
      [&](std::size_t first, std::size_t size) { sink_into(rows)(hash_slice(first, size)); },
      [&](std::size_t first) { return std::min(longer.fitting(first), most); }, head_start);
  return array_of(std::move(rows), width);
}

Array digest_all(int number, nb::handle items, nb::handle start, const Options& options) {
  const auto hash = static_cast<Hash>(number);
  const Strings messages(items);
  const Buffer prefix(start);
  return digests_in_slices(
      hash, messages.size(), messages, items_sharing_a_start * times_in_a_slice(prefix.view()),
      [&](std::size_t first, std::size_t size) {
        return digest_batch(hash, messages.slice(first, size), prefix.view(), options.threads);
      });
}

Array hmac_all(int number, nb::handle key_items, nb::handle message_items, const Options& options) {
  const auto hash = static_cast<Hash>(number);
  const Strings keys(key_items);
  const Strings messages(message_items);
  const std::size_t count = detail::common_size(keys.size(), messages.size());
  const std::size_t most = count == 0 ? 1
                           : keys.size() == 1
                               ? items_sharing_a_start * times_in_a_slice(keys[0])
                               : times_in_a_slice(messages.size() == 1 ? messages[0] : keys[0]);
  return digests_in_slices(hash, count, messages.size() == count ? messages : keys, most,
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
