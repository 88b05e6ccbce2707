#include <cstdio>

#include "capi/boundary.hpp"
#include "engine/pipeline/target.hpp"
#include "parcurve/devices.hpp"
#include "parcurve/support/backend_names.hpp"
#include "parcurve/support/team.hpp"

using namespace parcurve;
using namespace parcurve::detail::capi;

static_assert(static_cast<int>(Status::not_uncompressed) == PARCURVE_NOT_UNCOMPRESSED);
static_assert(static_cast<int>(Status::noncanonical_r) == PARCURVE_NONCANONICAL_R);
static_assert(static_cast<int>(PointFormat::rfc8032) == PARCURVE_RFC8032);

const char* parcurve_version() { return PARCURVE_VERSION; }

const char* parcurve_status_message(parcurve_status status) {
  // Each description is a literal, so it ends in a zero.
  if (status >= PARCURVE_OK && status <= UINT8_MAX && status != PARCURVE_BAD_SIGNATURE)
    return describe(static_cast<Status>(status)).data();
  switch (status) {
    case PARCURVE_BAD_SIGNATURE:
      return "the signature does not match; for ECDSA, parcurve_ecdsa_explain_mismatch says if its format or "
             "hash is why";
    case PARCURVE_NULL_POINTER:
      return "a pointer that is needed is null";
    case PARCURVE_SHORT_BUFFER:
      return "the output has room for too few items, or its stride is too short";
    case PARCURVE_WRONG_CURVE:
      return "a batch, key or prepared point is from another curve";
    case PARCURVE_SIZES_DIFFER:
      return "the counts of items do not pair: they must be equal, or one of them 1";
    case PARCURVE_OUT_OF_RANGE:
      return "there is no such item, group or device";
    case PARCURVE_INVALID_ARGUMENT:
      return "an argument is invalid: a curve, back end, count of threads, format, hash, flag, rules, "
             "stride, private key, password, digest, auxiliary string, bound or empty tag";
    case PARCURVE_UNSUPPORTED:
      return "the curve does not have this operation, suite, format or back end, or the machine this back "
             "end or "
             "device";
    case PARCURVE_OUT_OF_MEMORY:
      return "there is not enough memory";
    case PARCURVE_SYSTEM_FAILURE:
      return "a file, libcrypto, a device or a back end's self-test failed";
    case PARCURVE_NEEDS_FLAG:
      return "a weak curve or hash needs PARCURVE_ALLOW_WEAK, and ECDSA on SM2 or an Edwards curve needs "
             "PARCURVE_SCHEME_ECDSA";
    default:
      return "unknown status";
  }
}

parcurve_status parcurve_curve_load(const char* name_or_file, parcurve_curve** out, char* message,
                                    size_t message_size) {
  return loaded(out, message, message_size, [&] {
    require(name_or_file != nullptr, PARCURVE_NULL_POINTER);
    return Curve::load(name_or_file);
  });
}

/// Resolves the options at once, so that a device that cannot work fails here and not in a later call.
static parcurve_curve configured(const Curve& curve, const Options& options) {
  [[maybe_unused]] const detail::Target resolved(curve, options);
  return {curve, options};
}

parcurve_status parcurve_curve_configure(const parcurve_curve* curve, size_t threads, const char* backend,
                                         parcurve_curve** out) {
  return made(curve, out, [&](const parcurve_curve& c) {
    const auto named = backend == nullptr ? Backend::automatic : detail::backend_named(backend);
    require(named && threads <= max_threads, PARCURVE_INVALID_ARGUMENT);
    return configured(c.curve, {.threads = threads,
                                .backend = *named,
                                .device = named == Backend::gpu ? c.options.device : std::nullopt});
  });
}

parcurve_status parcurve_curve_on_device(const parcurve_curve* curve, size_t device, parcurve_curve** out) {
  return made(curve, out, [&](const parcurve_curve& c) {
    return configured(c.curve, {.threads = c.options.threads, .backend = Backend::gpu, .device = device});
  });
}

parcurve_status parcurve_device_describe(size_t device, char* name, size_t name_size, int* is_gpu) try {
  const Device found = devices().at(device);
  if (name != nullptr) std::snprintf(name, name_size, "%s", found.name.c_str());
  if (is_gpu != nullptr) *is_gpu = found.is_gpu ? 1 : 0;
  return PARCURVE_OK;
} catch (...) {
  return status_of_exception();
}

parcurve_status parcurve_device_problem(size_t number, char* text, size_t text_size) try {
  const std::string problem = device_problems().at(number);
  if (text != nullptr) std::snprintf(text, text_size, "%s", problem.c_str());
  return PARCURVE_OK;
} catch (...) {
  return status_of_exception();
}

void parcurve_curve_free(parcurve_curve* curve) { delete curve; }

size_t parcurve_scalar_size(const parcurve_curve* curve) {
  return curve != nullptr ? curve->curve.scalar_size() : 0;
}

size_t parcurve_point_size(const parcurve_curve* curve, parcurve_format format) {
  size_t size = 0;
  guarded(curve, [&](const parcurve_curve& c) {
    size = c.curve.point_size(with_format(c, format).format);
    return PARCURVE_OK;
  });
  return size;
}

size_t parcurve_signature_size(const parcurve_curve* curve) {
  if (curve == nullptr || !curve->curve.has_coordinates()) return 0;
  const auto with_header = [](size_t size) { return size + (size < 128 ? 2 : size < 256 ? 3 : 4); };
  return with_header(2 * with_header(detail::bit_length(curve->curve.parameters().order) / 8 + 1));
}
