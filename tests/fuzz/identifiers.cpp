// A field of an identifier is refused, or has a normal form that is UTF-8 wherever it was treated as text.
// The first byte picks the options.
#include <cstdlib>

#include "protocol/psi/identifiers/normal_form.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  using namespace parcurve;
  using detail::NormalForm;
  if (size == 0) return 0;
  const auto has = [&](int bit) { return (data[0] >> bit & 1) != 0; };
  const std::string_view text = as_text({data + 1, size - 1});
  psi::MaskOptions how{.trim = has(0),
                       .lower_case = has(1),
                       .nfc = has(2),
                       .exact = has(3),
                       .phone = has(4),
                       .names = {"dob"},
                       .old_rules = has(3) && has(5)};
  // The other party's file may hold any format.
  if (has(6)) how.date_format = {"%d/%m/%y", has(7) ? std::string(text) : "%Y%m%d"};
  NormalForm form(how, NormalForm::Use::masking);
  const std::string_view field = form(text, 0).text;
  if (!how.exact && !detail::is_utf8(field)) std::abort();
  return 0;
} catch (const std::invalid_argument&) {
  return 0;
}
