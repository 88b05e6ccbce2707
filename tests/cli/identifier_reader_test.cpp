#include "cli/io/identifier_reader.hpp"

#include "support/fixtures.hpp"
#include "support/text.hpp"

namespace parcurve::test {
namespace {

using Names = std::vector<std::string>;

struct Reading {
  Names identifiers;
  std::string warnings;
  /// The header and the rows, as `match` would write them.
  std::string copy;
};

Reading read_table(const std::string& text, const cli::TableOptions& options, std::size_t piece = SIZE_MAX) {
  Reading reading;
  cli::IdentifierReader reader(in_pieces(text, piece), options,
                               [&](const std::string& warning) { reading.warnings += warning + '\n'; });
  reading.copy = reader.encoded(reader.row());
  while (const auto name = reader.next()) {
    reading.identifiers.emplace_back(*name);
    reading.copy += reader.encoded(reader.row());
  }
  return reading;
}

Names ids(const std::string& text) { return read_table(text, {.columns = {"id"}}).identifiers; }

#define EXPECT_WARNING(reading, words) EXPECT_PRED_FORMAT2(::testing::IsSubstring, words, (reading).warnings)

TEST(IdentifierReader, RandomTablesComeBack) {
  Random random;
  for (int round = 0; round < 200; ++round) {
    const std::string separator = random.pick(Names{",", ";", "\t", "|"});
    const std::string ending = random.pick(Names{"\n", "\r\n", "\r"});
    std::string text =
        random.pick(Names{"", "\xef\xbb\xbf"}) +
        random.pick(Names{"", "Our list, 2026" + ending + ending, "\"An open quote" + ending}) +
        random.pick(Names{"n", "", "\"two" + ending + "lines\""}) + separator +
        random.pick(Names{"id", "ID ", "\"id\""}) + ending;
    Names expected(random.index(6));
    for (std::string& name : expected) {
      for (int i = 0; i < 4; ++i) name += random.pick(Names{"a", "é", " ", ",", ";", "\"", "\n"});
      std::string field = name;
      if (name.find_first_of("\"\n" + separator) != std::string::npos) {
        field.resize(2 * name.size() + 2);
        field.resize(csv_write(field.data(), field.size(), name.data(), name.size()));
      }
      text += random.pick(Names{"1", "27\" screen", "\"Bob\" Smith"}) + separator + field + ending +
              random.pick(Names{"", ending, separator + ending});
    }
    ASSERT_EQ(read_table(text, {.columns = {"id"}}, 1 + random.index(20)).identifiers, expected) << text;
  }
}

TEST(IdentifierReader, SeveralColumnsComeInTheOrderAskedFor) {
  const cli::TableOptions options{.columns = {"last", "first"}, .nulls = {"NULL"}};
  const Reading reading = read_table("last year\nfirst\nFirst;n;last\na;1;b\nNULL;2;c\n;3;d\n", options);
  EXPECT_EQ(reading.identifiers, (Names{"b", "a", "d", ""}));
  EXPECT_WARNING(reading, "1 identifier, the first on line 6, had an empty column");
  EXPECT_ERROR(read_table("last,name\n", options), "no column 'first'");
  EXPECT_ERROR(read_table("last,first,first\n", options), "more than one column 'first'");
  EXPECT_ERROR(read_table("last,first\na\n", options), "too few fields");
}

TEST(IdentifierReader, SpacesAfterSeparatorsAreLayoutIfTheHeaderHasThem) {
  EXPECT_EQ(ids("n, id\n1, a\n2, \"b, c\"\n"), (Names{"a", "b, c"}));
  EXPECT_EQ(ids("n,id\n1, a\n"), Names{" a"});
}

TEST(IdentifierReader, TheHeaderShowsTheSeparator) {
  EXPECT_EQ(ids("\tid\n0\ta\n"), Names{"a"});
  EXPECT_EQ(ids("id\t\na\t1\n"), Names{"a"});
  EXPECT_EQ(ids("\"a\";\"b,id,c\";\"id\"\n1;2;3\n"), Names{"3"});
  EXPECT_EQ(ids("id\na;b\n"), Names{"a;b"});
  EXPECT_EQ(read_table("a,b;id\n1,5;x\n", {.columns = {"a,b"}}).identifiers, Names{"1,5"});
}

TEST(IdentifierReader, AStatedSeparatorIsObeyed) {
  EXPECT_EQ(ids("sep=;\nid\nDoe, J\n"), Names{"Doe, J"});
  EXPECT_EQ(ids("\"sep=^\"\nn^id\n1^a\n"), Names{"a"});
  EXPECT_EQ(read_table("sep=;\nn;id\n1;a\n", {.columns = {"id"}}).copy, "n;id\n1;a\n");
  EXPECT_WARNING(read_table("sep=,\nn;id\n1;a\n", {.columns = {"id"}}), "line 1: the header does not have");
  EXPECT_EQ(read_table("sep=;\nn:id\n1:a\n", {.columns = {"id"}, .separator = ":"}).identifiers, Names{"a"});
  EXPECT_EQ(read_table("id\na,b\n", {.columns = {"id"}, .separator = "tab"}).identifiers, Names{"a,b"});
}

TEST(IdentifierReader, ADoubtfulHeaderIsReported) {
  const std::string report = "Report,Signups\nId,Contains:example\nDate,Id\n1,a\n";
  EXPECT_WARNING(read_table(report, {.columns = {"id"}}),
                 "line 2 is taken as the header, but line 3 names the column 'id' too; --header-line");
  const Reading settled = read_table(report, {.columns = {"id"}, .header_line = 3});
  EXPECT_EQ(settled.copy + settled.warnings, "Date,Id\n1,a\n");
  EXPECT_WARNING(read_table("Id,x\nn;id\n", {.columns = {"id"}}), "but line 2");
  EXPECT_WARNING(read_table("kind,value\nid,5\n", {.columns = {"id"}}), "line 2 is taken as the header");
  EXPECT_EQ(read_table("\"a\nb\",id\n1,c\n", {.columns = {"id"}}).warnings, "");
  const std::string far = std::string(40, '\n') + "id\na\n";
  EXPECT_ERROR(ids(far), "--header-line");
  EXPECT_EQ(read_table(far, {.columns = {"id"}, .header_line = 41}).identifiers, Names{"a"});
  EXPECT_WARNING(read_table("id\n" + far, {.columns = {"id"}}), "line 42: the header comes again");
}

TEST(IdentifierReader, RowsLostInAQuoteAreReported) {
  EXPECT_WARNING(read_table("n,id\n\"27 screen,a\n\"tv\",b\n", {.columns = {"id"}}),
                 "line 2: a quote opens a field");
}

TEST(IdentifierReader, DoubtfulIdentifiersAreCounted) {
  const std::string nulls = "a\nNULL\n\\N\nNULL\n";
  EXPECT_WARNING(read_table(nulls, {}), "3 identifiers, the first on line 2, may stand for a missing value");
  const Reading clean = read_table(nulls, {.nulls = {"NULL", "\\N"}});
  EXPECT_EQ(clean.copy + clean.warnings, "a\n");
  EXPECT_WARNING(read_table("n,id\n1,a\n", {}), "--column");
  EXPECT_WARNING(read_table("a\nZo\xeb\n", {}), "line 2: the identifier is not UTF-8");
  EXPECT_EQ(read_table("n,id\nZo\xeb,a\n", {.columns = {"id"}}).warnings, "");
  EXPECT_WARNING(read_table("4.47911E+11\n", {}), "lost digits");
  const Reading joined = read_table(
      "a\n\xef\xbb\xbf"
      "b\n",
      {});
  EXPECT_EQ(joined.copy, "a\nb\n");
  EXPECT_WARNING(joined, "line 2: a byte-order mark");
}

TEST(IdentifierReader, AnEncodingIsReadInAnyPiecesAndWrittenBack) {
  const std::string little(
      "\xff\xfe"
      "a\0\x3d\xd8\x00\xde\n\0",
      10);
  const std::string big("\xfe\xff\0a\xd8\x3d\xde\x00\0\n", 10);
  for (const std::string& text : {little, big, little.substr(2)}) {
    for (const std::size_t piece : {1, 3, 100}) {
      const Reading reading = read_table(text, {.encoding = "UTF-16"}, piece);
      EXPECT_EQ(reading.identifiers, Names{"a\xf0\x9f\x98\x80"});
      EXPECT_EQ(reading.copy, text);
    }
  }
  EXPECT_ERROR(read_table(little, {}), "--encoding utf-16");
  EXPECT_ERROR(read_table(big, {.encoding = "utf-16le"}), "give --encoding utf-16");
  EXPECT_ERROR(read_table("\xef\xbb\xbf"
                          "a\n",
                          {.encoding = "latin1"}),
               "input is UTF-8");
  EXPECT_ERROR(read_table(little + 'x', {.encoding = "utf-16"}), "line 2: the text is not utf-16");
  EXPECT_ERROR(read_table("a\nb\n\xeb\n", {.encoding = "utf-8"}), "line 3: the text is not utf-8");
  EXPECT_ERROR(read_table("", {.encoding = "klingon"}), "unknown encoding");
  EXPECT_ERROR(read_table("", {.encoding = "ascii//IGNORE"}), "name alone");
}

TEST(IdentifierReader, ARowMayReachItsLimit) {
  const std::size_t limit = cli::max_row_bytes;
  EXPECT_EQ(ids("id,n\na," + std::string(limit - 2, 'x') + "\nb\n"), (Names{"a", "b"}));
  EXPECT_ERROR(ids("id,n\na," + std::string(limit - 1, 'x')), "line 2: the line is longer than the limit");
  EXPECT_ERROR(ids("id,n\na,\"" + std::string(limit, '\n')), "line 2: the row is longer than the limit");
}

TEST(IdentifierReader, FaultsAreNamed) {
  EXPECT_ERROR(ids("Title\nname;e-mail\na;b,c,d\n"), "columns found are: name, e-mail");
  EXPECT_ERROR(ids("id,id\n"), "more than one column");
  EXPECT_ERROR(ids("n,id\n1,a\n2,b,c\n"), "line 3: the row has more fields");
  EXPECT_ERROR(ids("n,id\n1\n"), "too few");
  EXPECT_ERROR(ids("n,id\n1,\"a\n2,b\n"), "line 2: the input ends inside quotes");
  EXPECT_ERROR(ids("n,id\n1, \"a\"\n"), "line 2: a quote is out of place in the identifier");
  EXPECT_ERROR(read_table("id\n", {.columns = {"id"}, .separator = "ab"}), "--separator");
  EXPECT_ERROR(read_table("id\n", {.header_line = 1}), "need --column");
}

TEST(Text, Utf8AgreesWithIconv) {
  Random random;
  for (int round = 0; round < 3000; ++round) {
    std::string text = "x";
    for (std::size_t i = 1 + random.index(4); i > 0; --i)
      text += random.pick(std::string_view("a\x80\x8f\x90\x9f\xa0\xbf\xc0\xc2\xe0\xe1\xed\xf0\xf1\xf4\xf5"));
    // UTF-16 has room for just the characters that there are.
    iconv_t converter = iconv_open("UTF-16", "UTF-8");
    std::string wide(32, '\0');
    char* in = text.data();
    char* out = wide.data();
    std::size_t in_left = text.size();
    std::size_t out_left = wide.size();
    ASSERT_EQ(detail::is_utf8(text), iconv(converter, &in, &in_left, &out, &out_left) == 0)
        << to_hex(as_bytes(text));
    iconv_close(converter);
  }
}

TEST(Text, NothingPrintableDrivesATerminal) {
  EXPECT_EQ(detail::printable("\x1b[2J \xc2\x9b \x9b \xe0\x82\x9b \x7f"), "?[2J ? ? \xe0?? ?");
  EXPECT_EQ(detail::printable("é ě Û € \xe9"), "é ě Û € \xe9");
  EXPECT_EQ(detail::printable("aé", 2), "a...");
}

}  // namespace
}  // namespace parcurve::test
