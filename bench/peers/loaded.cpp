#include "peers/loaded.hpp"

#include <openssl/ec.h>
#include <openssl/objects.h>

#include "peers/library.hpp"

namespace parcurve::peers {
namespace {

using bench::check;

Multiply aws_lc(const Library& library, const Curve& curve) {
  if (curve.name() == "x25519") {
    return [x25519 = library.function("X25519")](const Request& r) {
      Bytes product(32);
      check(x25519(product.data(), r.scalar.data(), r.point.data()) == 1);
      return product;
    };
  }
  // It numbers curves as OpenSSL does.
  void* const group =
      library.function<void*>("EC_GROUP_new_by_curve_name")(OBJ_txt2nid(curve.parameters().oid.c_str()));
  if (group == nullptr) return {};
  return
      [group, p = library.function<void*>("EC_POINT_new")(group), k = library.function<void*>("BN_new")(),
       context = library.function<void*>("BN_CTX_new")(), read_scalar = library.function<void*>("BN_bin2bn"),
       read = library.function("EC_POINT_oct2point"), multiply = library.function("EC_POINT_mul"),
       write = library.function<std::size_t>("EC_POINT_point2oct")](const Request& r) {
        Bytes product(r.point.size() / 2 + 1);
        read_scalar(r.scalar.data(), r.scalar.size(), k);
        check(read(group, p, r.point.data(), r.point.size(), context) == 1 &&
              multiply(group, p, nullptr, p, k, context) == 1 &&
              write(group, p, POINT_CONVERSION_COMPRESSED, product.data(), product.size(), context) != 0);
        return product;
      };
}

Multiply libsecp256k1(const Library& library) {
  return [context = secp256k1_context_of(library), read = library.function("secp256k1_ec_pubkey_parse"),
          multiply = library.function("secp256k1_ecdh")](const Request& r) {
    std::array<std::uint8_t, 64> point{};
    Bytes product(33);
    check(read(context, point.data(), r.point.data(), r.point.size()) == 1 &&
          multiply(context, product.data(), point.data(), r.scalar.data(), compress_secp256k1, nullptr) == 1);
    return product;
  };
}

Multiply dalek(const Library& library) {
  return [multiply = library.function("dalek_ristretto_multiply")](const Request& r) {
    Bytes product(32);
    check(multiply(product.data(), r.scalar.data(), r.point.data()) == 1);
    return product;
  };
}

Multiply botan(const Library& library, const Curve& curve) {
  const std::string name = botan_name(curve);
  if (name.empty()) return {};
  void* group = nullptr;
  void* random = nullptr;
  void* number = nullptr;
  check(library.function("botan_ec_group_from_name")(&group, name.c_str()) == 0 &&
        library.function("botan_rng_init")(&random, "system") == 0 &&
        library.function("botan_mp_init")(&number) == 0);
  return [=, read_number = library.function("botan_mp_from_bin"),
          read_scalar = library.function("botan_ec_scalar_from_mp"),
          read = library.function("botan_ec_point_from_bytes"),
          multiply = library.function("botan_ec_point_mul"),
          write = library.function("botan_ec_point_view_compressed"),
          free_scalar = library.function("botan_ec_scalar_destroy"),
          free_point = library.function("botan_ec_point_destroy")](const Request& r) {
    const auto keep = [](void* out, const std::uint8_t* bytes, std::size_t size) {
      static_cast<Bytes*>(out)->assign(bytes, bytes + size);
      return 0;
    };
    void* k = nullptr;
    void* p = nullptr;
    void* q = nullptr;
    Bytes product;
    check(read_number(number, r.scalar.data(), r.scalar.size()) == 0 && read_scalar(&k, group, number) == 0 &&
          read(&p, group, r.point.data(), r.point.size()) == 0 && multiply(&q, p, k, random) == 0 &&
          write(q, &product, +keep) == 0);
    free_scalar(k);
    free_point(p);
    free_point(q);
    return product;
  };
}

}  // namespace

int compress_secp256k1(unsigned char* out, const unsigned char* x, const unsigned char* y, void* /*data*/) {
  out[0] = 2 + (y[31] & 1);
  std::copy_n(x, 32, out + 1);
  return 1;
}

Exchange aws_lc_exchange(const std::filesystem::path& folder, const Curve& curve) {
  const Library library(folder / "aws-lc.so");
  if (curve.name() == "x25519") {
    return
        [make = library.function<void>("X25519_keypair"), agree = library.function("X25519")](ByteView peer) {
          std::array<std::uint8_t, 32> key{};
          std::array answers{Bytes(32), Bytes(32)};
          make(answers[0].data(), key.data());
          check(peer.empty() || agree(answers[1].data(), key.data(), peer.data()) == 1);
          return answers;
        };
  }
  void* const key = library.function<void*>("EC_KEY_new_by_curve_name")(NID_X9_62_prime256v1);
  void* const group = library.function<void*>("EC_KEY_get0_group")(key);
  return [=, other = library.function<void*>("EC_POINT_new")(group),
          make = library.function("EC_KEY_generate_key"),
          point_of = library.function<void*>("EC_KEY_get0_public_key"),
          write = library.function<std::size_t>("EC_POINT_point2oct"),
          read = library.function("EC_POINT_oct2point"),
          agree = library.function("ECDH_compute_key")](ByteView peer) {
    std::array answers{Bytes(65), Bytes(32)};
    check(make(key) == 1 && write(group, point_of(key), POINT_CONVERSION_UNCOMPRESSED, answers[0].data(),
                                  answers[0].size(), nullptr) != 0);
    check(peer.empty() || (read(group, other, peer.data(), peer.size(), nullptr) == 1 &&
                           agree(answers[1].data(), answers[1].size(), other, key, nullptr) == 32));
    return answers;
  };
}

std::string loaded_versions(const std::filesystem::path& folder) {
  const Library botan(folder / "botan.so");
  std::string versions = Library(folder / "aws-lc.so").function<const char*>("OpenSSL_version")(0);
  versions += ", Botan " + std::to_string(botan.function("botan_version_major")()) + '.' +
              std::to_string(botan.function("botan_version_minor")());
  // These have no call for their versions.
  return versions + ", libsecp256k1 0.8, ed25519-dalek 3.0";
}

std::vector<Loaded> loaded_for(const std::filesystem::path& folder, const Curve& curve) {
  std::vector<Loaded> all{{"aws-lc", aws_lc(Library(folder / "aws-lc.so"), curve)},
                          {"botan", botan(Library(folder / "botan.so"), curve)}};
  if (curve.name() == "secp256k1")
    all.push_back({"libsecp256k1-0.8", libsecp256k1(Library(folder / "libsecp256k1.so"))});
  for (const char* name : {"dalek", "dalek-ifma"}) {
    const auto file = folder / (std::string(name) + ".so");
    if (curve.name() == "ristretto255" && std::filesystem::exists(file))
      all.push_back({name, dalek(Library(file))});
  }
  std::erase_if(all, [](const Loaded& peer) { return !peer.multiply; });
  return all;
}

}  // namespace parcurve::peers
