// parcurve/curve.hpp, and the helpers that come with it.
#include <parcurve/curve.hpp>

#include <array>
#include <fstream>
#include <parcurve/curve/parameters.hpp>
#include <type_traits>

#include "check.hpp"
#include "vectors.hpp"

using namespace parcurve;
using namespace released;

namespace {

template <class... Enumerator>
constexpr bool count_from_zero(Enumerator... values) {
  int next = 0;
  return (... && (static_cast<int>(values) == next++));
}
static_assert(count_from_zero(Status::ok, Status::scalar_too_large, Status::malformed_point,
                              Status::coordinate_out_of_range, Status::not_on_curve, Status::malformed_scalar,
                              Status::no_coordinates, Status::point_at_infinity, Status::not_in_subgroup));
static_assert(count_from_zero(PointFormat::compressed, PointFormat::uncompressed, PointFormat::x));
static_assert(count_from_zero(Backend::automatic, Backend::portable, Backend::avx2, Backend::avx512));
static_assert(std::is_same_v<std::underlying_type_t<Status>, std::uint8_t>);
static_assert(std::is_same_v<ByteView, std::span<const std::uint8_t>>);
static_assert(std::is_same_v<Bytes, SecretVector<std::uint8_t>>);
static_assert(std::is_base_of_v<std::invalid_argument, RequestError>);

// y^2 = x^3 + 2x + 2 over GF(17), from Paar and Pelzl's "Understanding Cryptography": 2 (5, 1) = (6, 3).
const char* const toy = R"({"name": "toy", "field": {"type": "Prime", "p": "0x11", "bits": 5},
  "form": "Weierstrass", "params": {"a": {"raw": "0x2"}, "b": {"raw": "0x2"}},
  "generator": {"x": {"raw": "0x5"}, "y": {"raw": "0x1"}}, "order": "0x13", "cofactor": "0x1"})";

void loading() {
  std::ofstream("toy.json") << toy;
  for (const Curve& curve : {Curve::from_json(toy), Curve::from_json(toy, "toy"), Curve::load("toy.json"),
                             Curve::load("toy.json:toy")}) {
    CHECK(to_hex(curve.multiply(Bytes{2}, curve.generator(), {PointFormat::uncompressed})) == "040603");
  }
  CHECK(Curve::load("prime256v1").name() == "secp256r1");
  const std::vector<std::string> names = Curve::names();
  for (const char* name : {"SM2",
                           "bench1024m",
                           "bench1024w",
                           "bench2048m",
                           "bench2048w",
                           "bench512m",
                           "brainpoolP160r1",
                           "brainpoolP192r1",
                           "brainpoolP224r1",
                           "brainpoolP256r1",
                           "brainpoolP320r1",
                           "brainpoolP384r1",
                           "brainpoolP512r1",
                           "curve25519",
                           "curve448",
                           "dik256",
                           "edwards25519",
                           "secp192r1",
                           "secp224r1",
                           "secp256k1-3dik",
                           "secp256k1",
                           "secp256r1",
                           "secp384r1",
                           "secp521r1",
                           "sect163k1",
                           "sect163r2",
                           "sect233k1",
                           "sect233r1",
                           "sect283k1",
                           "sect283r1",
                           "sect409k1",
                           "sect409r1",
                           "sect571k1",
                           "sect571r1",
                           "x25519",
                           "x448"}) {
    CHECK(std::count(names.begin(), names.end(), name) == 1);
  }
  CHECK_THROWS(std::invalid_argument, Curve::named("P-257"));
  CHECK_THROWS(std::invalid_argument, Curve::from_json("{}"));
}

void parameters() {
  const Curve curve = Curve::named("p-256");
  CHECK(curve.field_size() == 32 && curve.scalar_size() == 32);
  CHECK(to_hex(curve.generator()) == "04" + hex::gx + hex::gy);
  CHECK(curve.weierstrass().name() == curve.name());
  CHECK(Curve::named("curve25519").weierstrass().parameters().form == "weierstrass");

  const CurveParameters& c = curve.parameters();
  CHECK(c.name == "secp256r1" && !c.aliases.empty() && !c.description.empty());
  CHECK(c.oid == "1.2.840.10045.3.1.7" && c.form == "weierstrass" && c.edwards_scale == 1 && !c.rfc7748);
  CHECK(c.modulus.get_str(16) == hex::p && c.a == c.modulus - 3 && c.b.get_str(16) == hex::b);
  CHECK(c.gx.get_str(16) == hex::gx && c.gy.get_str(16) == hex::gy);
  CHECK(c.order.get_str(16) == hex::n && c.cofactor == 1);
  CHECK(!c.is_binary() && c.field_bits() == 256 && c.field_order() == c.modulus);

  const CurveParameters own{"n", {"alias"}, "d", "1.2", "binary", 19, 2, 3, 4, 5, 6, 7, 8, true};
  CHECK(own.description == "d" && own.oid == "1.2" && own.a == 2 && own.b == 3 && own.gx == 4 && own.gy == 5);
  CHECK(own.order == 6 && own.cofactor == 7 && own.edwards_scale == 8 && own.rfc7748);
  CHECK(own.is_binary() && own.field_bits() == 4 && own.field_order() == 16);
  CHECK(CurveParameters{.name = "n", .form = "edwards", .modulus = 29}.edwards_scale == 1);
}

