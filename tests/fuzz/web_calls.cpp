// The page's calls on a ciphertext: any body is answered or refused, and a reply is a line of JSON.
#include <cstdlib>

#include "parcurve/protocol/encryption.hpp"
#include "web/calls.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace parcurve;
  static const PrivateKey key(Curve::named("brainpoolP160r1"), Bytes{7});
  static const Bytes file = encrypt(key.public_key(), Bytes(60), Scheme::elgamal);
  const auto ask = [](web::Call call, const auto& make_request) {
    try {
      const std::string body = call(make_request()).body();
      if (!web::Json::accept(body.substr(0, body.find('\n')))) std::abort();
    } catch (const std::invalid_argument&) {
    }
  };
  ask(web::tamper, [&] { return web::Message::parse(as_text({data, size})); });
  if (size < 2) return 0;

  // The start of a real file, and then the input.
  Bytes bytes(file.begin(), file.begin() + std::min<std::size_t>(data[1], file.size()));
  bytes.insert(bytes.end(), data + 2, data + size);
  static const std::string public_pem = key.public_key().to_pem();
  static const std::string private_pem(as_text(key.to_pem()));
  const bool shows = data[0] % 16 == 0;
  ask(shows ? web::show_pairs : web::tamper, [&] {
    return web::Message{{{"key", shows ? private_pem : public_pem},
                         {"scheme", data[0] % 2 == 0 ? "hpke" : "elgamal"},
                         {"change", std::array{"flip", "swap", "drop", "forge"}[data[0] / 2 % 4]}},
                        bytes};
  });
  return 0;
}
