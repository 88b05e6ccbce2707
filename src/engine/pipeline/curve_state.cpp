#include "engine/pipeline/curve_state.hpp"

#include "engine/model/curve_facts.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/declassify.hpp"

namespace parcurve::detail {

namespace {

/// From here on lanes share their inversions, and a few empty ones cost little.
constexpr std::size_t always_lanes_from = 72;

/// Whether so few requests are faster in the back end's lanes than one by one.
bool fill_lanes(std::size_t requests, const Engine& single, Backend backend) {
  const BackendRow& row = row_of(backend);
  return std::min(requests, row.lanes) >=
         std::max<std::size_t>(2, (row.lanes_from * single.facts().speed + 50) / 100);
}

}  // namespace

CurveState::CurveState(CurveParameters curve)
    : parameters(std::move(curve)),
      codec(Codec::of(parameters)),
      decoded_generator(generator_of(parameters)),
      x_codec_(Codec::of(parameters, PointFormat::x)),
      rfc8032_codec_(Codec::of(parameters, PointFormat::rfc8032)) {
  generator = codec->encode_generator(decoded_generator);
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
  if (requests >= always_lanes_from) return engines.choose(backend, Width::lanes).engine;
  const Engine& single = engines.choose(backend, Width::single).engine;
  if (requests == 1 || !fill_lanes(requests, single, resolve(backend))) return single;
  // The lanes may be those of a slower back end.
  const EngineSet::Chosen chosen = engines.choose(backend, Width::lanes);
  return fill_lanes(requests, single, chosen.backend) ? chosen.engine : single;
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

bool CurveState::is_weak() const {
  std::call_once(strength_tested_, [&] { weak_ = detail::is_weak(parameters); });
  return weak_;
}

const std::shared_ptr<const ColumnField>& CurveState::order_columns(
    Backend backend, std::shared_ptr<const ColumnField> (*make)(const mpz_class&, Backend)) const {
  const std::size_t row = row_number(backend);
  std::call_once(order_columns_built_[row], [&] {
    // They outlive this call's secrets, and their padding is whatever the stack and registers held.
    wiping_stack([] {});
    order_columns_[row] = make(parameters.order, backend);
  });
  return order_columns_[row];
}

std::size_t CurveState::chunk_limit(const BackendRow& row) const {
  const std::size_t bits = parameters.field_bits();
  if (bits > 576) return 128;
  return parameters.is_binary() ? 2304 : row.chunk_factor * (bits <= 256 ? 832 : 512);
}

std::size_t CurveState::stragglers(std::size_t requests, Backend backend) const {
  const std::size_t left_over = requests % row_of(resolve(backend)).lanes;
  const bool apart = left_over != 0 && left_over != requests && requests < always_lanes_from &&
                     &engine(left_over, backend) != &engine(requests, backend);
  return apart ? left_over : 0;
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
