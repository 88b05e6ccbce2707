#include "batch/access.hpp"
#include "engine/pipeline/chunks.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/declassify.hpp"
#include "parcurve/support/numbers.hpp"
#include "protocol/common/libcrypto.hpp"
#include "protocol/common/order_field.hpp"
#include "protocol/hashing/curve_hasher.hpp"
#include "support/room.hpp"

namespace parcurve {
namespace {

using detail::BatchAccess;
using detail::ByteOrder;
using detail::Column;
using detail::ScalarRecords;

constexpr std::size_t max_reduced_bytes = 4096;

/// Some of an answer's items, while they are computed.
struct Piece {
  const detail::ColumnField& field;
  ByteOrder order;
  std::size_t first;
  std::span<Status> statuses;

  std::size_t size() const { return statuses.size(); }
  void fail(std::size_t i, Status status) const {
    if (statuses[i] == Status::ok) statuses[i] = status;
  }

  /// The items that pair with these, whose failures pass to them.
  Column read(const ScalarBatch& k) const {
    for (std::size_t i = 0; i < size(); ++i) fail(i, k.status(detail::paired_item(k, first + i)));
    const ByteView bytes = BatchAccess::bytes(k);
    const std::size_t each = k.curve().scalar_size();
    return field.read(
        size(), [&](std::size_t i) { return bytes.subspan(detail::paired_item(k, first + i) * each, each); },
        order);
  }
};

/// Has the threads compute an answer piece by piece, and wipes their stacks. Scalars are computed on 64-bit
/// words, since moving them into lanes would cost more than their one product.
ScalarBatch computed(const Curve& curve, std::size_t count, const Options& options,
                     const std::function<Column(const Piece&)>& compute) {
  if (!curve.has_addition())
    throw std::invalid_argument("the scalars of " + curve.name() + " are strings, with no arithmetic");
  const detail::OrderField field(curve, detail::cpu_backend(options));
  ScalarRecords answer(count, curve.scalar_size());
  // A piece takes some 50 microseconds, so four are worth a thread.
  constexpr std::size_t piece_size = 512;
  detail::for_each_chunk(
      count, detail::threads_for(options.threads, count / (4 * piece_size)), piece_size, piece_size,
      [&](std::size_t first, std::size_t size) {
        const Piece piece{field.columns(), detail::codec_of(curve).scalar_order, first,
                          std::span(answer.statuses).subspan(first, size)};
        detail::wiping_stack(
            [&] { piece.field.write(compute(piece), answer.at(first, size), answer.size, piece.order); },
            field.stack_bytes());
      });
  return BatchAccess::make(curve, std::move(answer));
}

/// Copies a scalar into a record, which is left as zeros if it fails. An empty order is no bound.
Status decode_one(const detail::Codec& codec, ByteView order, ByteView scalar,
                  std::span<std::uint8_t> record) {
  const std::size_t size = record.size();
  if (!codec.takes_scalar_of(scalar.size())) return Status::malformed_scalar;
  const std::size_t kept = std::min(size, scalar.size());
  std::uint8_t leading = 0;
  for (const std::uint8_t byte : scalar.first(scalar.size() - kept)) leading |= byte;
  if (detail::declassified(detail::nonzero_bit(leading)) != 0) return Status::scalar_too_large;
  std::ranges::copy(scalar.last(kept), record.last(kept).begin());
  if (!codec.has_addition() || order.empty()) return Status::ok;
  const auto below = codec.scalar_order == ByteOrder::little
                         ? detail::is_below(Bytes(record.rbegin(), record.rend()), order)
                         : detail::is_below(record, order);
  if (detail::declassified(below) != 0) return Status::ok;
  std::ranges::fill(record, 0);
  return Status::scalar_not_reduced;
}

/// The length of RFC 8032's little-endian strings if the options ask for those, and otherwise zero. Throws if
/// the curve lacks the format.
std::size_t rfc8032_size(const Curve& curve, const Options& options) {
  const std::size_t size = curve.point_size(options.format);
  return options.format == PointFormat::rfc8032 ? size : 0;
}

ScalarBatch decode_all(const Curve& curve, ByteView order, ByteStrings scalars, const Options& options) {
  const std::size_t reversed_size = rfc8032_size(curve, options);
  ScalarRecords records(scalars.size(), curve.scalar_size());
  detail::wiping_stack([&] {
    Bytes reversed;
    for (std::size_t i = 0; i < scalars.size(); ++i) {
      ByteView scalar = scalars[i];
      if (reversed_size != 0) {
        reversed.assign(scalar.rbegin(), scalar.rend());
        scalar = scalar.size() == reversed_size ? ByteView(reversed) : ByteView();
      }
      records.statuses[i] = decode_one(detail::codec_of(curve), order, scalar, records.at(i));
    }
  });
  return BatchAccess::make(curve, std::move(records));
}

}  // namespace

ScalarBatch detail::decode_unreduced(const Curve& curve, ByteStrings scalars) {
  return decode_all(curve, {}, scalars, {});
}

ScalarRecords detail::encode_all(const ScalarBatch& k, const Options& options) {
  const std::size_t size = k.curve().scalar_size();
  const std::size_t reversed_size = rfc8032_size(k.curve(), options);
  ScalarRecords records(k.size(), std::max(size, reversed_size));
  const auto copy = [&] {
    for (std::size_t i = 0; i < k.size(); ++i) {
      const std::span<std::uint8_t> record = records.at(i).first(size);
      std::ranges::copy(BatchAccess::bytes(k).subspan(i * size, size), record.begin());
      if (reversed_size != 0) std::ranges::reverse(record);
    }
  };
  wiping_stack(copy, stack_for_copies);
  return records;
}

ScalarBatch ScalarBatch::decode(const Curve& curve, ByteStrings scalars, const Options& options) {
  return decode_all(curve, detail::bytes_of(curve.parameters().order, curve.scalar_size()), scalars, options);
}

ScalarBatch ScalarBatch::reduce(const Curve& curve, ByteStrings numbers, const Options& options) {
  const bool reversed = rfc8032_size(curve, options) != 0;
  return computed(curve, numbers.size(), options, [&](const Piece& piece) {
    const auto number = [&](std::size_t i) {
      const ByteView bytes = numbers[piece.first + i];
      if (bytes.empty()) piece.fail(i, Status::malformed_scalar);
      if (bytes.size() <= max_reduced_bytes) return bytes;
      piece.fail(i, Status::number_too_long);
      return ByteView();
    };
    return piece.field.read(piece.size(), number, reversed ? ByteOrder::little : piece.order);
  });
}

ScalarBatch ScalarBatch::of(const Curve& curve, std::span<const std::int64_t> numbers,
                            const Options& options) {
  return computed(curve, numbers.size(), options, [&](const Piece& piece) {
    // With 2^63 added, no number is negative, so nothing depends on a sign.
    SecretVector<detail::Word> values(piece.size() * piece.field.words);
    for (std::size_t i = 0; i < piece.size(); ++i)
      values[i * piece.field.words] =
          static_cast<std::uint64_t>(numbers[piece.first + i]) ^ (std::uint64_t{1} << 63);
    return piece.field.from_words(values, piece.size()) - piece.field.constant(detail::power_of_two(63));
  });
}

ScalarBatch ScalarBatch::random(const Curve& curve, std::size_t count) {
  detail::require_room(count, detail::bytes_to_draw(curve.scalar_size()));
  ScalarRecords records(count, curve.scalar_size());
  records.bytes = detail::wiping_stack([&] {
    return !curve.has_addition() ? detail::random_bytes(count * records.size)
                                 : detail::OrderField(curve).random_scalars(count);
  });
  return BatchAccess::make(curve, std::move(records));
}

ScalarBatch ScalarBatch::hash(const Curve& curve, ByteView domain, ByteStrings messages,
                              const Options& options) {
  detail::require_own_expander(curve, domain);
  const detail::SuiteHash suite(curve.parameters());
  const detail::Expander expand(suite.hash, domain);
  // RFC 9497 gives a ristretto255 scalar as many bytes as a point.
  const auto& own_map = detail::codec_of(curve).own_map;
  const std::size_t size = own_map ? own_map->size : suite.bytes_for(curve.parameters().order);
  return computed(curve, messages.size(), options, [&](const Piece& piece) {
    const Bytes uniform =
        expand(piece.size(), [&](std::size_t i) { return messages[piece.first + i]; }, size);
    return piece.field.read(piece.size(), detail::records_of(uniform, size), piece.order);
  });
}

ScalarBatch ScalarBatch::join(const std::vector<ScalarBatch>& batches) {
  const std::size_t count = detail::joined_size(batches);
  ScalarRecords all(count, batches[0].curve().scalar_size());
  detail::wiping_stack(
      [&] {
        std::size_t next = 0;
        for (const ScalarBatch& batch : batches) {
          std::ranges::copy(BatchAccess::bytes(batch), all.at(next, batch.size()).begin());
          for (std::size_t i = 0; i < batch.size(); ++i) all.statuses[next++] = batch.status(i);
        }
      },
      detail::stack_for_copies);
  return BatchAccess::make(batches[0].curve(), std::move(all));
}

Bytes ScalarBatch::encode(std::size_t i, const Options& options) const {
  if (status(i) != Status::ok) throw RequestError(status(i));
  return std::move(detail::encode_all((*this)[i], options).bytes);
}

ScalarBatch add(const ScalarBatch& a, const ScalarBatch& b, const Options& options) {
  return computed(a.curve(), detail::paired_size(a, b), options, [&](const Piece& piece) {
    const Column first = piece.read(a);
    return first + piece.read(b);
  });
}

ScalarBatch subtract(const ScalarBatch& a, const ScalarBatch& b, const Options& options) {
  return computed(a.curve(), detail::paired_size(a, b), options, [&](const Piece& piece) {
    const Column first = piece.read(a);
    return first - piece.read(b);
  });
}

ScalarBatch multiply(const ScalarBatch& a, const ScalarBatch& b, const Options& options) {
  return computed(a.curve(), detail::paired_size(a, b), options, [&](const Piece& piece) {
    const Column first = piece.read(a);
    return first * piece.read(b);
  });
}

ScalarBatch negate(const ScalarBatch& a, const Options& options) {
  return computed(a.curve(), a.size(), options, [&](const Piece& piece) { return -piece.read(a); });
}

ScalarBatch invert(const ScalarBatch& a, const Options& options) {
  return computed(a.curve(), a.size(), options, [&](const Piece& piece) {
    const Column values = piece.read(a);
    detail::Flags zero = is_zero(values);
    detail::declassify(zero.bits);
    for (std::size_t i = 0; i < piece.size(); ++i) {
      if (zero.bits[i] != 0) piece.fail(i, Status::no_inverse);
    }
    return inverse(values);
  });
}

ScalarBatch sum_of_products(const ScalarBatch& a, const ScalarBatch& b, const Options& options) {
  return sum(multiply(a, b, options), options);
}

std::vector<bool> equal(const ScalarBatch& a, const ScalarBatch& b) {
  std::vector<bool> verdicts(detail::paired_size(a, b));
  const std::size_t size = a.curve().scalar_size();
  const auto item = [&](const ScalarBatch& k, std::size_t i) {
    return BatchAccess::bytes(k).subspan(detail::paired_item(k, i) * size, size);
  };
  detail::wiping_stack(
      [&] {
        for (std::size_t i = 0; i < verdicts.size(); ++i) {
          verdicts[i] = a.status(detail::paired_item(a, i)) == Status::ok &&
                        b.status(detail::paired_item(b, i)) == Status::ok &&
                        detail::same_bytes(item(a, i), item(b, i));
        }
      },
      detail::stack_for_copies);
  return verdicts;
}

}  // namespace parcurve
