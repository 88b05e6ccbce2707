#include "engine/curve_state.hpp"

#include "engine/curve_facts.hpp"
#include "parcurve/support/declassify.hpp"

namespace parcurve::detail {

CurveState::CurveState(CurveParameters curve)
    : parameters(std::move(curve)),
      codec(Codec::of(parameters)),
      generator(codec->encoded_size(PointFormat::uncompressed)) {
  PointBlock block(1, codec->words);
  std::copy_n(words_of(parameters.gx, block.words).begin(), block.words, block.xs.begin());
  std::copy_n(words_of(parameters.gy, block.words).begin(), block.words, block.ys.begin());
  block.tags[0] = tag_uncompressed;
  codec->write(block, 0, PointFormat::uncompressed, generator.data());
}

const Engine& CurveState::engine(std::size_t requests, Backend backend) const {
  const bool many = requests >= lanes_from(row_of(resolve(backend)).lanes);
  return engines.choose(backend, many ? Width::lanes : Width::single).engine;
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

std::size_t CurveState::chunk_limit() const {
  const std::size_t bits = parameters.field_bits();
  if (bits > 576) return 128;
  return parameters.is_binary() ? 1536 : bits <= 256 ? 832 : 512;
}

std::size_t CurveState::lanes_from(std::size_t lanes) const {
  return lanes / 2 + (parameters.is_binary() ? 0 : 1);
}

std::size_t CurveState::stragglers(std::size_t requests, std::size_t lanes) const {
  const std::size_t left_over = requests % lanes;
  return requests > lanes && requests < 4 * lanes && left_over < lanes_from(lanes) ? left_over : 0;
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
