#include "cli/io/request_reader.hpp"

#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

using Lines = std::vector<std::string>;

/// Each request as "scalar point", and each fault as "line: cause". G is 99.
Lines read_all(const std::string& text, std::size_t piece = SIZE_MAX, std::size_t limit = 100) {
  const Bytes generator{0x99};
  cli::RequestReader reader(in_pieces(text, piece), generator, cli::ScalarField::hex);
  Lines lines;
  for (cli::RequestLines batch; reader.read(batch, limit, [] { return false; });) {
    for (const auto& entry : batch.entries) {
      lines.push_back(entry.fault.empty()
                          ? to_hex(batch.request(entry).scalar) + " " + to_hex(batch.request(entry).point)
                          : std::to_string(entry.line) + ": " + std::string(entry.fault));
    }
  }
  return lines;
}

TEST(RequestReader, RandomlyDressedFilesReadLikeCleanOnes) {
  using Picks = std::vector<std::string>;
  Random random;
  for (int round = 0; round < 300; ++round) {
    const std::string ending = random.pick(Picks{"\n", "\r\n", "\r"});
    const std::string separator = random.pick(Picks{" ", "\t", ",", ";", " , ", "  "});
    const auto dressed = [&](std::string field) {
      if (random.index(2) == 0) std::transform(field.begin(), field.end(), field.begin(), ::toupper);
      const std::string quote = random.pick(Picks{"", "\""});
      return quote + field + quote;
    };
    std::string text = random.pick(Picks{"", "\xef\xbb\xbf"});
    if (random.index(2) == 0) {
      text += random.pick(Picks{"", "Keys, 2026 edition" + ending + ending}) + dressed("scalar") + separator +
              dressed("point") + ending;
    }
    Lines expected;
    for (std::size_t i = random.index(20); i > 0; --i) {
      const std::string scalar = to_hex(random.bytes(1 + random.index(40)));
      const std::string point = to_hex(random.bytes(1 + random.index(70)));
      text += random.pick(Picks{"", "", ending, "  " + ending, "# a, b" + ending});
      text += dressed(random.pick(Picks{"", "0x"}) + scalar.substr(scalar[0] == '0' ? 1 : 0)) + separator +
              dressed(point);
      text +=
          random.pick(Picks{"", separator, " # note"}) + (i > 1 ? ending : random.pick(Picks{"", ending}));
      expected.push_back(scalar + " " + point);
    }
    ASSERT_EQ(read_all(text, 1 + random.index(300), 1 + random.index(9)), expected) << text;
  }
}

TEST(RequestReader, RandomTextReadsTheSameInAnyPieces) {
  Random random;
  for (int round = 0; round < 300; ++round) {
    std::string text;
    for (int i = 0; i < 60; ++i) text += random.pick(std::string_view("01afG x,;\"#\r\n\n\xc2\xa0"));
    ASSERT_EQ(read_all(text, 1 + random.index(5), 2), read_all(text)) << text;
  }
}

TEST(RequestReader, AHeaderPlacesTheColumns) {
  EXPECT_EQ(read_all("point,scalar\nG,abc\n"), Lines{"0abc 99"});
  EXPECT_EQ(read_all("name;Point;note;Scalar\n\"Doe; J\";G;;05\n"), Lines{"05 99"});
  EXPECT_EQ(read_all("scalar,point\n1,G\nscalar,point\n2,G\n"), (Lines{"01 99", "02 99"}));
}

TEST(RequestReader, FaultsNameTheirLineAndSpareTheRest) {
  EXPECT_EQ(
      read_all("xyz G\n\n1 abc\r\n1\n1 zz\n" + std::string(300000, '1') + " G\n2 G"),
      (Lines{"1: the scalar is not hexadecimal", "3: the point has an odd number of hex digits",
             "4: expected two fields: a scalar and a point", "5: the point is neither hexadecimal nor G",
             "6: the line is too long: the limit is 65536 bytes", "02 99"}));
}

TEST(RequestReader, ABatchIsFullByItsRequestsOrItsBytes) {
  std::string text;
  for (int i = 0; i < 300; ++i) text += std::string(60'000, '0') + " G\n";
  const Bytes generator{0x99};
  cli::RequestReader reader(in_pieces(text, SIZE_MAX), generator);
  cli::RequestLines batch;
  for (const auto& [limit, size, full] : {std::tuple{5, 5, true}, {1000, 280, true}, {1000, 15, false}}) {
    reader.read(batch, limit, [] { return false; });
    EXPECT_EQ(batch.entries.size(), size);
    EXPECT_EQ(batch.is_full(limit), full);
  }
}

TEST(Decimal, AgreesWithGmp) {
  Random random;
  for (std::size_t size = 1; size <= support::max_decimal_digits; size += 1 + size / 20) {
    std::string digits(size, '9');
    for (int round = 0; round < 3; ++round) {
      Bytes bytes;
      ASSERT_NE(support::append_decimal(digits, bytes), 0);
      ASSERT_EQ(integer_of(bytes), mpz_class(digits, 10));
      for (char& digit : digits) digit = random.pick(std::string_view("0123456789"));
    }
    Bytes bytes;
    digits[random.index(size)] = random.pick(std::string_view("aF/:x "));
    ASSERT_EQ(support::append_decimal(digits, bytes), 0);
  }
}

TEST(RequestReader, NamesUtf16) { EXPECT_ERROR(read_all(std::string("\xff\xfe\x31\x00", 4)), "UTF-16"); }

TEST(Hex, AgreesWithTheCLibraryOnEveryCharacterInEveryPlace) {
  for (const std::size_t size : {1, 2, 15, 16, 17, 35}) {
    for (std::size_t place = 0; place < size; ++place) {
      for (int c = 0; c < 256; ++c) {
        std::string text = std::string("0123456789aBcDeFfEdCbA9876543210fed").substr(0, size);
        text[place] = static_cast<char>(c);
        const bool is_hex = std::isxdigit(c) != 0;
        ASSERT_EQ(detail::leading_hex_digits(text), is_hex ? size : place) << c;
        Bytes bytes((size + 1) / 2);
        ASSERT_EQ(detail::read_hex(text, bytes.data()), is_hex) << c;
        if (!is_hex) continue;
        ASSERT_EQ(integer_of(bytes), mpz_class(text, 16)) << text;
      }
    }
  }
}

}  // namespace
}  // namespace parcurve::test
