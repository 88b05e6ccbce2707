// EC ElGamal: each block of the message becomes a point M, sent as (r G, M + r Q).
#include <numeric>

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

class ElGamal : public ElGamalLayout {
 public:
  /// The method must outlive this.
  explicit ElGamal(const ProtocolMethod& method)
      : ElGamalLayout(method.curve()), method_(method), curve_(method.curve()) {
    if (!curve_.has_coordinates())
      throw std::invalid_argument("this is the wrong kind of key: ElGamal needs whole points, which " +
                                  curve_.name() + " lacks");
    if (curve_.parameters().field_bits() <= 16)
      throw std::invalid_argument("the curve is too small for ElGamal");
  }

  Bytes encrypt(ByteView blocks, ByteView recipient) const {
    const std::size_t count = blocks.size() / block_size();
    const Bytes embedded = embed_vartime(blocks);
    const Bytes r = OrderField(curve_, method_.target().backend).random_scalars(count);
    const Bytes hints = CurveAccess::records(method_.times_generator(r, PointFormat::compressed));
    const Bytes masked = CurveAccess::records(
        method_.products({.size = count,
                          .points = {{always(recipient)}, {records_of(embedded, curve_.generator().size())}},
                          .scalars = {records_of(r, curve_.scalar_size())}},
                         PointFormat::compressed));
    Bytes pairs(count * pair_size());
    for (std::size_t i = 0; i < count; ++i) {
      std::copy_n(&hints[i * point_size], point_size, &pairs[i * pair_size()]);
      std::copy_n(&masked[i * point_size], point_size, &pairs[i * pair_size() + point_size]);
    }
    return pairs;
  }

  Bytes decrypt(ByteView pairs, ByteView key) const {
    const std::size_t count = pairs.size() / pair_size();
    const auto hint = [&](std::size_t i) { return pairs.subspan(i * pair_size(), point_size); };
    const auto masked = [&](std::size_t i) {
      const ByteView point = pairs.subspan(i * pair_size() + point_size, point_size);
      return point[0] == tag_infinity ? point.first(1) : point;
    };
    const Results xs = method_.differences(
        {.size = count, .points = {{hint, Accept::peers}, {masked}}, .scalars = {always(key), true}},
        PointFormat::x);
    Bytes blocks(count * block_size());
    for (std::size_t i = 0; i < count; ++i) {
      if (!xs[i].ok()) damaged();
      std::copy_n(xs[i].point.data() + block_place(), block_size(), &blocks[i * block_size()]);
    }
    return blocks;
  }

 private:
  /// Uncompressed points by Koblitz's method: step the counter until x is on the curve. It starts at random,
  /// so that equal blocks do not always fall in one coset of the subgroup.
  Bytes embed_vartime(ByteView blocks) const {
    const std::size_t count = blocks.size() / block_size();
    const Bytes starts = random_bytes(count);
    Bytes candidates(count * point_size);
    const auto candidate = [&](std::size_t i) {
      return std::span(candidates).subspan(i * point_size, point_size);
    };
    for (std::size_t i = 0; i < count; ++i) {
      candidate(i).front() = tag_even;
      std::copy_n(&blocks[i * block_size()], block_size(), &candidate(i)[1 + block_place()]);
      candidate(i).back() = starts[i];
    }

    const std::size_t full_size = curve_.generator().size();
    Bytes points(count * full_size);
    SecretVector<std::size_t> waiting(count);
    std::iota(waiting.begin(), waiting.end(), 0);
    for (int attempt = 0; !waiting.empty(); ++attempt) {
      if (attempt == 256) throw std::invalid_argument("a block of the message has no point on this curve");
      // Whether threads were started shows afterwards, so it must follow from the message's length alone.
      Target target = method_.target().writing(PointFormat::uncompressed);
      if (count >> std::min(attempt, 32) < 256) target.threads = 1;
      const Results tried = run_batch(
          target,
          {.size = waiting.size(), .points = {{[&](std::size_t j) { return candidate(waiting[j]); }}}});
      SecretVector<std::size_t> failed;
      for (std::size_t j = 0; j < waiting.size(); ++j) {
        std::copy(tried[j].point.begin(), tried[j].point.end(), &points[waiting[j] * full_size]);
        if (tried[j].ok()) continue;
        ++candidate(waiting[j]).back();
        failed.push_back(waiting[j]);
      }
      waiting = std::move(failed);
    }
    return points;
  }

  const ProtocolMethod& method_;
  const Curve& curve_;
};

}  // namespace

void elgamal_encrypt(const PublicKey& recipient, ByteView header, const Source& source, const Sink& sink,
                     const ProtocolMethod& method) {
  const ElGamal scheme(method);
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

void elgamal_decrypt(const PrivateKey& key, const Source& source, const Sink& sink,
                     const ProtocolMethod& method) {
  const ElGamal scheme(method);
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
