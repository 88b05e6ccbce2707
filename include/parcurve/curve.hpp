#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "parcurve/support/backend.hpp"
#include "parcurve/support/bytes.hpp"
#include "parcurve/support/export.hpp"

namespace parcurve {

struct CurveParameters;  // in parcurve/curve/parameters.hpp

class Dispatcher;  // in parcurve/dispatcher.hpp

namespace detail {
class CurveState;
struct CurveAccess;
}  // namespace detail

/// How a request ended.
enum class Status : std::uint8_t {
  ok,
  scalar_too_large,
  malformed_point,
  coordinate_out_of_range,
  not_on_curve,
  malformed_scalar,    ///< Empty, or not the length that its format fixes.
  no_coordinates,      ///< Incomplete Edwards curves only.
  point_at_infinity,   ///< In protocols, and as PointFormat::x.
  not_in_subgroup,     ///< In protocols, and for a point of small order on x25519 and x448.
  scalar_not_reduced,  ///< ScalarBatch only.
  no_inverse,          ///< ScalarBatch only.
  number_too_long,     ///< ScalarBatch only.
  small_order_key,     ///< Ed25519, under the rules that refuse one.
  noncanonical_key,    ///< Likewise.
  no_small_log,        ///< small_log_vartime only.
  not_uncompressed,    ///< Key agreement, under Options::require_uncompressed.

  // In a verdict on a signature, the statuses above are faults of the key, and those below are the others.

  bad_signature = 100,     ///< It is well-formed, and does not match.
  malformed_signature,     ///< It has the wrong length, or is not strict DER.
  signature_out_of_range,  ///< Its r or s is not among the numbers that the scheme allows.
  high_s,                  ///< ECDSA, where a low s is required.
  malformed_digest,        ///< ECDSA: it has the length of no hash.
  bad_recovery_number,
  r_not_on_curve,  ///< Recovery and Ed25519: the signature's first half names no point of the group.
  small_order_r,   ///< Ed25519, under the rules that refuse one.
  noncanonical_r,  ///< Likewise.
};

/// A few words on the cause. They never hold a value from the request.
PARCURVE_API std::string_view describe(Status status);

/// Thrown by the single calls where a batch call would give a status.
class PARCURVE_API RequestError : public std::invalid_argument {
 public:
  explicit RequestError(Status status)
      : std::invalid_argument(std::string(describe(status))), status_(status) {}
  Status status() const { return status_; }

 private:
  Status status_;
};

/// SEC 1 encodings, or the bare x coordinate. Infinity is one zero byte in SEC 1, and fails as x. x25519,
/// x448 and ristretto255 give their own strings for each of them.
enum class PointFormat {
  compressed,
  uncompressed,
  x,
  rfc8032,  ///< Edwards curves only: y, little-endian, with the sign of x in the top bit.
};

/// The parts to compose, by the names in docs/parts.md. Any that is left empty takes the best value that fits
/// the others; with all empty, that is the tuned path, which the algorithm "tuned" also names.
struct Method {
  std::string field{};
  std::string coordinates{};
  std::string algorithm{};
  std::string executor{};
  std::string strategy{};
  /// The bits in a window of the algorithm "window" or "wnaf": 2 to 8, or 0 for their default of 5. No other
  /// algorithm takes a width.
  std::size_t window = 0;

  bool operator==(const Method&) const = default;
};

struct Options {
  PointFormat format = PointFormat::compressed;
  /// 0 means as many as the batch can use and the process is allowed.
  std::size_t threads = 0;
  Backend backend = Backend::automatic;
  /// Allows methods whose time depends on the scalars.
  bool public_scalars = false;
  /// A combination that cannot work makes a call throw std::invalid_argument.
  Method method{};
  /// For Backend::gpu, in any call where the back end counts: an index into devices(). The default is the
  /// first GPU. If there is none it is the first device, and a line on standard error says so.
  std::optional<std::size_t> device{};
  /// Lets PrivateKey::generate make keys on a weak curve, such as one of under 224 bits.
  bool allow_weak = false;
  /// For the steps of set intersection: where their batches run. It must outlive the call.
  Dispatcher* dispatcher = nullptr;
  /// For key agreement: fails a peer that is not in SEC 1's uncompressed form, as TLS 1.3 must. x25519, x448
  /// and ristretto255 have only one form, which passes.
  bool require_uncompressed = false;
};

/// A secret big-endian scalar and a SEC 1 point. The scalar may be of any length but zero if, leading zeros
/// aside, it fits Curve::scalar_size(). Its length is public. On x25519 and x448, both are RFC 7748's
/// strings, and on ristretto255 RFC 9496's.
///
/// It refers to bytes that must outlive the call. A RequestBatch keeps copies instead.
struct Request {
  ByteView scalar;
  ByteView point;
};

/// Requests that own their bytes, which are wiped when released. Pass it to Curve::multiply.
class RequestBatch {
 public:
  RequestBatch() = default;
  RequestBatch(const RequestBatch& other) {
    for (const Request& request : other) add(request.scalar, request.point);
  }
  RequestBatch(RequestBatch&&) noexcept = default;
  RequestBatch& operator=(RequestBatch other) noexcept {
    bytes_.swap(other.bytes_);
    requests_.swap(other.requests_);
    return *this;
  }

