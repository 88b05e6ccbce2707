// EC ElGamal: each block of the message becomes a point M, sent as (r G, M + r Q).
#include <numeric>

#include "engine/pipeline.hpp"
#include "protocol/common/header.hpp"
#include "protocol/common/libcrypto.hpp"
#include "protocol/common/order_field.hpp"
#include "protocol/encryption/schemes.hpp"

namespace parcurve::detail {
namespace {

constexpr std::uint8_t padding_mark = 0x80;
constexpr std::uint8_t end_mark = 0xff;
constexpr std::size_t blocks_per_batch = 8192;

[[noreturn]] void damaged() { throw std::invalid_argument("the file is changed or cut short"); }

class ElGamal {
 public:
  explicit ElGamal(const Curve& curve)
      : curve_(curve.weierstrass()),
        state_(CurveAccess::state(curve_)),
        codec_(*state_.codec),
        point_size_(codec_.encoded_size(PointFormat::compressed)) {
    if (curve.parameters().rfc7748)
      throw std::invalid_argument("this is the wrong kind of key: ElGamal needs whole points, which " +
                                  curve.name() + " lacks");
    if (curve.parameters().field_bits() <= 16)
      throw std::invalid_argument("the curve is too small for ElGamal");
  }

  /// x is the block and then a counter byte, below the top bit of the field.
  std::size_t block_size() const { return (curve_.parameters().field_bits() - 1) / 8 - 1; }
  std::size_t pair_size() const { return 2 * point_size_; }

  Bytes encrypt(ByteView blocks, ByteView recipient) const {
    const std::size_t count = blocks.size() / block_size();
    const OrderField field(curve_);
    Bytes pairs(count * pair_size());
    for_each_block(state_, count, {}, [&](std::size_t first, std::size_t size, const Engine& engine) {
      const Bytes random = field.random_scalars(size);
      std::vector<Scalar> r(size);
      PointBlock hints(size, codec_.words);
      PointBlock masks(size, codec_.words);
      for (std::size_t i = 0; i < size; ++i) {
        r[i] = Scalar(ByteView(random).subspan(i * field.size(), field.size()));
        codec_.read(curve_.generator(), hints, i);
        codec_.read(recipient, masks, i);
      }
      engine.multiply_generator(hints, Scalars(r));
      engine.validate(masks);
      engine.multiply(masks, Scalars(r));
      PointBlock masked = embed_vartime(engine, blocks.subspan(first * block_size(), size * block_size()));
      engine.add(masked, masks);
      engine.find_signs(hints);
      engine.find_signs(masked);
      for (std::size_t i = 0; i < size; ++i) {
        codec_.write(hints, i, PointFormat::compressed, &pairs[(first + i) * pair_size()]);
        codec_.write(masked, i, PointFormat::compressed, &pairs[(first + i) * pair_size() + point_size_]);
      }
    });
    return pairs;
  }

  Bytes decrypt(ByteView pairs, ByteView key) const {
    const std::size_t count = pairs.size() / pair_size();
    const Scalar k(key);
    Bytes blocks(count * block_size());
    for_each_block(state_, count, {}, [&](std::size_t first, std::size_t size, const Engine& engine) {
      PointBlock masks(size, codec_.words);
      PointBlock masked(size, codec_.words);
      for (std::size_t i = 0; i < size; ++i) {
        const ByteView pair = pairs.subspan((first + i) * pair_size(), pair_size());
        codec_.read(pair.first(point_size_), masks, i);
        codec_.read(pair.subspan(point_size_, pair[point_size_] == tag_infinity ? 1 : point_size_), masked,
                    i);
      }
      engine.validate(masks);
      engine.require_subgroup(masks);
      engine.validate(masked);
      engine.multiply(masks, k);
      engine.negate(masks);
      engine.add(masked, masks);
      Bytes x(codec_.field_size);
      for (std::size_t i = 0; i < size; ++i) {
        if (masks.statuses[i] != Status::ok || masked.statuses[i] != Status::ok) damaged();
        codec_.write(masked, i, PointFormat::x, x.data());
        std::copy_n(&x[x.size() - 1 - block_size()], block_size(), &blocks[(first + i) * block_size()]);
      }
    });
    return blocks;
  }

