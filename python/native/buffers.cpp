#include "buffers.hpp"

namespace parcurve::python {

Buffer::Buffer(nb::handle object) {
  if (PyObject_GetBuffer(object.ptr(), &buffer_, PyBUF_C_CONTIGUOUS) != 0) throw nb::python_error();
  if (buffer_.itemsize == 1) return;
  // Such as an array of objects, whose bytes are only their addresses.
  PyBuffer_Release(&buffer_);
  throw nb::type_error("bytes are needed, and this is an array of something else");
}

Strings::Strings(nb::handle items) {
  if (!nb::isinstance<nb::list>(items)) {
    const Buffer all(items);
    const std::size_t count = nb::len(items);
    bytes_.assign(all.view().begin(), all.view().end());
    for (std::size_t i = 1; i <= count; ++i) starts_.push_back(i * (bytes_.size() / count));
    return;
  }
  const auto list = nb::borrow<nb::list>(items);
  starts_.reserve(list.size() + 1);
  for (const nb::handle item : list) starts_.push_back(starts_.back() + Buffer(item).view().size());
  bytes_.resize(starts_.back());
  for (std::size_t i = 0; i < size(); ++i) {
    const Buffer item(list[i]);
    std::copy_n(item.view().begin(), std::min(item.view().size(), (*this)[i].size()),
                bytes_.data() + starts_[i]);
  }
}

std::vector<ByteView> Strings::slice(std::size_t first, std::size_t count) const {
  std::vector<ByteView> views(count);
  for (std::size_t i = 0; i < count; ++i) views[i] = (*this)[first + i];
  return views;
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

void add_rows(nb::module_& module) {
  nb::class_<Rows>(module, "Rows")
      .def("item", [](const Rows& rows, std::size_t i) { return bytes_of(rows[i]); })
      .def("statuses", [](const Rows& rows) { return array_of(rows.statuses); })
      .def("take_array", [](Rows& rows) {
        rows.sizes.clear();
        return array_of(std::move(rows.bytes), rows.width);
      });
}

}  // namespace parcurve::python
