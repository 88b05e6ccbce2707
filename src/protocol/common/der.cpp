#include "protocol/common/der.hpp"

#include <openssl/err.h>
#include <openssl/objects.h>

#include "protocol/common/libcrypto.hpp"

namespace parcurve::detail::der {
namespace {

void require(bool holds) {
  if (holds) return;
  ERR_clear_error();
  throw std::invalid_argument("the file is damaged, or is not a key in PEM or DER");
}

Item take(ByteView& text) {
  const std::uint8_t* content = text.data();
  long size = 0;
  int tag = 0;
  int tag_class = 0;
  require(!text.empty());
  // The flags 0x80 and 1 mean an error and an indefinite length.
  require((ASN1_get_object(&content, &size, &tag, &tag_class, static_cast<long>(text.size())) & 0x81) == 0 &&
          tag < 0x100);
  const Item item{tag_class == V_ASN1_UNIVERSAL ? tag : context(tag),
                  {content, static_cast<std::size_t>(size)}};
  text = text.subspan(static_cast<std::size_t>(content + size - text.data()));
  return item;
}

}  // namespace

Item Item::whole(ByteView text) {
  const Item item = take(text);
  require(text.empty());
  return item;
}

Item Item::first(ByteView text) { return take(text); }

std::vector<Item> Item::children() const {
  require(tag == V_ASN1_SEQUENCE || tag >= context(0));
  std::vector<Item> items;
  for (ByteView rest = content; !rest.empty();) items.push_back(take(rest));
  return items;
}

Item Item::operator[](std::size_t index) const {
  const std::vector<Item> items = children();
  require(index < items.size());
  return items[index];
}

ByteView Item::octets() const {
  require(tag == V_ASN1_OCTET_STRING);
  return content;
}

ByteView Item::bits() const {
  require(tag == V_ASN1_BIT_STRING && !content.empty() && content[0] == 0);
  return content.subspan(1);
}

mpz_class Item::integer() const {
  require(tag == V_ASN1_INTEGER && !content.empty() && content[0] < 0x80);
  return integer_of_bytes(content);
}

std::string Item::oid() const {
  require(content.size() <= 128);
  const Bytes encoded = tagged(tag, content);
  const std::uint8_t* next = encoded.data();
  const Owned<ASN1_OBJECT> object(d2i_ASN1_OBJECT(nullptr, &next, static_cast<long>(encoded.size())),
                                  ASN1_OBJECT_free);
  std::array<char, 128> dotted{};
  require(object && OBJ_obj2txt(dotted.data(), dotted.size(), object.get(), 1) > 0);
  return dotted.data();
}

Bytes tagged(int tag, ByteView content) {
  const int constructed = tag == V_ASN1_SEQUENCE || tag >= context(0) ? 1 : 0;
  const int size = static_cast<int>(content.size());
  Bytes encoded(static_cast<std::size_t>(ASN1_object_size(constructed, size, tag % context(0))));
  std::uint8_t* next = encoded.data();
  ASN1_put_object(&next, constructed, size, tag % context(0),
                  tag >= context(0) ? V_ASN1_CONTEXT_SPECIFIC : V_ASN1_UNIVERSAL);
  std::copy(content.begin(), content.end(), next);
  return encoded;
}

Bytes sequence(std::initializer_list<ByteView> items) { return tagged(V_ASN1_SEQUENCE, concatenated(items)); }
Bytes octets(ByteView bytes) { return tagged(V_ASN1_OCTET_STRING, bytes); }
Bytes bits(ByteView bytes) { return tagged(V_ASN1_BIT_STRING, concatenated({Bytes{0}, bytes})); }
Bytes integer(const mpz_class& n) { return tagged(V_ASN1_INTEGER, bytes_of(n, bit_length(n) / 8 + 1)); }

Bytes oid(const std::string& dotted) {
  const Owned<ASN1_OBJECT> object(OBJ_txt2obj(dotted.c_str(), 1), ASN1_OBJECT_free);
  check_libcrypto(object != nullptr);
  return tagged(V_ASN1_OBJECT, {OBJ_get0_data(object.get()), OBJ_length(object.get())});
}

}  // namespace parcurve::detail::der
