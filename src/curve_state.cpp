#include "curve_state.hpp"

namespace parcurve::detail {
namespace {

/// Measured: fewer requests than this are faster one by one than in mostly empty lanes.
constexpr std::size_t lanes_from = 5;

}  // namespace

CurveState::CurveState(CurveParameters curve)
    : parameters(std::move(curve)),
      codec(parameters),
      scalar_size(divide_up(bit_length(parameters.order), 8)),
      generator(codec.encoded_size(PointFormat::uncompressed), tag_uncompressed),
      words_(make_word_engine(parameters)),
      lanes_(is_available(Backend::avx2) ? make_lane_engine(parameters, Backend::avx2) : nullptr) {
  const std::size_t size = codec.field_size();
  write_big_endian(words_of(parameters.gx, codec.words()), {&generator[1], size});
  write_big_endian(words_of(parameters.gy, codec.words()), {&generator[1 + size], size});
}

const Engine& CurveState::engine(std::size_t requests, Backend backend) const {
  // Without SIMD, 64-bit words beat lanes emulated in plain C++.
  return resolve(backend) != Backend::portable && lanes_ && requests >= lanes_from ? *lanes_ : *words_;
}

std::size_t CurveState::stragglers(std::size_t requests) {
  return requests > 8 && requests < 32 && requests % 8 < lanes_from ? requests % 8 : 0;
}

PointBlock CurveState::read(ByteView point) const {
  PointBlock block(1, codec.words());
  codec.read(point, block, 0);
  engine().validate(block);
  if (block.statuses[0] != Status::ok) throw RequestError(block.statuses[0]);
  return block;
}

Bytes CurveState::write(PointBlock& block, PointFormat format) const {
  if (format == PointFormat::compressed) engine().find_signs(block);
  Bytes encoded(codec.encoded_size(format));
  encoded.resize(codec.write(block, 0, format, encoded.data()));
  return encoded;
}

Results CurveAccess::make_results(std::size_t count, std::size_t stride) {
  Results results;
  results.stride_ = stride;
  results.statuses_.resize(count);
  results.sizes_.resize(count);
  results.bytes_.resize(count * stride);
  return results;
}

void CurveAccess::write(const Sec1Codec& codec, PointBlock& block, PointFormat format, Results& results,
                        std::size_t first) {
  for (std::size_t i = 0, at = first; i < block.size; ++i, ++at) {
    results.statuses_[at] = block.statuses[i];
    if (block.statuses[i] != Status::ok) continue;
    results.sizes_[at] = codec.write(block, i, format, &results.bytes_[at * results.stride_]);
  }
}

}  // namespace parcurve::detail
