// What Eve can do to an encrypted file with the public key alone.
#include "parcurve/protocol/encrypted_layout.hpp"
#include "parcurve/protocol/encryption.hpp"
#include "web/calls.hpp"
#include "web/key_fields.hpp"

namespace parcurve::web {
namespace {

enum Change : std::size_t { flip, swap, drop, forge };
constexpr std::array<std::string_view, 4> change_names{"flip", "swap", "drop", "forge"};

/// A ciphertext as the pieces that each stand for one ElGamal block of the message: pairs of points or, under
/// HPKE, as many bytes. The last block, which has the padding, is not among them.
struct Pieces {
  Pieces(const PublicKey& key, Scheme scheme, std::size_t file_size) {
    const ElGamalLayout layout(key.curve());
    const bool hpke = scheme == Scheme::hpke;
    start = hpke ? hpke_chunks_start(key) : ElGamalLayout::pairs_start;
    size = hpke ? layout.block_size() : layout.pair_size();
    const std::size_t others = start + (hpke ? hpke_tag_size : size + 1);
    if (size == 0 || file_size < others) throw std::invalid_argument("this is not a whole encrypted file");
    count = (file_size - others) / size;
  }

  auto at(Bytes& file, std::size_t piece) const { return file.begin() + start + piece * size; }

  std::size_t start;
  std::size_t size;
  std::size_t count;
};

/// One block of Eve's words, encrypted. Under ElGamal, a block of padding follows it.
Bytes forgery(const PublicKey& key, Scheme scheme) {
  constexpr std::string_view words = "FORGED BY EVE. ";
  Bytes block(ElGamalLayout(key.curve()).block_size());
  for (std::size_t i = 0; i < block.size(); ++i) block[i] = words[i % words.size()];
  return encrypt(key, block, scheme);
}

/// Bob checks the padding in the last block, so Eve adds blocks of her own after it: padding, and before that
/// her words if she needs two.
void lengthen(Bytes& file, Pieces& pieces, const PublicKey& key, std::size_t added) {
  Bytes own = forgery(key, Scheme::elgamal);
  file.insert(pieces.at(file, pieces.count + 1), pieces.at(own, 2 - added), pieces.at(own, 2));
  pieces.count += added;
}

}  // namespace

Message tamper(const Message& request) {
  const std::size_t change = request.choice("change", change_names);
  const auto key = key_in<PublicKey>(request);
  const Scheme scheme = scheme_in(request);
  Bytes file = request.bytes;
  Pieces pieces(key, scheme, file.size());
  const std::size_t needed = change == swap ? 2 : 1;
  std::size_t added = 0;
  if (pieces.count < needed && scheme == Scheme::elgamal) {
    added = needed - pieces.count;
    lengthen(file, pieces, key, added);
  } else if (pieces.count < needed) {
    // Even an empty message has a tag, so that and the sealed bytes are cut in two.
    pieces.size = (file.size() - pieces.start) / 2;
    pieces.count = 2;
  }

  // The middle of a picture or a sound is its content, where the start is a header.
  const std::size_t middle = pieces.count / 2;
  const std::size_t stretch = std::max<std::size_t>(pieces.count / 4, 1);
  if (change == flip) {
    // In an ElGamal pair this is the sign of the second point, so the point stays on the curve.
    pieces.at(file, middle)[pieces.size / 2] ^= 1;
  } else if (change == swap) {
    std::rotate(pieces.at(file, middle - stretch), pieces.at(file, middle),
                pieces.at(file, middle + stretch));
  } else if (change == drop) {
    file.erase(pieces.at(file, middle), pieces.at(file, middle + stretch));
  } else {
    Bytes forged = forgery(key, scheme);
    std::copy_n(pieces.at(forged, 0), pieces.size, pieces.at(file, middle));
  }
  return {{{"added_blocks", added}}, std::move(file)};
}

}  // namespace parcurve::web
