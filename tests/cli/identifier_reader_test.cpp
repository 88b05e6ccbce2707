#include "cli/io/identifier_reader.hpp"

#include "parcurve/support/text.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

using Texts = std::vector<std::string>;

struct Reading {
  Texts identifiers;
  /// The header and the rows, as `match` would write them.
  std::string copy;
};

Reading read_table(const std::string& text, const cli::TableOptions& options, std::size_t piece = SIZE_MAX) {
  Reading reading;
  cli::IdentifierReader reader(in_pieces(text, piece), options);
  reading.copy = reader.encoded(reader.row());
  while (const auto name = reader.next()) {
    reading.identifiers.emplace_back(*name);
    reading.copy += reader.encoded(reader.row());
  }
  return reading;
}

Texts ids(const std::string& text) { return read_table(text, {.columns = {"id"}}).identifiers; }

TEST(IdentifierReader, RandomTablesComeBack) {
  Random random;
  for (int round = 0; round < 200; ++round) {
    const std::string separator = random.pick(Texts{",", ";", "\t", "|"});
    const std::string ending = random.pick(Texts{"\n", "\r\n", "\r"});
    std::string text =
        random.pick(Texts{"", "\xef\xbb\xbf"}) +
        random.pick(Texts{"", "Our list, 2026" + ending + ending, "\"An open quote" + ending}) +
        random.pick(Texts{"n", "", "\"two" + ending + "lines\""}) + separator +
        random.pick(Texts{"id", "ID ", "\"id\""}) + ending;
    Texts expected(random.index(6));
    for (std::string& name : expected) {
      for (int i = 0; i < 4; ++i) name += random.pick(Texts{"a", "é", " ", ",", ";", "\"", "\n"});
      std::string field = name;
      if (name.find_first_of("\"\n" + separator) != std::string::npos) {
        field.resize(2 * name.size() + 2);
        field.resize(csv_write(field.data(), field.size(), name.data(), name.size()));
      }
      text += random.pick(Texts{"1", "27\" screen", "\"Bob\" Smith"}) + separator + field + ending +
              random.pick(Texts{"", ending, separator + ending});
    }
    ASSERT_EQ(read_table(text, {.columns = {"id"}, .multiline = true}, 1 + random.index(20)).identifiers,
              expected)
        << text;
  }
}

TEST(IdentifierReader, SeveralColumnsComeInTheOrderAskedFor) {
  const cli::TableOptions options{.columns = {"last", "first"}};
  EXPECT_EQ(read_table("last year\nfirst\nFirst;n;last\na;1;b\n;3;d\n", options).identifiers,
            (Texts{"b", "a", "d", ""}));
  EXPECT_ERROR(read_table("last,name\n", options), "no column 'first'");
  EXPECT_ERROR(read_table("last,first,first\n", options), "more than one column 'first'");
  EXPECT_ERROR(read_table("last,first\na\n", options), "too few fields");
}

TEST(IdentifierReader, SpacesAfterSeparatorsAreLayoutIfTheHeaderHasThem) {
  EXPECT_EQ(ids("n, id\n1, a\n2, \"b, c\"\n"), (Texts{"a", "b, c"}));
  EXPECT_EQ(ids("n,id\n1, a\n"), Texts{" a"});
}

TEST(IdentifierReader, TheHeaderShowsTheSeparator) {
  EXPECT_EQ(ids("\tid\n0\ta\n"), Texts{"a"});
  EXPECT_EQ(ids("id\t\na\t1\n"), Texts{"a"});
  EXPECT_EQ(ids("\"a\";\"b,id,c\";\"id\"\n1;2;3\n"), Texts{"3"});
  EXPECT_EQ(ids("id\na;b\n"), Texts{"a;b"});
  EXPECT_EQ(read_table("a,b;id\n1,5;x\n", {.columns = {"a,b"}}).identifiers, Texts{"1,5"});
}

TEST(IdentifierReader, AStatedSeparatorIsObeyed) {
  EXPECT_EQ(ids("sep=;\nid\nDoe, J\n"), Texts{"Doe, J"});
  EXPECT_EQ(ids("\"sep=^\"\nn^id\n1^a\n"), Texts{"a"});
  EXPECT_EQ(read_table("sep=;\nn;id\n1;a\n", {.columns = {"id"}}).copy, "n;id\n1;a\n");
  EXPECT_EQ(ids("sep=,\nn;id\n1;a\n"), Texts{"a"});
  EXPECT_EQ(read_table("sep=;\nn:id\n1:a\n", {.columns = {"id"}, .separator = ":"}).identifiers, Texts{"a"});
  EXPECT_EQ(read_table("id\na,b\n", {.columns = {"id"}, .separator = "tab"}).identifiers, Texts{"a,b"});
}

TEST(IdentifierReader, ADoubtfulHeaderStops) {
  const std::string report = "Report,Signups\nId,Contains:example\nDate,Id\nMay,a\n";
  EXPECT_ERROR(ids(report), "line 2 and line 3 could each be the header; --header-line");
  EXPECT_EQ(read_table(report, {.columns = {"id"}, .header_line = 3}).copy, "Date,Id\nMay,a\n");
  EXPECT_ERROR(ids("Id,x\nn;id\n"), "line 1 and line 2");
  EXPECT_ERROR(ids("id;Contact (phone, id, fax)\n"), "--separator");
  EXPECT_ERROR(ids("Filter,id\nid,2024 spend\n"), "line 1 and line 2");
  EXPECT_ERROR(ids("Filter,id\nid,2024\na@x,5\n"), "line 1 and line 2");
  EXPECT_EQ(ids("id,proof\n7,id\n"), Texts{"7"});
  const std::string far = std::string(40, '\n') + "id\na\n";
  EXPECT_ERROR(ids(far), "--header-line");
  EXPECT_EQ(read_table(far, {.columns = {"id"}, .header_line = 41}).identifiers, Texts{"a"});
}

