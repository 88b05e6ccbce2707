#include "capi/boundary.hpp"
#include "support/room.hpp"

using namespace parcurve;
using namespace parcurve::detail::capi;

namespace {

template <class Handle>
parcurve_status status_of(const Handle* batch, size_t index) {
  if (batch == nullptr) return PARCURVE_NULL_POINTER;
  return index < batch->value.size() ? static_cast<parcurve_status>(batch->value.status(index))
                                     : +PARCURVE_OUT_OF_RANGE;
}

template <class Handle>
parcurve_status joined(const parcurve_curve* curve, const Handle* const* batches, size_t count,
                       Handle** out) {
  using Batch = decltype(Handle::value);
  return made(curve, out, [&](Context c) {
    require(batches != nullptr || count == 0, PARCURVE_NULL_POINTER);
    std::vector all{Batch::decode(c.curve, std::span<const ByteView>())};
    for (size_t i = 0; i < count; ++i) all.push_back(on(c, batches[i]));
    return Batch::join(all);
  });
}

template <class Handle, class Compare>
parcurve_status compared(const parcurve_curve* curve, const Handle* a, const Handle* b, uint8_t* verdicts,
                         size_t capacity, Compare compare) {
  return guarded(curve, [&](Context c) {
    const size_t count = paired(c, a, b);
    require(verdicts != nullptr || count == 0, PARCURVE_NULL_POINTER);
    require(capacity >= count, PARCURVE_SHORT_BUFFER);
    const std::vector<bool> same = compare(c);
    std::copy(same.begin(), same.end(), verdicts);
    return PARCURVE_OK;
  });
}

/// Calls the overload that takes these handles' batches, and then the options.
template <class Out, class... In>
parcurve_status run(
    std::type_identity_t<decltype(Out::value) (*)(const decltype(In::value)&..., const Options&)> operation,
    const parcurve_curve* curve, Out** out, const In*... in) {
  return made(curve, out, [&](Context c) {
    paired(c, in...);
    return operation(in->value..., c.options);
  });
}

PointBatch sum_vartime(const ScalarBatch& k, const PointBatch& p, const Options& options) {
  Options revealing = options;
  revealing.public_scalars = true;
  return sum_of_products(k, p, revealing);
}

}  // namespace

parcurve_status parcurve_scalars_decode(const parcurve_curve* curve, const parcurve_bytes* scalars,
                                        size_t count, parcurve_scalars** out) {
  return parcurve_scalars_decode_as(curve, PARCURVE_COMPRESSED, scalars, count, out);
}
parcurve_status parcurve_scalars_decode_as(const parcurve_curve* curve, parcurve_format format,
                                           const parcurve_bytes* scalars, size_t count,
                                           parcurve_scalars** out) {
  return made(curve, out, [&](Context c) {
    return ScalarBatch::decode(c.curve, views(scalars, count), with_format(c, format));
  });
}
parcurve_status parcurve_scalars_reduce(const parcurve_curve* curve, const parcurve_bytes* numbers,
                                        size_t count, parcurve_scalars** out) {
  return parcurve_scalars_reduce_as(curve, PARCURVE_COMPRESSED, numbers, count, out);
}
parcurve_status parcurve_scalars_reduce_as(const parcurve_curve* curve, parcurve_format format,
                                           const parcurve_bytes* numbers, size_t count,
                                           parcurve_scalars** out) {
  return made(curve, out, [&](Context c) {
    return ScalarBatch::reduce(c.curve, views(numbers, count), with_format(c, format));
  });
}
parcurve_status parcurve_scalars_of_integers(const parcurve_curve* curve, const int64_t* numbers,
                                             size_t count, parcurve_scalars** out) {
  return made(curve, out, [&](Context c) {
    require(numbers != nullptr || count == 0, PARCURVE_NULL_POINTER);
    detail::require_room(count, c.curve.scalar_size());
    return ScalarBatch::of(c.curve, {numbers, count}, c.options);
  });
}
parcurve_status parcurve_scalars_random(const parcurve_curve* curve, size_t count, parcurve_scalars** out) {
  return made(curve, out, [&](Context c) { return ScalarBatch::random(c.curve, count); });
}
parcurve_status parcurve_scalars_hash(const parcurve_curve* curve, parcurve_bytes domain,
                                      const parcurve_bytes* messages, size_t count, parcurve_scalars** out) {
  return made(curve, out, [&](Context c) {
    return ScalarBatch::hash(c.curve, view_of_domain(domain), views(messages, count), c.options);
  });
}
parcurve_status parcurve_scalars_encode(const parcurve_curve* curve, const parcurve_scalars* k,
                                        const parcurve_output* out) {
  return parcurve_scalars_encode_as(curve, PARCURVE_COMPRESSED, k, out);
}
parcurve_status parcurve_scalars_encode_as(const parcurve_curve* curve, parcurve_format format,
                                           const parcurve_scalars* k, const parcurve_output* out) {
  return guarded(curve, [&](Context c) {
    const ScalarBatch& batch = on(c, k);
    const detail::ScalarRecords records = detail::encode_all(batch, with_format(c, format));
    const auto record = detail::records_of(records.bytes, records.size);
    return Output(out, batch.size(), records.size).write([&](size_t i) {
      return Result{batch.status(i), batch.status(i) == Status::ok ? record(i) : ByteView()};
    });
  });
}
void parcurve_scalars_free(parcurve_scalars* k) { delete k; }

