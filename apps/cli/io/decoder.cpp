#include "cli/io/decoder.hpp"

#include "cli/io/line_reader.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::cli {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t piece_bytes = std::size_t{1} << 16;

std::unique_ptr<void, int (*)(iconv_t)> open_converter(const std::string& to, const std::string& from) {
  iconv_t converter = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw std::invalid_argument("unknown encoding '" + support::printable(from) +
                                "'; 'iconv -l' lists them, such as windows-1252, latin1 and utf-16");
  }
  return {converter, iconv_close};
}

struct Converted {
  std::size_t read;
  std::size_t written;
  bool invalid;
};

/// No input gives what the converter held back.
Converted convert(iconv_t converter, ByteView input, std::span<std::uint8_t> output) {
  auto* in = const_cast<char*>(as_text(input).data());
  auto* out = reinterpret_cast<char*>(output.data());
  std::size_t in_left = input.size();
  std::size_t out_left = output.size();
  const bool failed = iconv(converter, input.empty() ? nullptr : &in, &in_left, &out, &out_left) == SIZE_MAX;
  return {input.size() - in_left, output.size() - out_left, failed && errno == EILSEQ};
}

}  // namespace

Decoder::Decoder(Source source, const std::string& encoding)
    : source_(std::move(source)), encoding_(encoding), from_(open_converter("UTF-8", encoding)) {
  if (encoding.find('/') != std::string::npos)
    throw std::invalid_argument("--encoding takes a name alone: iconv's suffixes would lose characters");
}

void Decoder::refill() {
  const std::size_t kept = waiting_.size();
  waiting_.resize(kept + piece_bytes);
  waiting_.resize(kept + source_(std::span(waiting_).subspan(kept)));
  ended_ = waiting_.size() == kept;
}

/// UTF-16 and UTF-32 leave their byte order to the mark. Naming the order keeps the mark in the text, and
/// lets `encode` write the same.
void Decoder::start() {
  while (waiting_.size() < 16 && !ended_) refill();
  require_no_container(as_text(waiting_));
  const std::string_view head = as_text(waiting_).substr(0, 4);
  const bool big_endian = head.starts_with("\xfe\xff") || head == "\0\0\xfe\xff"sv;
  std::string plain = support::lower_case(encoding_);
  std::erase(plain, '-');
  if (plain == "unicode" || plain == "ucs2") plain = "utf16";
  const bool wide = plain == "utf16" || plain == "utf32";
  const std::string exact = wide ? "UTF-" + plain.substr(3) + (big_endian ? "BE" : "LE") : encoding_;
  from_ = open_converter("UTF-8", exact);
  back_ = open_converter(exact, "UTF-8");

  Bytes first(16);
  convert(open_converter("UTF-8", exact).get(), as_bytes(head), first);
  const bool is_utf8 = head.starts_with(byte_order_mark);
  if ((is_utf8 || big_endian || head.starts_with("\xff\xfe")) &&
      !as_text(first).starts_with(byte_order_mark)) {
    throw std::invalid_argument(std::string("its byte-order mark says that the input is ") +
                                (is_utf8 ? "UTF-8; leave out --encoding" : "UTF-16; give --encoding utf-16"));
  }
}

std::size_t Decoder::read(std::span<std::uint8_t> buffer) {
  if (!back_) start();
  for (;; refill()) {
    if (waiting_.empty() && !ended_) continue;
    const Converted done = convert(from_.get(), waiting_, buffer);
    waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(done.read));
    if (done.written != 0 || (ended_ && waiting_.empty())) return done.written;
    if (done.invalid || ended_)
      throw std::invalid_argument("the text is not " + support::printable(encoding_) + "; check --encoding");
  }
}

std::string Decoder::encode(std::string_view text) {
  std::string encoded;
  Bytes piece(piece_bytes);
  for (bool last = !back_; !last;) {
    last = text.empty();
    const Converted done = convert(back_.get(), as_bytes(text), piece);
    if (done.invalid || (!last && done.read == 0))
      throw std::runtime_error("a row cannot be written back as " + support::printable(encoding_));
    encoded += as_text(piece).substr(0, done.written);
    text.remove_prefix(done.read);
  }
  return encoded;
}

}  // namespace parcurve::cli