TEST(IdentifierReader, AHeaderThatComesAgainIsNoRow) {
  const std::string start = "n,id\n1,a\n" + std::string(40, '\n');
  EXPECT_ERROR(ids(start + "\xef\xbb\xbfN,Id\n2,b\n"), "line 1 and line 43");
  const cli::TableOptions settled{.columns = {"id"}, .header_line = 1};
  EXPECT_EQ(read_table(start + "n,id\n2,b\n", settled).copy, "n,id\n1,a\n2,b\n");
  EXPECT_ERROR(read_table(start + "id,n\nb,2\n", settled), "line 43: the header of line 1 comes again");
  EXPECT_EQ(ids(start + "2,Id\n"), (Texts{"a", "Id"}));
  EXPECT_EQ(read_table("id,n\n7,a\nid,other\n8,b\n", settled).identifiers, (Texts{"7", "8"}));
  EXPECT_ERROR(read_table("id,n\n7,a\nother,id\nb,8\n", settled), "line 3: the header of line 1 comes again");
}

TEST(IdentifierReader, RowsLostInAQuoteStop) {
  for (const std::string table :
       {"n,id\n\"27 screen,a\n\"tv\",b\n", "n,id\n\"27 screen,a\nx,b\ntv 32\",c\n",
        "id,n\na,\"27 screen\nb,tv 32\"\n", "id\n\"a\nb\"\n", "id,n\na1@x,\"27\nb@x,32\"\n",
        "id,n\n,\"27\nb,32\"\n", "id,n,m\na,\"27,x\nb,y,32\"\n", "id,n\na@x,\"27\nb@x,tv, 32\"\n"}) {
    EXPECT_ERROR(ids(table), "line 2: a quote opens a field");
    EXPECT_EQ(read_table(table, {.columns = {"id"}, .multiline = true}).identifiers.size(), 1);
  }
  EXPECT_EQ(ids("id,address\na@x,\"1 Main St\nTown, County\"\n"), Texts{"a@x"});
  EXPECT_EQ(ids("address,id\n\"1 Main St\nTown, County\",a\n"), Texts{"a"});
}

TEST(IdentifierReader, ATableIsNotReadAsAList) {
  for (const std::string table :
       {"n,id\n1,a\n", "\"a\"\n\"b\"\n", "Customer ID\nann\n", "Kontakt\na@x\nb@x\n",
        "Our list\n\nemail\na@x\n", "email1\na@x\nb@x\n", "Kundennummer\nK10\nK11\n", "CustomerNo\n1\n",
        "E-Mail-Adresse\na@x\n", "surname\nLee\n"}) {
    EXPECT_ERROR(read_table(table, {}), "--column, or give --lines");
    EXPECT_FALSE(read_table(table, {.lines = true}).identifiers.empty());
  }
  EXPECT_ERROR(cli::IdentifierReader(in_pieces("ann\n", 9), {}, "a.CSV"),
               "line 1: the file is named as a table");
  EXPECT_ERROR(read_table("n,\n1,2\n", {.columns = {""}}), "--column needs a name");
  for (const std::string list : {"ann\nbo\ncy\n", "1\n2\n3\n", "a@x\nname\nb@x\n", "ann\nDoe, J\ncy\n",
                                 "Ismail Bruno\nann\n", "```Ann\nbo\n"})
    EXPECT_EQ(read_table(list, {}).copy, list);
}

TEST(IdentifierReader, ManyColumnsAmongVeryManyAreFound) {
  cli::TableOptions options;
  std::string row;
  for (int i = 0; i < 20'000; ++i) row += (i == 0 ? "c" : ",c") + std::to_string(i);
  for (int i = 0; i < 255; ++i) options.columns.push_back("C" + std::to_string(19'999 - 70 * i));
  std::string values = row;
  std::ranges::replace(values, 'c', 'v');
  EXPECT_EQ(read_table(row + '\n' + values, options).identifiers.at(254), "v2219");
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
      EXPECT_EQ(reading.identifiers, Texts{"a\xf0\x9f\x98\x80"});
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
  EXPECT_EQ(ids("id,n\na," + std::string(limit - 2, 'x') + "\nb\n"), (Texts{"a", "b"}));
  EXPECT_ERROR(ids("id,n\na," + std::string(limit - 1, 'x')), "line 2: the line is longer than the limit");
  EXPECT_ERROR(ids("id,n\na,\"" + std::string(limit, '\n')), "line 2: the row is longer than the limit");
}

TEST(IdentifierReader, FaultsAreNamed) {
  EXPECT_ERROR(ids("Title\nname;e-mail\na;b,c,d\n"), "columns found are: name, e-mail");
  EXPECT_ERROR(ids("id,id\n"), "more than one column");
  EXPECT_ERROR(ids("n,id\n1,a\n2,b,c\n"), "line 3: the row has more fields");
  EXPECT_ERROR(ids("n,id\n1\n"), "too few");
  EXPECT_ERROR(ids("id,n\na;1\n"), "line 2: the row is one field that holds a separator");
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
