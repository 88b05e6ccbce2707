#pragma once

#include "engine/pipeline/curve_state.hpp"
#include "parcurve/batch.hpp"
#include "support/fixtures.hpp"

/// Between batches and the reference's plain values.
namespace parcurve::test {

using Numbers = std::vector<mpz_class>;
using Hexes = std::vector<std::string>;

inline Bytes reversed(ByteView bytes) { return {bytes.rbegin(), bytes.rend()}; }

inline ScalarBatch scalars_of(const Curve& curve, const Numbers& numbers) {
  std::vector<Bytes> bytes;
  for (const mpz_class& n : numbers) {
    bytes.push_back(bytes_of(n, curve.scalar_size()));
    if (curve.name() == "ristretto255") bytes.back() = reversed(bytes.back());
  }
  return ScalarBatch::decode(curve, bytes);
}

inline Numbers numbers_of(const ScalarBatch& k) {
  Numbers numbers(k.size());
  for (std::size_t i = 0; i < k.size(); ++i)
    numbers[i] = integer_of(k.curve().name() == "ristretto255" ? reversed(k.encode(i)) : k.encode(i));
  return numbers;
}

inline PointBatch points_of(const Curve& curve, const Reference& r, const std::vector<Xy>& points) {
  std::vector<Bytes> bytes(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) bytes[i] = r.encode(points[i], PointFormat::uncompressed);
  return PointBatch::decode(curve, bytes);
}

/// A failed item gives its cause.
inline Hexes hexes_of(const Results& results) {
  Hexes hexes(results.size());
  for (std::size_t i = 0; i < results.size(); ++i)
    hexes[i] = results[i].ok() ? to_hex(results[i].point) : std::string(describe(results[i].status));
  return hexes;
}
inline Hexes hexes_of(const PointBatch& p, PointFormat format = PointFormat::compressed) {
  return hexes_of(p.encode({.format = format, .threads = 1}));
}

inline Hexes hexes_of(const Reference& r, const std::vector<Xy>& points) {
  Hexes hexes(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) hexes[i] = to_hex(r.encode(points[i]));
  return hexes;
}

template <class Make>
auto each_of(std::size_t count, const Make& make) {
  std::vector<decltype(make(count))> items(count);
  for (std::size_t i = 0; i < count; ++i) items[i] = make(i);
  return items;
}

inline std::vector<Options> on_each_backend(std::size_t threads = 1) {
  std::vector<Options> all;
  for (const Backend backend : available_backends()) all.push_back({.threads = threads, .backend = backend});
  return all;
}

inline Options with_public_scalars(Options options) {
  options.public_scalars = true;
  return options;
}

}  // namespace parcurve::test
