#include <nanobind/stl/optional.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "batch/access.hpp"
#include "module.hpp"
#include "parcurve/requests.hpp"
#include "support/room.hpp"

namespace parcurve::python {
namespace {

using detail::BatchAccess;
using Indexes = nb::ndarray<const std::int64_t, nb::ndim<1>, nb::c_contig>;
using GroupNumbers = nb::ndarray<const std::size_t, nb::ndim<1>, nb::c_contig>;

template <class Batch>
Batch joined(const std::vector<Batch>& parts) {
  return parts.size() == 1 ? parts[0] : unlocked([&] { return Batch::join(parts); });
}

/// Joins what make(first, size) gives for each slice.
template <class Make>
auto made_in_slices(Pace pace, std::size_t count, const Make& make) {
  std::vector<decltype(make(0, 0))> parts;
  in_slices(pace, count, [&](std::size_t first, std::size_t size) { parts.push_back(make(first, size)); });
  return joined(parts);
}

/// A batch of one pairs with every slice.
template <class Batch>
Batch part_of(const Batch& batch, std::size_t first, std::size_t size) {
  return batch.size() == 1 ? batch : batch.slice(first, size);
}

PointsOrPrepared part_of(const PointsOrPrepared& p, std::size_t first, std::size_t size) {
  const auto* const points = std::get_if<PointBatch>(&p);
  return points != nullptr ? part_of(*points, first, size) : p;
}

/// Binds an operation of batch.hpp that gives an item for each item.
template <class Answer, class... Batches>
struct Itemwise {
  static void add(nb::module_& module, const char* name,
                  Answer (*operation)(const Batches&..., const Options&)) {
    module.def(name, [operation](const Batches&... batches, const Options& options) {
      const Curve& curve = std::get<0>(std::tie(batches...)).curve();
      return made_in_slices({curve, options}, detail::paired_size(batches...),
                            [&](std::size_t first, std::size_t size) {
                              return operation(part_of(batches, first, size)..., options);
                            });
    });
  }
};

/// Gives make(strings) for slices of the items, joined.
template <class Make>
auto from_strings(Pace pace, nb::handle items, const Make& make) {
  const Strings strings(items);
  std::vector<decltype(make(strings.slice(0, 0)))> parts;
  strings.in_slices(
      pace, [&](std::size_t first, std::size_t size) { parts.push_back(make(strings.slice(first, size))); });
  return joined(parts);
}

Options in_format(Options options, int format) {
  options.format = static_cast<PointFormat>(format);
  return options;
}

PointBatch decode_points(const Curve& curve, nb::handle items, int format, bool padded,
                         const Options& options) {
  return from_strings({curve, options}, items, [&](std::vector<ByteView> points) {
    if (padded) unpad_infinities(points);
    return PointBatch::decode(curve, points, in_format(options, format));
  });
}

Rows encode_points(const PointBatch& points, int format, const Options& given) {
  const Options options = in_format(given, format);
  Rows rows(points.size(), points.curve().point_size(options.format));
  in_slices({points.curve(), options}, points.size(), [&](std::size_t first, std::size_t size) {
    rows.write(first, points.slice(first, size).encode(options));
  });
  return rows;
}

PointBatch sum_of_points(const ScalarBatch& k, const PointBatch& p, bool public_scalars, Options options) {
  options.public_scalars = public_scalars;
  RunningSum sum(p.curve(), options);
  bool failed = false;
  in_slices({p.curve(), options}, detail::paired_size(k, p), [&](std::size_t first, std::size_t size) {
    failed = failed || sum.add(part_of(k, first, size), part_of(p, first, size)).has_value();
  });
  return sum.total();
}

ScalarBatch sum_of_scalars(const ScalarBatch& a, const ScalarBatch& b, const Options& options) {
  std::optional<ScalarBatch> total;
  in_slices({a.curve(), options}, detail::paired_size(a, b), [&](std::size_t first, std::size_t size) {
    const ScalarBatch part = sum_of_products(part_of(a, first, size), part_of(b, first, size), options);
    total = total ? add(*total, part, options) : part;
  });
  return *total;
}

/// The values as native 64-bit integers, and the statuses.
nb::tuple small_logs(const PointBatch& p, std::uint64_t bound, const Options& options) {
  Bytes values(p.size() * sizeof(std::int64_t));
  Bytes statuses(p.size());
  {
    Unlocked gil;
    for (std::size_t i = 0;
         const SmallLog& log : detail::small_logs_vartime(p, bound, options, [&] { gil.poll(); })) {
      const std::int64_t value = log.status == Status::ok ? static_cast<std::int64_t>(log.value) : -1;
      std::memcpy(&values[i * sizeof value], &value, sizeof value);
      statuses[i++] = static_cast<std::uint8_t>(log.status);
    }
  }
  return nb::make_tuple(array_of(std::move(values)), array_of(std::move(statuses)));
}

std::vector<bool> verdicts_on(const PointBatch& p, const PointBatch& q, const Options& options) {
  return equal(p, q, options);
}
std::vector<bool> verdicts_on(const ScalarBatch& a, const ScalarBatch& b, const Options& /*options*/) {
  return equal(a, b);
}

/// A copy in which the items with these statuses have failed, as a pickle needs.
PointBatch with_statuses(const PointBatch& points, ByteView statuses) {
  const detail::DecodedPoints from = BatchAccess::points(points);
  detail::PointBlock block(points.size(), from.block->words);
  if (block.size != 0) block.copy(0, *from.block, from.first, block.size);
  for (std::size_t i = 0; i < block.size; ++i) {
    if (statuses[i] != 0) block.fail(i, static_cast<Status>(statuses[i]));
  }
  return BatchAccess::make(points.curve(), std::move(block));
}
ScalarBatch with_statuses(const ScalarBatch& scalars, ByteView statuses) {
  detail::ScalarRecords records(scalars.size(), scalars.curve().scalar_size());
  std::ranges::copy(BatchAccess::bytes(scalars), records.bytes.begin());
  for (std::size_t i = 0; i < scalars.size(); ++i)
    records.statuses[i] = statuses[i] != 0 ? static_cast<Status>(statuses[i]) : scalars.status(i);
  return BatchAccess::make(scalars.curve(), std::move(records));
}

template <class Batch>
nb::class_<Batch> add_batch(nb::module_& module, const char* name) {
  const auto take = [](const Batch& batch, const Indexes& indexes) {
    return made_in_slices(batch.curve(), indexes.size(), [&](std::size_t first, std::size_t size) {
      std::vector<Batch> items{batch.slice(0, 0)};
      for (std::size_t i = first; i < first + size; ++i)
        items.push_back(batch[static_cast<std::size_t>(indexes(i))]);
      return Batch::join(items);
    });
  };
  const auto statuses = [](const Batch& batch) {
    Bytes all(batch.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<std::uint8_t>(batch.status(i));
    return array_of(std::move(all));
  };
  const auto failing = [](const Batch& batch, nb::handle given) {
    const Buffer all(given);
    if (all.view().size() != batch.size()) throw std::invalid_argument("each item needs one status");
    return with_statuses(batch, all.view());
  };
  const auto compare = [](const Batch& a, const Batch& b, const Options& options) {
    Bytes verdicts(detail::paired_size(a, b));
    in_slices({a.curve(), options}, verdicts.size(), [&](std::size_t first, std::size_t size) {
      const std::vector<bool> some = verdicts_on(part_of(a, first, size), part_of(b, first, size), options);
      std::copy(some.begin(), some.end(), verdicts.data() + first);
    });
    return array_of(std::move(verdicts));
  };
  const auto total = [](const Batch& batch, const std::optional<GroupNumbers>& numbers, std::size_t count,
                        const Options& options) {
    const Groups groups{numbers ? std::span(numbers->data(), numbers->size()) : decltype(Groups::numbers)(),
                        count};
    Unlocked gil;
    return detail::totals(batch, numbers ? &groups : nullptr, options, [&] { gil.poll(); });
  };
  return nb::class_<Batch>(module, name)
      .def("sum", total, nb::arg().none(), nb::arg(), nb::arg())
      .def("__len__", [](const Batch& batch) { return batch.size(); })
      .def("ok", [](const Batch& batch) { return batch.ok(); })
      // A copy, since a slice would keep the whole batch in memory.
      .def("slice", [](const Batch& batch, std::size_t first,
                       std::size_t count) { return Batch::join({batch.slice(first, count)}); })
      .def("take", take)
      .def("statuses", statuses)
      .def("with_statuses", failing)
      .def("equal", compare)
      .def_static("join", &Batch::join, nb::call_guard<Unlocked>())
      .def_static("hash",
                  [](const Curve& curve, nb::handle tag, nb::handle messages, const Options& options) {
                    const Buffer domain(tag);
                    return from_strings({curve, options}, messages, [&](const auto& some) {
                      return Batch::hash(curve, domain.view(), some, options);
                    });
                  });
}

void add_scalars(nb::module_& module) {
  add_batch<ScalarBatch>(module, "Scalars")
      .def_static("decode",
                  [](const Curve& curve, nb::handle items, int format, bool below_order) {
                    return from_strings(curve, items, [&](const auto& some) {
                      return below_order ? ScalarBatch::decode(curve, some, in_format({}, format))
                                         : detail::decode_unreduced(curve, some);
                    });
                  })
      .def_static("reduce",
                  [](const Curve& curve, nb::handle items, int format, const Options& options) {
                    return from_strings({curve, options}, items, [&](const auto& some) {
                      return ScalarBatch::reduce(curve, some, in_format(options, format));
                    });
                  })
      .def_static(
          "of_keys",
          [](const Curve& curve, const std::vector<const PrivateKey*>& keys, const Options& /*options*/) {
            return made_in_slices(curve, keys.size(), [&](std::size_t first, std::size_t size) {
              return ScalarBatch::of(curve, copies_of(keys, first, size));
            });
          })
      .def_static("random",
                  [](const Curve& curve, std::size_t count) {
                    detail::require_room(count, detail::bytes_to_draw(curve.scalar_size()));
                    return made_in_slices(curve, count, [&](std::size_t /*first*/, std::size_t size) {
                      return ScalarBatch::random(curve, size);
                    });
                  })
      .def("array", [](const ScalarBatch& k, int format) {
        detail::ScalarRecords records = detail::encode_all(k, in_format({}, format));
        return array_of(std::move(records.bytes), records.size);
      });
  using One = Itemwise<ScalarBatch, ScalarBatch>;
  using Two = Itemwise<ScalarBatch, ScalarBatch, ScalarBatch>;
  Two::add(module, "add_scalars", add);
  Two::add(module, "subtract_scalars", subtract);
  Two::add(module, "multiply_scalars", multiply);
  One::add(module, "negate_scalars", negate);
  One::add(module, "invert", invert);
  module.def("dot", sum_of_scalars);
}

void add_points(nb::module_& module) {
  add_batch<PointBatch>(module, "Points")
      .def_static("decode", decode_points)
      .def_static("of_keys",
                  [](const Curve& curve, const std::vector<const PublicKey*>& keys, const Options& options) {
                    return made_in_slices(
                        {curve, options}, keys.size(), [&](std::size_t first, std::size_t size) {
                          return PointBatch::of(curve, copies_of(keys, first, size), options);
                        });
                  })
      .def("small_log", small_logs)
      .def("encode", encode_points)
      .def_static("from_uniform", [](const Curve& curve, nb::handle items, const Options& options) {
        return from_strings({curve, options}, items,
                            [&](const auto& some) { return PointBatch::from_uniform(curve, some, options); });
      });
  nb::class_<PreparedPoint>(module, "PreparedPoint").def(nb::init<const PointBatch&>());
  using One = Itemwise<PointBatch, PointBatch>;
  using Two = Itemwise<PointBatch, PointBatch, PointBatch>;
  Two::add(module, "add", add);
  Two::add(module, "subtract", subtract);
  One::add(module, "negate", negate);
  One::add(module, "twice", twice);
  One::add(module, "in_weierstrass_form", detail::in_weierstrass_form);
  One::add(module, "require_subgroup", require_subgroup);
  Itemwise<PointBatch, ScalarBatch, PointBatch>::add(module, "multiply", multiply);
  Itemwise<PointBatch, ScalarBatch>::add(module, "multiply_generator", multiply_generator);
  module.def("multiply_add", [](const ScalarBatch& a, const PointsOrPrepared& p, const ScalarBatch& b,
                                const PointsOrPrepared& q, const Options& options) {
    const std::size_t count =
        detail::common_size(detail::size_of_product(a, p), detail::size_of_product(b, q));
    return made_in_slices({a.curve(), options}, count, [&](std::size_t first, std::size_t size) {
      return multiply_add(part_of(a, first, size), part_of(p, first, size), part_of(b, first, size),
                          part_of(q, first, size), options);
    });
  });
  module.def("multiply_prepared", [](const ScalarBatch& k, const PreparedPoint& p, const Options& options) {
    return made_in_slices({k.curve(), options}, k.size(), [&](std::size_t first, std::size_t size) {
      return multiply(k.slice(first, size), p, options);
    });
  });
  module.def("sum_of_products", sum_of_points);
}

}  // namespace

void add_batches(nb::module_& module) {
  add_scalars(module);
  add_points(module);
}

}  // namespace parcurve::python