void single_calls() {
  const Curve curve = Curve::named("P-256");
  const ByteView g = curve.generator();
  CHECK(to_hex(curve.multiply(from_hex(hex::key), g)) == "03" + hex::key_x);
  CHECK(to_hex(curve.multiply(Bytes{2}, g, {.format = PointFormat::x})) == hex::two_gx);
  CHECK(curve.multiply(from_hex(hex::n), g) == Bytes{0});
  CHECK(to_hex(curve.add(g, g)) == "03" + hex::two_gx);
  CHECK(to_hex(curve.add(g, g, PointFormat::x)) == hex::two_gx);
  CHECK(to_hex(curve.negate(g)) == "02" + hex::gx);
  CHECK(to_hex(curve.negate(g, PointFormat::x)) == hex::gx);
  const auto [x, y] = curve.decode(from_hex("03" + hex::gx));
  CHECK(to_hex(x) == hex::gx && to_hex(y) == hex::gy && curve.decode(Bytes{0}).x.empty());
  CHECK(to_hex(curve.encode({x, y})) == "03" + hex::gx);
  CHECK(to_hex(curve.encode(PointCoordinates{.x = x, .y = y}, PointFormat::uncompressed)) == to_hex(g));
  CHECK_THROWS(RequestError, curve.multiply(Bytes{2}, Bytes{4, 1}));

  const RequestError error(Status::not_on_curve);
  CHECK(error.status() == Status::not_on_curve && describe(error.status()) == error.what());
  const Curve x25519 = Curve::named("x25519");
  CHECK(to_hex(x25519.multiply(from_hex(hex::alice), x25519.generator())) == hex::alice_public);
}

void batches() {
  const Curve curve = Curve::named("P-256");
  const ByteView g = curve.generator();
  const Bytes two{2};
  const Bytes wide(33, 1);
  const Bytes out_of_range = from_hex("02" + hex::p);
  const Bytes off_curve = from_hex("04" + hex::gx + hex::gx);
  const std::vector<Request> requests{
      {two, g}, {.scalar = wide, .point = g}, {two, two}, {two, out_of_range}, {two, off_curve}};
  const Results results = curve.multiply(requests);
  CHECK(results.size() == 5 && results[0].ok() && to_hex(results[0].point) == "03" + hex::two_gx);
  // The requests are in the order of their statuses.
  for (std::size_t i = 1; i < results.size(); ++i) {
    const auto [status, point] = results[i];
    CHECK(status == static_cast<Status>(i) && point.empty() && !results[i].ok());
  }
  CHECK(Result{Status::ok, g}.ok() && !Result{.status = Status::no_coordinates, .point = {}}.ok());

  Results kept;
  CHECK(kept.size() == 0);
  kept = curve.multiply(two, std::array{g, g});
  CHECK(to_hex(Results(kept)[1].point) == "03" + hex::two_gx);
  CHECK(to_hex(curve.multiply(two, std::array{g}, {PointFormat::x})[0].point) == hex::two_gx);

  // These temporaries live through the call, so a Request must take them.
  kept = curve.multiply(std::array{Request{Bytes{2}, from_hex("03" + hex::gx)}}, {PointFormat::x});
  CHECK(to_hex(kept[0].point) == hex::two_gx);
  kept = curve.multiply(std::vector<Request>{{from_hex(hex::key), Curve::named("P-256").generator()}});
  CHECK(to_hex(kept[0].point) == "03" + hex::key_x);
}

