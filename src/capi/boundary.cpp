#include "capi/boundary.hpp"

#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/curve.hpp"
#include "parcurve/support/option_names.hpp"
#include "protocol/common/curve_identity.hpp"
#include "support/room.hpp"

namespace parcurve::detail::capi {

parcurve_status status_of_exception(parcurve_status if_invalid) noexcept try {
  throw;
} catch (const Refusal& refusal) {
  return refusal.status;
} catch (const RequestError& error) {
  return static_cast<parcurve_status>(error.status());
} catch (const OptionError&) {
  return PARCURVE_NEEDS_FLAG;
} catch (const std::invalid_argument&) {
  return if_invalid;
} catch (const std::out_of_range&) {
  return PARCURVE_OUT_OF_RANGE;
} catch (const std::bad_alloc&) {
  return PARCURVE_OUT_OF_MEMORY;
} catch (const std::length_error&) {
  return PARCURVE_OUT_OF_MEMORY;
} catch (...) {
  return PARCURVE_SYSTEM_FAILURE;
}

void require_curve(const parcurve_curve& c, const Curve& of_handle) {
  require(same_points(c.curve, of_handle), PARCURVE_WRONG_CURVE);
}

ByteView view(parcurve_bytes bytes) {
  require(bytes.data != nullptr || bytes.size == 0, PARCURVE_NULL_POINTER);
  return {bytes.data, bytes.size};
}

ByteView view_of_domain(parcurve_bytes domain) {
  require(!view(domain).empty(), PARCURVE_INVALID_ARGUMENT);
  return view(domain);
}

std::vector<ByteView> views(const parcurve_bytes* items, std::size_t count) {
  require(items != nullptr || count == 0, PARCURVE_NULL_POINTER);
  require_room(count, sizeof(parcurve_bytes) + sizeof(ByteView));
  std::vector<ByteView> all(count);
  std::transform(items, items + count, all.begin(), view);
  return all;
}

Options with_format(const parcurve_curve& c, parcurve_format format) {
  require(format >= PARCURVE_COMPRESSED && format <= PARCURVE_RFC8032, PARCURVE_INVALID_ARGUMENT);
  Options options = c.options;
  options.format = static_cast<PointFormat>(format);
  return options;
}

Input::Input(const parcurve_input* in) {
  require(in != nullptr, PARCURVE_NULL_POINTER);
  in_ = *in;
  count_ = in_.count;
  if (in_.stride == 0) in_.stride = in_.size;
  // No buffer is larger than a difference of pointers can be.
  require(count_ == 0 || std::max({in_.stride, in_.size, sizeof(parcurve_bytes)}) <= PTRDIFF_MAX / count_,
          PARCURVE_INVALID_ARGUMENT);
  for (std::size_t i = 0; in_.items != nullptr && i < count_; ++i) view(in_.items[i]);
  if (in_.items != nullptr || count_ == 0) return;
  const std::size_t longest =
      in_.sizes != nullptr ? *std::max_element(in_.sizes, in_.sizes + count_) : in_.size;
  require(in_.data != nullptr || longest == 0, PARCURVE_NULL_POINTER);
  require(count_ == 1 || longest <= in_.stride, PARCURVE_INVALID_ARGUMENT);
}

ByteView Input::operator[](std::size_t i) const {
  const std::size_t at = first_ + i;
  if (in_.items != nullptr) return {in_.items[at].data, in_.items[at].size};
  if (in_.data == nullptr) return {};
  return {in_.data + at * in_.stride, in_.sizes != nullptr ? in_.sizes[at] : in_.size};
}

Input Input::slice(std::size_t first, std::size_t count) const {
  Input part = *this;
  if (count_ == 1) return part;
  part.first_ += first;
  part.count_ = count;
  return part;
}

std::size_t paired_count(std::initializer_list<Input> inputs) {
  std::size_t count = 1;
  for (const Input& input : inputs) {
    require(count == 1 || input.size() == 1 || input.size() == count, PARCURVE_SIZES_DIFFER);
    if (input.size() != 1) count = input.size();
  }
  return count;
}

Output::Output(const parcurve_output* out, std::size_t count, std::size_t longest)
    : out_(out), count_(count) {
  require(out != nullptr && (out->data != nullptr || count == 0), PARCURVE_NULL_POINTER);
  require(count == 0 || (out->count >= count && out->stride >= longest), PARCURVE_SHORT_BUFFER);
  // No buffer is larger than a difference of pointers can be.
  require(count == 0 || out->stride <= PTRDIFF_MAX / out->count, PARCURVE_INVALID_ARGUMENT);
}

parcurve_status Output::write(std::size_t first, std::size_t count,
                              const std::function<Result(std::size_t)>& item) const {
  return wiping_stack(
      [&] {
        parcurve_status first_failure = PARCURVE_OK;
        for (std::size_t i = first; i < first + count; ++i) {
          const auto [status, bytes] = item(i - first);
          std::uint8_t* const place = out_->data + i * out_->stride;
          std::fill(std::copy(bytes.begin(), bytes.end(), place), place + out_->stride, 0);
          if (out_->sizes != nullptr) out_->sizes[i] = bytes.size();
          if (out_->statuses != nullptr) {
            out_->statuses[i] = static_cast<parcurve_status>(status);
          } else if (first_failure == PARCURVE_OK) {
            first_failure = static_cast<parcurve_status>(status);
          }
        }
        return first_failure;
      },
      stack_for_copies);
}

}  // namespace parcurve::detail::capi
