#include "cli/io/signature_reader.hpp"

#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

using Texts = std::vector<std::string>;

/// Each line as its three fields with a space after each, or as its fault.
Texts read_signatures(const std::string& text, std::size_t piece = SIZE_MAX, std::size_t limit = 100) {
  cli::SignatureReader reader(
      in_pieces(text, piece), cli::SignatureReader::Fields::key_message_signature, [](auto&) {}, 1000);
  Texts lines;
  for (cli::RequestLines batch; reader.read(batch, limit, [] { return false; });) {
    for (const auto& entry : batch.entries) {
      lines.emplace_back(entry.fault);
      for (std::size_t i = 0; entry.fault.empty() && i < 3; ++i)
        lines.back() += to_hex(batch.field(entry, i)) + " ";
    }
  }
  return lines;
}

TEST(SignatureReader, RandomlyDressedFilesReadLikeCleanOnes) {
  Random random;
  for (int round = 0; round < 200; ++round) {
    const std::string ending = random.pick(Texts{"\n", "\r\n", "\r"});
    const std::string separator = random.pick(Texts{" ", "\t", ",", ";", " | "});
    const bool has_header = random.index(2) == 0;
    const std::size_t turn = has_header ? random.index(3) : 0;
    std::string text = random.pick(Texts{"", "\xef\xbb\xbf"});
    const auto add_row = [&](const Texts& fields) {
      for (std::size_t i = 0; i < 3; ++i) {
        std::string field = fields[(i + turn) % 3];
        if (random.index(2) == 0) std::transform(field.begin(), field.end(), field.begin(), ::toupper);
        const std::string quote = random.pick(Texts{"", "\""});
        text += quote + field + quote + (i < 2 ? separator : ending);
      }
    };
    if (has_header) {
      text += random.pick(Texts{"", "Votes, 2026" + ending});
      add_row({"key", random.pick(Texts{"message", "msg"}), "signature"});
    }
    Texts expected;
    for (std::size_t i = random.index(12); i > 0; --i) {
      Texts fields{to_hex(random.bytes(33)), to_hex(random.bytes(random.index(3))), to_hex(random.bytes(64))};
      expected.push_back(fields[0] + " " + fields[1] + " " + fields[2] + " ");
      for (std::string& field : fields)
        field = field.empty() ? random.pick(Texts{"-", "0x"}) : random.pick(Texts{"", "0x"}) + field;
      text += random.pick(Texts{"", "", ending, "# a, b" + ending});
      add_row(fields);
    }
    ASSERT_EQ(read_signatures(text, 1 + random.index(300), 1 + random.index(9)), expected) << text;
  }
}

TEST(SignatureReader, RandomTextReadsTheSameInAnyPieces) {
  Random random;
  for (int round = 0; round < 300; ++round) {
    std::string text;
    for (int i = 0; i < 30; ++i)
      text += random.pick(Texts{"0a", "1", "-", " ", " ", ",", "x", "#", "\"", "\n", "\r"});
    ASSERT_EQ(read_signatures(text, 1 + random.index(5), 1), read_signatures(text)) << text;
  }
}

TEST(SignatureReader, NoLineChangesHowTheNextIsRead) {
  const std::string not_hex = "the key is not hexadecimal";
  EXPECT_EQ(read_signatures("01 02 03\nsignature message key\n01 02 03"),
            (Texts{"01 02 03 ", not_hex, "01 02 03 "}));
  EXPECT_EQ(read_signatures("sig,msg,pubkey\n03,,01\nsig,msg,pubkey\nkey,msg,sig\n03,02,01"),
            (Texts{"01  03 ", not_hex, "01 02 03 "}));
}

TEST(SignatureReader, EachFaultIsNamed) {
  const std::string longest(1000 - 6, 'a');
  const Texts lines =
      read_signatures("01 " + longest + " 02\n01 a" + longest + " 02\n01 02\n- 01 02\n01 hi 02\n01 02 003\n");
  EXPECT_EQ(lines[0].size(), longest.size() + 7);
  EXPECT_EQ(Texts(lines.begin() + 1, lines.end()),
            (Texts{"the line is too long: the limit is 1000 bytes",
                   "expected three fields: a key, a message and a signature; an empty message is -",
                   "the key is not hexadecimal", "the message is not hexadecimal, or - for an empty one",
                   "the signature has an odd number of hex digits"}));
}

}  // namespace
}  // namespace parcurve::test
