#include "capi/boundary.hpp"
#include "parcurve/protocol/hash_names.hpp"
#include "parcurve/support/team.hpp"

using namespace parcurve;
using namespace parcurve::detail::capi;

namespace {

/// Checks the arguments, and writes the rows that hash_all() gives.
template <class HashAll>
parcurve_status write_digests(Hash hash, size_t count, size_t threads, const parcurve_output* out,
                              const HashAll& hash_all) {
  require(threads <= max_threads, PARCURVE_INVALID_ARGUMENT);
  const size_t size = support::facts_of(hash).size;
  const Output output(out, count, size);
  const Bytes rows = hash_all();
  return output.write([&](size_t i) { return Result{Status::ok, ByteView(rows).subspan(i * size, size)}; });
}

}  // namespace

parcurve_status parcurve_digest_batch(parcurve_hash hash, parcurve_bytes prefix,
                                      const parcurve_input* messages, size_t threads,
                                      const parcurve_output* out) try {
  const Input all(messages);
  return write_digests(hash_of(hash), all.size(), threads, out,
                       [&] { return digest_batch(hash_of(hash), all, view(prefix), threads); });
} catch (...) {
  return status_of_exception();
}

parcurve_status parcurve_hmac_batch(parcurve_hash hash, const parcurve_input* keys,
                                    const parcurve_input* messages, size_t threads,
                                    const parcurve_output* out) try {
  const Input secrets(keys);
  const Input all(messages);
  return write_digests(hash_of(hash), paired_count({secrets, all}), threads, out,
                       [&] { return hmac_batch(hash_of(hash), secrets, all, threads); });
} catch (...) {
  return status_of_exception();
}