 private:
  /// Koblitz's method: step the counter until x is on the curve. It starts at random, so that equal blocks do
  /// not always fall in one coset of the subgroup.
  PointBlock embed_vartime(const Engine& engine, ByteView blocks) const {
    PointBlock points(blocks.size() / block_size(), codec_.words);
    const Bytes starts = random_bytes(points.size);
    std::vector<std::size_t> waiting(points.size);
    std::iota(waiting.begin(), waiting.end(), 0);
    for (int attempt = 0; !waiting.empty(); ++attempt) {
      if (attempt == 256) throw std::invalid_argument("a block of the message has no point on this curve");
      PointBlock tried(waiting.size(), codec_.words);
      for (std::size_t j = 0; j < waiting.size(); ++j) {
        const ByteView block = blocks.subspan(waiting[j] * block_size(), block_size());
        read_big_endian(concatenated({block, big_endian(starts[waiting[j]] + attempt, 1)}), tried.x(j));
        tried.tags[j] = tag_even;
      }
      engine.validate(tried);
      std::vector<std::size_t> failed;
      for (std::size_t j = 0; j < waiting.size(); ++j) {
        if (tried.statuses[j] != Status::ok) failed.push_back(waiting[j]);
        std::copy_n(tried.x(j).begin(), codec_.words, points.x(waiting[j]).begin());
        std::copy_n(tried.y(j).begin(), codec_.words, points.y(waiting[j]).begin());
        points.tags[waiting[j]] = tag_uncompressed;
      }
      waiting = std::move(failed);
    }
    return points;
  }

  Curve curve_;
  const CurveState& state_;
  const Codec& codec_;
  std::size_t point_size_;
};

}  // namespace

void elgamal_encrypt(const PublicKey& recipient, ByteView header, const Source& source, const Sink& sink) {
  const ElGamal scheme(recipient.curve());
  sink(concatenated({header, key_tag(recipient)}));
  Bytes blocks(blocks_per_batch * scheme.block_size());
  for (bool last = false; !last;) {
    const std::size_t size = read_fully(source, blocks);
    last = size < blocks.size();
    if (last) {
      blocks.resize(size);
      blocks.push_back(padding_mark);
      blocks.resize(scheme.block_size() * divide_up(size + 1, scheme.block_size()));
    }
    sink(scheme.encrypt(blocks, recipient.point()));
  }
  sink(Bytes{end_mark});
}

void elgamal_decrypt(const PrivateKey& key, const Source& source, const Sink& sink) {
  const ElGamal scheme(key.curve());
  if (read_exactly(source, key_tag_size) != key_tag(key.public_key()))
    throw std::invalid_argument("the key is wrong: the file was encrypted to another");
  // The newest batch is held back, since it may end in the padding.
  Bytes held;
  Bytes pairs(blocks_per_batch * scheme.pair_size());
  for (bool last = false; !last;) {
    const std::size_t size = read_fully(source, pairs);
    last = size < pairs.size();
    if (last && (size % scheme.pair_size() != 1 || pairs[size - 1] != end_mark)) damaged();
    if (size == 1) break;
    sink(held);
    held = scheme.decrypt(ByteView(pairs).first(size), key.scalar());
  }
  const auto mark = std::find_if(held.rbegin(), held.rend(), [](std::uint8_t byte) { return byte != 0; });
  if (mark == held.rend() || *mark != padding_mark) damaged();
  sink(ByteView(held).first(static_cast<std::size_t>(held.rend() - mark) - 1));
}

}  // namespace parcurve::detail