size_t parcurve_scalars_count(const parcurve_scalars* k) { return k != nullptr ? k->value.size() : 0; }
parcurve_status parcurve_scalars_status(const parcurve_scalars* k, size_t index) {
  return status_of(k, index);
}
parcurve_status parcurve_scalars_slice(const parcurve_curve* curve, const parcurve_scalars* k, size_t first,
                                       size_t count, parcurve_scalars** out) {
  return made(curve, out, [&](Context c) { return on(c, k).slice(first, count); });
}
parcurve_status parcurve_scalars_join(const parcurve_curve* curve, const parcurve_scalars* const* batches,
                                      size_t count, parcurve_scalars** out) {
  return joined(curve, batches, count, out);
}
parcurve_status parcurve_scalars_equal(const parcurve_curve* curve, const parcurve_scalars* a,
                                       const parcurve_scalars* b, uint8_t* equal, size_t capacity) {
  return compared(curve, a, b, equal, capacity,
                  [&](Context /*c*/) { return parcurve::equal(a->value, b->value); });
}

parcurve_status parcurve_scalars_add(const parcurve_curve* curve, const parcurve_scalars* a,
                                     const parcurve_scalars* b, parcurve_scalars** out) {
  return run(add, curve, out, a, b);
}
parcurve_status parcurve_scalars_subtract(const parcurve_curve* curve, const parcurve_scalars* a,
                                          const parcurve_scalars* b, parcurve_scalars** out) {
  return run(subtract, curve, out, a, b);
}
parcurve_status parcurve_scalars_multiply(const parcurve_curve* curve, const parcurve_scalars* a,
                                          const parcurve_scalars* b, parcurve_scalars** out) {
  return run(multiply, curve, out, a, b);
}
parcurve_status parcurve_scalars_sum_of_products(const parcurve_curve* curve, const parcurve_scalars* a,
                                                 const parcurve_scalars* b, parcurve_scalars** out) {
  return run(sum_of_products, curve, out, a, b);
}
parcurve_status parcurve_scalars_negate(const parcurve_curve* curve, const parcurve_scalars* a,
                                        parcurve_scalars** out) {
  return run(negate, curve, out, a);
}
parcurve_status parcurve_scalars_invert(const parcurve_curve* curve, const parcurve_scalars* a,
                                        parcurve_scalars** out) {
  return run(invert, curve, out, a);
}

parcurve_status parcurve_points_decode(const parcurve_curve* curve, parcurve_format format,
                                       const parcurve_bytes* points, size_t count, parcurve_points** out) {
  return made(curve, out, [&](Context c) {
    return PointBatch::decode(c.curve, views(points, count), with_format(c, format));
  });
}
parcurve_status parcurve_points_hash(const parcurve_curve* curve, parcurve_bytes domain,
                                     const parcurve_bytes* messages, size_t count, parcurve_points** out) {
  return made(curve, out, [&](Context c) {
    return PointBatch::hash(c.curve, view_of_domain(domain), views(messages, count), c.options);
  });
}
parcurve_status parcurve_points_from_uniform(const parcurve_curve* curve, const parcurve_bytes* uniform,
                                             size_t count, parcurve_points** out) {
  return made(curve, out,
              [&](Context c) { return PointBatch::from_uniform(c.curve, views(uniform, count), c.options); });
}
parcurve_status parcurve_points_generator(const parcurve_curve* curve, parcurve_points** out) {
  return made(curve, out,
              [&](Context c) { return PointBatch::decode(c.curve, c.curve.generator(), c.options); });
}
parcurve_status parcurve_points_encode(const parcurve_curve* curve, parcurve_format format,
                                       const parcurve_points* p, const parcurve_output* out) {
  return guarded(curve, [&](Context c) {
    const Output output(out, on(c, p).size(), parcurve_point_size(curve, format));
    const Results results = p->value.encode(with_format(c, format));
    return output.write([&](size_t i) { return results[i]; });
  });
}
void parcurve_points_free(parcurve_points* p) { delete p; }

