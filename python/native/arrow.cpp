// Arrow columns and tables, copied into Strings with no Python object for a row.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "arrow_values.hpp"
#include "module.hpp"

namespace parcurve::python {
namespace {

struct ArrowColumn {
  std::string name;
  std::string kind;
  /// A null is an empty string here.
  Strings values{};
  std::optional<std::size_t> first_null{};
};

/// A schema or an array that its producer has handed over.
template <class T>
struct Received : T {
  Received() : T{} {}
  Received(const Received&) = delete;
  Received& operator=(const Received&) = delete;
  ~Received() {
    if (this->release != nullptr) this->release(this);
  }
};

template <class T>
T& content_of(nb::handle capsule, const char* name) {
  auto* content = static_cast<T*>(PyCapsule_GetPointer(capsule.ptr(), name));
  if (content == nullptr) throw nb::python_error();
  if (content->release == nullptr) throw nb::value_error("the Arrow data has been read already");
  return *content;
}

/// A table is an array of structures, with a child for each column.
bool is_table(const ArrowSchema& schema) { return std::string_view(schema.format) == "+s"; }

std::vector<ArrowColumn> columns_of(const ArrowSchema& schema) {
  std::vector<ArrowColumn> columns;
  for (std::int64_t i = 0; i < (is_table(schema) ? schema.n_children : 1); ++i) {
    const ArrowSchema& column = is_table(schema) ? *schema.children[i] : schema;
    columns.push_back({column.name != nullptr ? column.name : "", kind_of(column)});
  }
  return columns;
}

void append(const ArrowSchema& schema, const ArrowArray& chunk, std::vector<ArrowColumn>& columns) {
  const bool table = is_table(schema);
  for (std::size_t c = 0; c < columns.size() && chunk.length != 0; ++c) {
    ArrowColumn& column = columns[c];
    const ValueAt value_at =
        table ? values_of(*schema.children[c], *chunk.children[c]) : values_of(schema, chunk);
    try {
      for (std::int64_t i = 0; i < chunk.length; ++i) {
        const auto value =
            table && is_null(chunk, i) ? std::nullopt : value_at(i + (table ? chunk.offset : 0));
        if (!value && !column.first_null) column.first_null = column.values.size();
        column.values.push_back(as_bytes(value.value_or("")));
      }
    } catch (const std::invalid_argument& fault) {
      throw std::invalid_argument("index " + std::to_string(column.values.size()) + ": " + fault.what());
    }
  }
}

std::vector<ArrowColumn> read_stream(nb::handle capsule) {
  auto& stream = content_of<ArrowArrayStream>(capsule, "arrow_array_stream");
  const auto fetch = [&](auto call, auto* out) {
    // A database may run its query on threads that need the GIL.
    const nb::gil_scoped_release released;
    if (call(&stream, out) == 0) return;
    const char* cause = stream.get_last_error(&stream);
    throw std::runtime_error(std::string("the Arrow stream failed: ") +
                             (cause != nullptr ? cause : "no reason given"));
  };
  Received<ArrowSchema> schema;
  fetch(stream.get_schema, &schema);
  std::vector<ArrowColumn> columns = columns_of(schema);
  for (;;) {
    Received<ArrowArray> chunk;
    fetch(stream.get_next, &chunk);
    if (chunk.release == nullptr) return columns;
    append(schema, chunk, columns);
  }
}

std::vector<ArrowColumn> read_array(nb::handle schema_capsule, nb::handle array_capsule) {
  const auto& schema = content_of<ArrowSchema>(schema_capsule, "arrow_schema");
  std::vector<ArrowColumn> columns = columns_of(schema);
  append(schema, content_of<ArrowArray>(array_capsule, "arrow_array"), columns);
  return columns;
}

}  // namespace

void add_arrow(nb::module_& module) {
  nb::class_<ArrowColumn>(module, "ArrowColumn")
      .def_ro("name", &ArrowColumn::name)
      .def_ro("kind", &ArrowColumn::kind)
      .def_ro("values", &ArrowColumn::values)
      .def_ro("first_null", &ArrowColumn::first_null);
  module.def("read_arrow_stream", read_stream);
  module.def("read_arrow_array", read_array);
  module.def("digits_of", digits_of);
}

}  // namespace parcurve::python
