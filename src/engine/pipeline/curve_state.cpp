#include "engine/pipeline/curve_state.hpp"

#include "engine/model/curve_facts.hpp"
#include "parcurve/support/declassify.hpp"

namespace parcurve::detail {

CurveState::CurveState(CurveParameters curve)
    : parameters(std::move(curve)),
      codec(Codec::of(parameters)),
      decoded_generator(1, codec->words),
      x_codec_(Codec::of(parameters, PointFormat::x)),
      rfc8032_codec_(Codec::of(parameters, PointFormat::rfc8032)) {
  PointBlock& block = decoded_generator;
  std::ranges::copy(words_of(parameters.gx, block.words), block.xs.begin());
  std::ranges::copy(words_of(parameters.gy, block.words), block.ys.begin());
  block.tags[0] = tag_uncompressed;
  generator = codec->encode_generator(block);
}

const Codec& CurveState::codec_for(PointFormat format) const {
  if (format != PointFormat::rfc8032) return format == PointFormat::x ? *x_codec_ : *codec;
  if (!rfc8032_codec_)
    throw std::invalid_argument("RFC 8032's encoding is for Edwards curves, and these are points of " +
                                parameters.name + " in " + parameters.form + " form");
  return *rfc8032_codec_;
}

const UniformMap& CurveState::hashing_map(const std::function<UniformMap()>& make) const {
  if (codec->own_map) return *codec->own_map;
  // Some C libraries cannot unwind through call_once, and `make` may throw.
  const std::lock_guard lock(hashing_map_guard_);
  if (!hashing_map_) hashing_map_ = make();
  return *hashing_map_;
}

const Engine& CurveState::engine(std::size_t requests, Backend backend) const {
  if (requests >= lanes_from(row_of(resolve(backend)))) {
    // The lanes may be those of a slower back end.
    const EngineSet::Chosen chosen = engines.choose(backend, Width::lanes);
    if (requests >= lanes_from(row_of(chosen.backend))) return chosen.engine;
  }
  return engines.choose(backend, Width::single).engine;
}

const std::optional<Curve>& CurveState::weierstrass() const {
  std::call_once(weierstrass_built_, [&] {
    CurveParameters image = weierstrass_form(parameters);
    if (image.form != parameters.form) weierstrass_ = CurveAccess::make(std::move(image));
  });
  return weierstrass_;
}

bool CurveState::has_prime_order() const {
  std::call_once(order_tested_, [&] {
    prime_order_ = parameters.order > 2 && mpz_probab_prime_p(parameters.order.get_mpz_t(), 1) != 0;
  });
  return prime_order_;
}

std::size_t CurveState::chunk_limit(const BackendRow& row) const {
  const std::size_t bits = parameters.field_bits();
  if (bits > 576) return 128;
  return parameters.is_binary() ? 1536 : row.chunk_factor * (bits <= 256 ? 832 : 512);
}

std::size_t CurveState::lanes_from(const BackendRow& row) const {
  // Single calls on other fields have slower arithmetic.
  return row.lanes_from - (parameters.is_binary() || parameters.field_bits() > 256 ? 1 : 0);
}

std::size_t CurveState::stragglers(std::size_t requests, const BackendRow& row) const {
  const std::size_t left_over = requests % row.lanes;
  return requests > row.lanes && requests < 4 * row.lanes && left_over < lanes_from(row) ? left_over : 0;
}

Results CurveAccess::make_results(std::size_t count, std::size_t stride) {
  Results results;
  results.stride_ = stride;
  results.statuses_.resize(count);
  results.sizes_.resize(count);
  results.bytes_.resize(count * stride);
  return results;
}

void CurveAccess::write(const Codec& codec, PointBlock& block, PointFormat format, Results& results,
                        std::size_t first) {
  for (std::size_t i = 0, at = first; i < block.size; ++i, ++at) {
    results.statuses_[at] = block.statuses[i];
    if (block.statuses[i] != Status::ok) continue;
    results.sizes_[at] = declassified(codec.write(block, i, format, &results.bytes_[at * results.stride_]));
  }
}

}  // namespace parcurve::detail