size_t parcurve_points_count(const parcurve_points* p) { return p != nullptr ? p->value.size() : 0; }
parcurve_status parcurve_points_status(const parcurve_points* p, size_t index) { return status_of(p, index); }
parcurve_status parcurve_points_slice(const parcurve_curve* curve, const parcurve_points* p, size_t first,
                                      size_t count, parcurve_points** out) {
  return made(curve, out, [&](Context c) { return on(c, p).slice(first, count); });
}
parcurve_status parcurve_points_join(const parcurve_curve* curve, const parcurve_points* const* batches,
                                     size_t count, parcurve_points** out) {
  return joined(curve, batches, count, out);
}
parcurve_status parcurve_points_equal(const parcurve_curve* curve, const parcurve_points* p,
                                      const parcurve_points* q, uint8_t* equal, size_t capacity) {
  return compared(curve, p, q, equal, capacity,
                  [&](Context c) { return parcurve::equal(p->value, q->value, c.options); });
}

parcurve_status parcurve_points_add(const parcurve_curve* curve, const parcurve_points* p,
                                    const parcurve_points* q, parcurve_points** out) {
  return run(add, curve, out, p, q);
}
parcurve_status parcurve_points_subtract(const parcurve_curve* curve, const parcurve_points* p,
                                         const parcurve_points* q, parcurve_points** out) {
  return run(subtract, curve, out, p, q);
}
parcurve_status parcurve_points_negate(const parcurve_curve* curve, const parcurve_points* p,
                                       parcurve_points** out) {
  return run(negate, curve, out, p);
}
parcurve_status parcurve_points_twice(const parcurve_curve* curve, const parcurve_points* p,
                                      parcurve_points** out) {
  return run(twice, curve, out, p);
}
parcurve_status parcurve_points_require_subgroup(const parcurve_curve* curve, const parcurve_points* p,
                                                 parcurve_points** out) {
  return run(require_subgroup, curve, out, p);
}

parcurve_status parcurve_multiply(const parcurve_curve* curve, const parcurve_scalars* k,
                                  const parcurve_points* p, parcurve_points** out) {
  return run(multiply, curve, out, k, p);
}
parcurve_status parcurve_sum_of_products(const parcurve_curve* curve, const parcurve_scalars* k,
                                         const parcurve_points* p, parcurve_points** out) {
  return run(sum_of_products, curve, out, k, p);
}
parcurve_status parcurve_sum_of_products_vartime(const parcurve_curve* curve, const parcurve_scalars* k,
                                                 const parcurve_points* p, parcurve_points** out) {
  return run(sum_vartime, curve, out, k, p);
}
parcurve_status parcurve_multiply_generator(const parcurve_curve* curve, const parcurve_scalars* k,
                                            parcurve_points** out) {
  return run(multiply_generator, curve, out, k);
}
parcurve_status parcurve_multiply_add(const parcurve_curve* curve, const parcurve_scalars* a,
                                      const parcurve_points* p, const parcurve_scalars* b,
                                      const parcurve_points* q, parcurve_points** out) {
  return run(multiply_add, curve, out, a, p, b, q);
}

parcurve_status parcurve_prepare(const parcurve_curve* curve, const parcurve_points* point,
                                 parcurve_prepared** out) {
  return made(curve, out, [&](Context c) {
    require(on(c, point).size() == 1, PARCURVE_SIZES_DIFFER);
    return PreparedPoint(point->value);
  });
}
parcurve_status parcurve_multiply_prepared(const parcurve_curve* curve, const parcurve_scalars* k,
                                           const parcurve_prepared* p, parcurve_points** out) {
  return made(curve, out, [&](Context c) { return multiply(on(c, k), on(c, p), c.options); });
}
parcurve_status parcurve_multiply_add_prepared(const parcurve_curve* curve, const parcurve_scalars* a,
                                               const parcurve_prepared* p, const parcurve_scalars* b,
                                               const parcurve_points* q, parcurve_points** out) {
  return made(curve, out, [&](Context c) {
    paired(c, a, b, q);
    return multiply_add(a->value, on(c, p), b->value, q->value, c.options);
  });
}
parcurve_status parcurve_multiply_add_both_prepared(const parcurve_curve* curve, const parcurve_scalars* a,
                                                    const parcurve_prepared* p, const parcurve_scalars* b,
                                                    const parcurve_prepared* q, parcurve_points** out) {
  return made(curve, out, [&](Context c) {
    paired(c, a, b);
    return multiply_add(a->value, on(c, p), b->value, on(c, q), c.options);
  });
}
void parcurve_prepared_free(parcurve_prepared* p) { delete p; }
