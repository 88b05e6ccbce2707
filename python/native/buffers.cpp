#include "buffers.hpp"

#include "support/room.hpp"

namespace parcurve::python {

Buffer::Buffer(nb::handle object) {
  if (!PyBytes_Check(object.ptr()) && nb::hasattr(object, "recordmask") &&
      nb::bool_(object.attr("mask").attr("any")()))
    throw nb::value_error("the array has masked values, which are missing");
  if (PyObject_GetBuffer(object.ptr(), &buffer_, PyBUF_FULL_RO) != 0) throw nb::python_error();
  try {
    // Such as an array of objects, whose bytes are only their addresses.
    if (buffer_.itemsize != 1)
      throw nb::type_error("bytes are needed, and this is an array of something else");
    if (PyBuffer_IsContiguous(&buffer_, 'C') != 0) return;
    detail::require_room(static_cast<std::size_t>(buffer_.len), 1);
    gathered_.resize(static_cast<std::size_t>(buffer_.len));
    if (PyBuffer_ToContiguous(gathered_.data(), &buffer_, buffer_.len, 'C') != 0) throw nb::python_error();
  } catch (...) {
    PyBuffer_Release(&buffer_);
    throw;
  }
}

Strings::Strings(nb::handle items) {
  if (nb::isinstance<Strings>(items)) {
    *this = nb::cast<const Strings&>(items);
    return;
  }
  if (!nb::isinstance<nb::list>(items)) {
    const Buffer all(items);
    const std::size_t count = nb::len(items);
    bytes_.reserve(all.view().size());
    append(all.view());
    for (std::size_t i = 1; i <= count; ++i) starts_.push_back(i * (bytes_.size() / count));
    return;
  }
  std::size_t total = 0;
  for (const nb::handle item : items) total += Buffer(item).view().size();
  bytes_.reserve(total);
  for (const nb::handle item : items) push_back(Buffer(item).view());
}

void Strings::push_back(ByteView item) {
  append(item);
  starts_.push_back(bytes_.size());
}

void Strings::append(ByteView bytes) {
  while (!bytes.empty()) {
    const ByteView piece = bytes.first(std::min(bytes.size(), bytes_in_a_slice));
    bytes_.insert(bytes_.end(), piece.begin(), piece.end());
    bytes = bytes.subspan(piece.size());
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  }
}

std::vector<ByteView> Strings::slice(std::size_t first, std::size_t count) const {
  std::vector<ByteView> views(count);
  for (std::size_t i = 0; i < count; ++i) views[i] = (*this)[first + i];
  return views;
}

std::size_t Strings::fitting(std::size_t first) const {
  const auto start = starts_.begin() + static_cast<std::ptrdiff_t>(first);
  return static_cast<std::size_t>(std::upper_bound(start, starts_.end(), *start + bytes_in_a_slice) - start);
}

void Strings::in_slices(Pace pace, const std::function<void(std::size_t, std::size_t)>& work) const {
  python::in_slices(pace, size(), work, [&](std::size_t first) { return fitting(first); });
}

Array array_of(Bytes bytes, std::size_t width) {
  auto kept = std::make_unique<Bytes>(std::move(bytes));
  // Even an empty array needs an address.
  kept->reserve(1);
  const nb::capsule owner(kept.get(), [](void* held) noexcept { delete static_cast<Bytes*>(held); });
  Bytes& owned = *kept.release();
  if (width == 0) return {owned.data(), {owned.size()}, owner};
  return {owned.data(), {owned.size() / width, width}, owner};
}

void Rows::write(std::size_t first, const Results& results) {
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Result result = results[i];
    std::ranges::copy(result.point, &bytes[(first + i) * width]);
    sizes[first + i] = static_cast<std::uint32_t>(result.point.size());
    statuses[first + i] = static_cast<std::uint8_t>(result.status);
  }
}

void add_buffers(nb::module_& module) {
  module.def("require_room", detail::require_room);
  nb::class_<Strings>(module, "Packed")
      .def(nb::init<nb::handle>())
      .def("__len__", &Strings::size)
      .def("tolist", [](const Strings& strings) {
        nb::list all;
        for (std::size_t i = 0; i < strings.size(); ++i) all.append(bytes_of(strings[i]));
        return all;
      });
  nb::class_<Rows>(module, "Rows")
      .def("item", [](const Rows& rows, std::size_t i) { return bytes_of(rows[i]); })
      .def("statuses", [](const Rows& rows) { return array_of(rows.statuses); })
      .def("take_array", [](Rows& rows) {
        rows.sizes.clear();
        return array_of(std::move(rows.bytes), rows.width);
      });
}

}  // namespace parcurve::python