void options() {
  const Options plain{};
  CHECK(plain.format == PointFormat::compressed && plain.threads == 0 &&
        plain.backend == Backend::automatic && !plain.public_scalars);
  const Method& method = plain.method;
  CHECK((method.field + method.coordinates + method.algorithm + method.executor + method.strategy).empty());

  const Options positional{
      PointFormat::x, 1, Backend::portable, true, {"gmp", "affine", "naf", "serial", "split"}};
  const Options designated{.format = PointFormat::x,
                           .threads = 1,
                           .backend = Backend::portable,
                           .public_scalars = false,
                           .method = Method{.field = "fixed",
                                            .coordinates = "Jacobian",
                                            .algorithm = "ladder",
                                            .executor = "lanes",
                                            .strategy = "per-request"}};
  const Curve curve = Curve::named("P-256");
  for (const Options& each : {positional, designated})
    CHECK(to_hex(curve.multiply(from_hex(hex::key), curve.generator(), each)) == hex::key_x);
  CHECK_THROWS(std::invalid_argument, curve.multiply(Bytes{2}, curve.generator(), {.method = {"gmp"}}));

  CHECK(name_of(Backend::automatic) == "automatic" && name_of(Backend::portable) == "portable");
  CHECK(name_of(Backend::avx2) == "avx2" && name_of(Backend::avx512) == "avx512");
  CHECK(resolve(Backend::portable) == Backend::portable && is_available(resolve(Backend::automatic)));
}

/// A call would still compile if a parameter were added or a type changed; these would not.
void member_pointers() {
  using Requests = std::span<const Request>;
  using Points = std::span<const ByteView>;
  CHECK(static_cast<Curve (*)(std::string_view)>(&Curve::named));
  CHECK(static_cast<std::vector<std::string> (*)()>(&Curve::names));
  CHECK(static_cast<Curve (*)(std::string_view, std::string_view)>(&Curve::from_json));
  CHECK(static_cast<Curve (*)(const std::string&)>(&Curve::load));
  CHECK(static_cast<Results (Curve::*)(Requests, const Options&) const>(&Curve::multiply));
  CHECK(static_cast<Results (Curve::*)(ByteView, Points, const Options&) const>(&Curve::multiply));
  CHECK(static_cast<Bytes (Curve::*)(ByteView, ByteView, const Options&) const>(&Curve::multiply));
  // Without a cast, these also need the member to have no overload.
  static_assert(std::is_same_v<decltype(&Curve::name), const std::string& (Curve::*)() const>);
  static_assert(std::is_same_v<decltype(&Curve::parameters), const CurveParameters& (Curve::*)() const>);
  static_assert(std::is_same_v<decltype(&Curve::field_size), std::size_t (Curve::*)() const>);
  static_assert(std::is_same_v<decltype(&Curve::scalar_size), std::size_t (Curve::*)() const>);
  static_assert(std::is_same_v<decltype(&Curve::generator), ByteView (Curve::*)() const>);
  static_assert(std::is_same_v<decltype(&Curve::weierstrass), Curve (Curve::*)() const>);
  static_assert(
      std::is_same_v<decltype(&Curve::add), Bytes (Curve::*)(ByteView, ByteView, PointFormat) const>);
  static_assert(std::is_same_v<decltype(&Curve::negate), Bytes (Curve::*)(ByteView, PointFormat) const>);
  static_assert(std::is_same_v<decltype(&Curve::decode), PointCoordinates (Curve::*)(ByteView) const>);
  static_assert(
      std::is_same_v<decltype(&Curve::encode), Bytes (Curve::*)(const PointCoordinates&, PointFormat) const>);
  static_assert(std::is_same_v<decltype(&Results::operator[]), Result (Results::*)(std::size_t) const>);
  static_assert(std::is_same_v<decltype(&Request::scalar), ByteView Request::*>);
  static_assert(std::is_same_v<decltype(&Request::point), ByteView Request::*>);
  static_assert(std::is_same_v<decltype(&Method::field), std::string Method::*>);
}

void bytes() {
  CHECK(from_hex("aBc") == Bytes{0x0a, 0xbc} && to_hex(as_bytes("az")) == "617a" &&
        as_text(Bytes{97}) == "a");
  CHECK_THROWS(std::invalid_argument, from_hex("g"));
  const Source source = source_of(as_bytes("abc"));
  Bytes copy;
  const Sink sink = sink_into(copy);
  std::array<std::uint8_t, 2> buffer{};
  while (const std::size_t count = source(buffer)) sink({buffer.data(), count});
  CHECK(as_text(copy) == "abc");
}

}  // namespace

int main() { return run({loading, parameters, single_calls, batches, options, member_pointers, bytes}); }
