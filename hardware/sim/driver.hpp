#pragma once

#include <deque>
#include <istream>
#include <ostream>

#include "ports.hpp"

/// Feeds request lines to a design, and writes its answers in the order of the lines.
namespace simulation {

/// Ends at LF, CRLF or CR, and keeps no more of a long line than shows it to be too long.
inline bool read_line(std::istream& in, std::string& line, bool& after_cr) {
  line.clear();
  for (char c = 0; in.get(c);) {
    const bool ends_crlf = after_cr && c == '\n';
    after_cr = c == '\r';
    if (ends_crlf) continue;
    if (c == '\n' || c == '\r') return true;
    if (line.size() <= max_line_bytes) line += c;
  }
  return !line.empty();
}

/// The lines of output that wait for an earlier one.
class Backlog {
 public:
  explicit Backlog(std::ostream& out) : out_(out) {}

  /// Keeps a place for the answer to this line of input, and gives the number of that place.
  std::uint64_t reserve(std::size_t line) {
    places_.push_back({line, ""});
    return written_ + places_.size() - 1;
  }
  void fail(std::uint64_t number, const std::string& cause) {
    any_failed = true;
    fill(number, "error: line " + std::to_string(places_.at(number - written_).line) + ": " + cause);
  }
  /// Empties `answers`.
  void take(std::vector<Answer>& answers) {
    for (const auto& [number, product, cycles] : answers) {
      if (product) {
        fill(number, *product + ' ' + std::to_string(cycles));
      } else {
        fail(number, "the point is not on the curve");
      }
    }
    answers.clear();
  }
  std::size_t size() const { return places_.size(); }

  bool any_failed = false;

 private:
  struct Place {
    std::size_t line;
    std::string text;
  };

  void fill(std::uint64_t number, const std::string& text) {
    places_.at(number - written_).text = text;
    for (; !places_.empty() && !places_.front().text.empty(); places_.pop_front(), ++written_)
      out_ << places_.front().text << '\n';
    out_.flush();
  }

  std::ostream& out_;
  std::deque<Place> places_;
  std::uint64_t written_ = 0;
};

/// Ends with the total of cycles on `log`. The exit status is 0 if all were answered, 1 if a request failed,
/// and 2 if the design or writing did.
template <class Model>
int serve(Model& model, const Design& design, std::istream& in, std::ostream& out, std::ostream& log) {
  constexpr std::size_t tags = 65536;
  Ports<Model> ports(model, design);
  Backlog backlog(out);
  const auto shorten_to = [&](std::size_t size) {
    for (backlog.take(ports.answers); out && backlog.size() > size; backlog.take(ports.answers))
      ports.finish_one();
  };
  try {
    std::string line;
    bool after_cr = false;
    for (std::size_t number = 1; out && read_line(in, line, after_cr); ++number) {
      try {
        if (const auto request = read_request(line, design)) ports.give(*request, backlog.reserve(number));
      } catch (const std::invalid_argument& error) {
        backlog.fail(backlog.reserve(number), error.what());
      }
      shorten_to(tags - 1);
    }
    shorten_to(0);
  } catch (const std::runtime_error& error) {
    log << "error: " << error.what() << '\n';
    return 2;
  }
  log << "total cycles: " << ports.cycles << '\n';
  return !out ? 2 : backlog.any_failed ? 1 : 0;
}

}  // namespace simulation
