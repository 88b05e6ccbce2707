#pragma once

#include "parcurve/support/digits.hpp"

namespace parcurve::cli {

/// The output of a command that answers line for line: hex, or an error in the answer's place.
class AnswerLines {
 public:
  void add(ByteView answer) {
    const std::size_t start = text_.size();
    text_.resize(start + 2 * answer.size() + 1);
    support::write_hex(answer, reinterpret_cast<char*>(&text_[start]));
    text_.back() = '\n';
    ++size_;
  }

  void add_error(std::size_t line, std::string_view cause) {
    add_error("line " + std::to_string(line) + ": " + std::string(cause));
  }
  void add_error(std::string_view cause) { add_words("error: " + std::string(cause), true); }
  void add_words(std::string_view words, bool is_failure) {
    text_.insert(text_.end(), words.begin(), words.end());
    text_.push_back('\n');
    ++size_;
    failures_ += is_failure ? 1 : 0;
  }

  ByteView text() const { return text_; }
  std::size_t size() const { return size_; }
  std::size_t failures() const { return failures_; }

 private:
  Bytes text_;
  std::size_t size_ = 0;
  std::size_t failures_ = 0;
};

}  // namespace parcurve::cli
