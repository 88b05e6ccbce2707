#include "web/message.hpp"

#include "parcurve/support/text.hpp"

namespace parcurve::web {
namespace {

[[noreturn]] void refuse(const char* name, const std::string& expected) {
  throw std::invalid_argument(std::string(name) + " must be " + expected);
}

}  // namespace

Message Message::parse(std::string_view body) {
  const std::size_t end = body.substr(0, max_fields_bytes + 1).find('\n');
  if (end == std::string_view::npos)
    throw std::invalid_argument("a request starts with a line of at most 8192 bytes");
  const auto refuse_nesting = [](int depth, Json::parse_event_t event, Json& /*value*/) {
    if (event == Json::parse_event_t::array_start ||
        (event == Json::parse_event_t::object_start && depth > 0))
      throw std::invalid_argument("a request's JSON is one object, with no nesting");
    return true;
  };
  Json fields = Json::parse(body.substr(0, end), refuse_nesting, false);
  if (!fields.is_object()) throw std::invalid_argument("a request's first line is a JSON object");
  const ByteView rest = as_bytes(body.substr(end + 1));
  return {std::move(fields), {rest.begin(), rest.end()}};
}

std::string Message::body() const {
  std::string all = fields.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
  return all.append(as_text(bytes));
}

std::string Message::text(const char* name) const {
  if (!fields.contains(name)) return {};
  if (!fields[name].is_string()) refuse(name, "text");
  return fields[name];
}

bool Message::flag(const char* name) const {
  if (!fields.contains(name)) return false;
  if (!fields[name].is_boolean()) refuse(name, "true or false");
  return fields[name];
}

std::size_t Message::number(const char* name, std::size_t least, std::size_t most) const {
  if (!fields.contains(name) || !fields[name].is_number_unsigned() || fields[name] < least ||
      fields[name] > most)
    refuse(name, "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  return fields[name];
}

std::size_t Message::choice(const char* name, std::span<const std::string_view> values) const {
  const auto found = std::find(values.begin(), values.end(), text(name));
  if (found == values.end()) refuse(name, "one of: " + support::joined(values));
  return found - values.begin();
}

Curve Message::curve() const { return Curve::named(text("curve")); }

}  // namespace parcurve::web