  /// Copies both.
  PARCURVE_API void add(ByteView scalar, ByteView point);

  std::size_t size() const { return requests_.size(); }
  const Request* begin() const { return requests_.data(); }
  const Request* end() const { return begin() + size(); }

 private:
  /// Each request's bytes stay where they are as this grows.
  std::vector<Bytes> bytes_;
  std::vector<Request> requests_;
};

struct Result {
  Status status;
  /// Empty unless the status is ok. It lives as long as its Results.
  ByteView point;

  bool ok() const { return status == Status::ok; }
};

/// One result for each request, in order. The points are wiped when it is destroyed.
class Results {
 public:
  std::size_t size() const { return statuses_.size(); }
  Result operator[](std::size_t i) const { return {statuses_[i], {&bytes_[i * stride_], sizes_[i]}}; }

 private:
  friend detail::CurveAccess;
  std::size_t stride_ = 0;
  SecretVector<Status> statuses_;
  SecretVector<std::uint32_t> sizes_;
  Bytes bytes_;
};

/// Big-endian affine coordinates of Curve::field_size() bytes each; both are empty for infinity.
struct PointCoordinates {
  Bytes x;
  Bytes y;
};

/// A curve with its tuned arithmetic: bytes in, bytes out, every point validated, constant time in the
/// scalars. Copies are cheap, and any number of threads may use one at once.
class PARCURVE_API Curve {
 public:
  /// By name or alias, or by libcrypto's name, in any letter case. Throws std::invalid_argument, suggesting
  /// the nearest name.
  static Curve named(std::string_view name);
  /// The built-in curves.
  static std::vector<std::string> names();
  /// From the text of a std-curves JSON file: its only curve, or the one named. The curve is checked, and a
  /// fault throws std::invalid_argument with the cause.
  static Curve from_json(std::string_view json, std::string_view name = {});
  /// A built-in name, FILE.json or FILE.json:NAME.
  static Curve load(const std::string& name_or_file);

  const std::string& name() const;
  const CurveParameters& parameters() const;
  /// The bytes in a coordinate.
  std::size_t field_size() const;
  /// The bytes in the generator's order.
  std::size_t scalar_size() const;
  /// The bytes in a finite point. Throws std::invalid_argument if the curve lacks the format.
  std::size_t point_size(PointFormat format = PointFormat::compressed) const;
  /// Whether points can be added, and scalars have arithmetic. It is false for x25519 and x448.
  bool has_addition() const;
  /// Whether a point has an x and a y to show. It is false for x25519, x448 and ristretto255, whose points
  /// and scalars are little-endian strings of a fixed length.
  bool has_coordinates() const;
  /// Whether it gives less security than a sound curve of 224 bits, so that new keys need
  /// Options::allow_weak.
  bool is_weak() const;
  /// Throws std::invalid_argument if no curve over its field can have the stated order and cofactor.
  void require_possible_cofactor() const;
  /// The same curve, without the engines, tables and GPU kernels that this object and its copies have built.
  Curve uncached() const;
  /// Uncompressed. It lives as long as this curve or any copy.
  ByteView generator() const;

  /// The same group on a short Weierstrass curve, which is how keys and protocols see it. A Weierstrass or
  /// binary curve, x25519, x448 and ristretto255 give themselves.
  Curve weierstrass() const;

  /// k P for each request. A bad request gets its status and disturbs no other.
  ///
  /// Options can name any part, so a static program that passes them links them all, and is twice the size.
  Results multiply(std::span<const Request> requests) const;
  Results multiply(std::span<const Request> requests, const Options& options) const;
  /// One scalar for all the points.
  Results multiply(ByteView scalar, std::span<const ByteView> points) const;
  Results multiply(ByteView scalar, std::span<const ByteView> points, const Options& options) const;

  /// One k P. This and the calls below throw RequestError where a batch would give a status.
  Bytes multiply(ByteView scalar, ByteView point) const;
  Bytes multiply(ByteView scalar, ByteView point, const Options& options) const;
  /// P + Q.
  Bytes add(ByteView p, ByteView q, PointFormat format = PointFormat::compressed) const;
  /// -P.
  Bytes negate(ByteView point, PointFormat format = PointFormat::compressed) const;
  /// Validates a point, and gives its x and y.
  PointCoordinates decode(ByteView point) const;
  /// Coordinates may be shorter than field_size().
  Bytes encode(const PointCoordinates& point, PointFormat format = PointFormat::compressed) const;

 private:
  friend detail::CurveAccess;
  explicit Curve(std::shared_ptr<const detail::CurveState> state) : state_(std::move(state)) {}

  std::shared_ptr<const detail::CurveState> state_;
};

}  // namespace parcurve
