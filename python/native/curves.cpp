#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "curves/curve_file.hpp"
#include "module.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/devices.hpp"
#include "parcurve/support/backend_names.hpp"
#include "parcurve/support/team.hpp"
#include "parcurve/support/text.hpp"
#include "protocol/common/curve_identity.hpp"

namespace parcurve::python {
namespace {

Options options_of(std::size_t threads, const std::string& name, std::optional<std::size_t> device) {
  const std::optional<Backend> backend = support::backend_named(name);
  if (!backend)
    throw std::invalid_argument("the back end must be one of: " + support::joined(support::backend_names()));
  if (device && backend != Backend::gpu) throw std::invalid_argument("a device needs backend='gpu'");
  return {.threads = threads, .backend = *backend, .device = device};
}

}  // namespace

void add_curves(nb::module_& module) {
  module.attr("max_curve_file_bytes") = detail::max_curve_file_bytes;
  module.attr("max_threads") = max_threads;
  module.def("describe", [](int status) { return std::string(describe(static_cast<Status>(status))); });

  nb::class_<Options>(module, "Options")
      .def(
          "__init__",
          [](Options* made, std::size_t threads, const std::string& backend,
             std::optional<std::size_t> device) { new (made) Options(options_of(threads, backend, device)); },
          nb::arg(), nb::arg(), nb::arg().none());
  module.def("device_problems", [] { return unlocked(device_problems); });
  module.def("devices", [] {
    nb::list all;
    for (const Device& device : unlocked(devices))
      all.append(nb::make_tuple(device.name, device.platform, device.is_gpu, device.memory_bytes));
    return all;
  });

  nb::class_<Curve>(module, "Curve")
      .def_static("named", [](const std::string& name) { return Curve::named(name); })
      .def_static("from_json",
                  [](nb::handle json, const std::string& name) {
                    const Buffer text(json);
                    return unlocked([&] { return Curve::from_json(as_text(text.view()), name); });
                  })
      .def_static("names", &Curve::names)
      .def("name", &Curve::name)
      .def("field_size", &Curve::field_size)
      .def("scalar_size", &Curve::scalar_size)
      .def("point_size",
           [](const Curve& curve, int format) { return curve.point_size(static_cast<PointFormat>(format)); })
      .def("order_in_hex", [](const Curve& curve) { return curve.parameters().order.get_str(16); })
      .def("is_little_endian", [](const Curve& curve) { return !curve.has_coordinates(); })
      .def("has_eddsa_keys", [](const Curve& curve) { return curve.parameters().has_eddsa_keys; })
      .def("has_prime_group",
           [](const Curve& curve) { return curve.parameters().cofactor == 1 || !curve.has_coordinates(); })
      .def("clamps_scalars", [](const Curve& curve) { return !curve.has_addition(); })
      .def("generator", [](const Curve& curve) { return bytes_of(curve.generator()); })
      .def("weierstrass", &Curve::weierstrass)
      .def("same_points", &detail::same_points);
}

}  // namespace parcurve::python
