#include "protocol/common/pem.hpp"

#include <openssl/err.h>
#include <openssl/pem.h>

#include "protocol/common/libcrypto.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

using detail::Owned;

std::string written_by_openssl(const char* label, const char* headers, ByteView content) {
  const Owned<BIO> out(BIO_new(BIO_s_mem()), BIO_free_all);
  PEM_write_bio(out.get(), label, headers, content.data(), static_cast<long>(content.size()));
  char* text = nullptr;
  const long size = BIO_get_mem_data(out.get(), &text);
  return {text, text + size};
}

std::vector<detail::PemBlock> read_by_openssl(const std::string& text) {
  const Owned<BIO> in(BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free_all);
  std::vector<detail::PemBlock> blocks;
  char* label = nullptr;
  char* headers = nullptr;
  std::uint8_t* content = nullptr;
  for (long size = 0; PEM_read_bio_ex(in.get(), &label, &headers, &content, &size, 0) == 1;) {
    blocks.push_back({label, std::strstr(headers, "ENCRYPTED") != nullptr, Bytes(content, content + size)});
    for (void* part : std::initializer_list<void*>{label, headers, content}) OPENSSL_free(part);
  }
  ERR_clear_error();
  return blocks;
}

TEST(Pem, WritesWhatOpenSslWrites) {
  Random random;
  for (std::size_t size = 1; size < 200; ++size) {
    const Bytes content = random.bytes(size);
    ASSERT_EQ(as_text(detail::write_pem("A KEY", content)), written_by_openssl("A KEY", "", content));
  }
}

TEST(Pem, ReadsEveryBlockThatOpenSslReadsRightly) {
  const std::array<std::string, 14> edits{"\n", "\r\n", "\r", " ",    "\t",           "=",
                                          "-",  ":",    "A",  "\n\n", "\xef\xbb\xbf", std::string(1, '\0'),
                                          "",   "\x1a"};
  Random random;
  std::size_t compared = 0;
  for (int round = 0; round < 20000; ++round) {
    const std::array contents{random.bytes(1 + random.index(120)), random.bytes(1 + random.index(120))};
    std::string text =
        "A title\n" + written_by_openssl("ONE", "", contents[0]) +
        written_by_openssl("TWO", round % 2 == 0 ? "Proc-Type: 4,ENCRYPTED\n" : "", contents[1]);
    if (round % 9 != 0) text.replace(random.index(text.size()), random.index(2), random.pick(edits));
    const auto ours = detail::read_pem(as_bytes(text));
    for (const detail::PemBlock& theirs : read_by_openssl(text)) {
      // OpenSSL reads some damaged blocks as other bytes, which make no key.
      if (theirs.content != contents[theirs.label == "TWO" ? 1 : 0]) continue;
      if (theirs.label == "TWO" && round % 2 == 0 && !theirs.encrypted) continue;
      ++compared;
      ASSERT_TRUE(std::any_of(ours.begin(), ours.end(), [&](const detail::PemBlock& block) {
        return block.label == theirs.label && block.encrypted == theirs.encrypted &&
               block.content == theirs.content;
      })) << text;
    }
  }
  EXPECT_GT(compared, 20000);
}

}  // namespace
}  // namespace parcurve::test
