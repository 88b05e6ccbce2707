#pragma once

#include <iconv.h>

#include <memory>

#include "parcurve/support/bytes.hpp"

namespace parcurve::cli {

/// Text in a named encoding, as UTF-8. A byte-order mark comes through as UTF-8's.
class Decoder {
 public:
  /// Throws std::invalid_argument if iconv does not know the name.
  Decoder(Source source, const std::string& encoding);

  /// As a Source, into a buffer of at least 16 bytes. It gives all the text before a byte that does not fit
  /// the encoding, and then throws std::invalid_argument.
  std::size_t read(std::span<std::uint8_t> buffer);
  /// Whole lines of what was read, back in the input's encoding and byte order.
  std::string encode(std::string_view text);

 private:
  using Converter = std::unique_ptr<void, int (*)(iconv_t)>;

  void refill();
  void start();

  Source source_;
  std::string encoding_;
  Converter from_;
  Converter back_{nullptr, iconv_close};
  Bytes waiting_;
  bool ended_ = false;
};

}  // namespace parcurve::cli
