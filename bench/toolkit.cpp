// The family toolkit/: each operation of parcurve/batch.hpp on one thread, beside the plainer way to its
// answer.
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

#include "common/descriptors.hpp"
#include "parcurve/batch.hpp"
#include "parcurve/parcurve.h"
#include "suite.hpp"

namespace parcurve::bench {
namespace {

constexpr std::size_t sum_terms = 65536;

struct Values {
  Values(const Curve& curve, std::size_t count)
      : work(Workload::make(curve, count)),
        k(ScalarBatch::decode(curve, work->scalars).slice(0, count)),
        p(PointBatch::decode(curve, work->points)) {}

  std::shared_ptr<const Workload> work;
  ScalarBatch k;
  PointBatch p;
};

PointBatch generator_of(const Values& v) { return multiply_generator(multiply(v.k[0], invert(v.k[0]))); }

void check_same(const PointBatch& p, const PointBatch& q) {
  check(equal(p, q) == std::vector(p.size(), true));
}

/// A workload's point i is its scalar i + 1 times G, so the sum needs only one product.
PointBatch expected_sum(const Values& v) {
  const ScalarBatch logarithms = ScalarBatch::decode(v.k.curve(), v.work->scalars).slice(1, v.k.size());
  return multiply_generator(sum_of_products(v.k, logarithms));
}

void add_sums(Suite& suite, const Curve& curve) {
  for (const bool is_public : {true, false}) {
    const char* work = is_public ? "public-sum" : "secret-sum";
    suite.add({"toolkit", curve.name(), work, "parcurve"}, [=] {
      const Values v(curve, sum_terms);
      const auto sum = [=] { return sum_of_products(v.k, v.p, {.threads = 1, .public_scalars = is_public}); };
      check_same(sum(), expected_sum(v));
      return timed(sum_terms, sum);
    });
    suite.add({"toolkit", curve.name(), work, "separate"}, [=] {
      const Values v(curve, headline_requests);
      return timed(headline_requests, [=] { return multiply(v.k, v.p, one_thread()); });
    });
  }
}

/// Runs the parcurve beside this program, from its start to its exit.
void add_command(Suite& suite, const Curve& curve, PointFormat format, bool sum) {
  const char* work = format == PointFormat::compressed ? "mul-sum-compressed" : "mul-sum";
  suite.add({"toolkit", curve.name(), work, sum ? "parcurve" : "separate"}, [=] {
    const Values v(curve, sum_terms);
    const Results points = v.p.encode({.format = format});
    std::string text;
    for (std::size_t i = 0; i < sum_terms; ++i)
      text += to_hex(v.work->scalars[i]) + ' ' + to_hex(points[i].point) + '\n';
    const auto files = std::make_shared<std::array<cli::Descriptor, 2>>();
    for (cli::Descriptor& file : *files) file = cli::Descriptor(memfd_create("requests", 0));
    check(cli::write_waiting(*(*files)[0], as_bytes(text)));
    const auto run = [=] {
      const auto path = [&](std::size_t i) {
        return lseek(*(*files)[i], 0, SEEK_SET), "/dev/fd/" + std::to_string(*(*files)[i]);
      };
      Names words{std::filesystem::read_symlink("/proc/self/exe").replace_filename("parcurve"),
                  "mul",
                  "--curve",
                  curve.name(),
                  "--threads",
                  "1",
                  "--public-scalars",
                  "-i",
                  path(0),
                  "-o",
                  path(1)};
      if (sum) words.emplace_back("--sum");
      std::vector<char*> argv(words.size() + 1);
      std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
      pid_t child = 0;
      int status = -1;
      check(posix_spawn(&child, argv[0], nullptr, nullptr, argv.data(), environ) == 0 &&
            waitpid(child, &status, 0) == child && status == 0);
      return status;
    };
    run();
    const std::string expected = to_hex((sum ? expected_sum(v) : multiply(v.k[0], v.p[0])).encode()[0].point);
    std::string answer(expected.size(), ' ');
    check(pread(*(*files)[1], answer.data(), answer.size(), 0) > 0 && answer == expected);
    return timed(sum_terms, run);
  });
}

void add_operations(Suite& suite, const Curve& curve) {
  using Operation = std::function<PointBatch()>;
  // Each is checked against its last argument, which is also timed beside it.
  const auto add_pair = [&](const char* work, const char* other,
                            std::array<Operation, 2> (*make)(const Values&)) {
    for (const std::size_t which : {0, 1}) {
      suite.add({"toolkit", curve.name(), work, which == 0 ? "parcurve" : other}, [=] {
        const auto both = make(Values(curve, headline_requests));
        check_same(both[0](), both[1]());
        return timed(headline_requests, both[which]);
      });
    }
  };
  // The point is G, which only multiply_generator knows.
  add_pair("prepared", "generator", [](const Values& v) -> std::array<Operation, 2> {
    return {[=, point = PreparedPoint(generator_of(v))] { return multiply(v.k, point, one_thread()); },
            [=] { return multiply_generator(v.k, one_thread()); }};
  });
  add_pair("one-point", "generator", [](const Values& v) -> std::array<Operation, 2> {
    return {[=, point = generator_of(v)] { return multiply(v.k, point, one_thread()); },
            [=] { return multiply_generator(v.k, one_thread()); }};
  });
  add_pair("two-points", "generator", [](const Values& v) -> std::array<Operation, 2> {
    const ScalarBatch b = invert(v.k);
    return {[=, point = generator_of(v)] { return multiply_add(v.k, point, b, point, one_thread()); },
            [=] {
              return add(multiply_generator(v.k, one_thread()), multiply_generator(b, one_thread()),
                         one_thread());
            }};
  });
  add_pair("multiply-add", "separate", [](const Values& v) -> std::array<Operation, 2> {
    const ScalarBatch b = invert(v.k);
    const PointBatch q = twice(v.p);
    return {
        [=] { return multiply_add(v.k, v.p, b, q, one_thread()); },
        [=] { return add(multiply(v.k, v.p, one_thread()), multiply(b, q, one_thread()), one_thread()); }};
  });

  suite.add({"toolkit", curve.name(), "add", "parcurve"}, [=] {
    const Values v(curve, headline_requests + 1);
    const auto sums = [p = v.p.slice(0, headline_requests), q = v.p.slice(1, headline_requests)] {
      return add(p, q, one_thread());
    };
    check(to_hex(sums().encode()[0].point) == to_hex(curve.add(v.work->points[0], v.work->points[1])));
    return timed(headline_requests, sums);
  });
  for (const std::size_t members : {sum_terms, std::size_t{8}}) {
    suite.add({"toolkit", curve.name(), "add", members == sum_terms ? "total" : "totals-of-8"}, [=] {
      const Values v(curve, sum_terms);
      std::vector<std::size_t> groups(sum_terms);
      for (std::size_t i = 0; i < sum_terms; ++i) groups[i] = i * 7919 % (sum_terms / members);
      const auto totals = [=](const auto& terms) {
        return sum(terms, {groups, sum_terms / members}, one_thread());
      };
      check_same(totals(v.p),
                 multiply_generator(totals(ScalarBatch::decode(curve, v.work->scalars).slice(1, sum_terms))));
      return timed(sum_terms, [=] { return totals(v.p); });
    });
  }
  suite.add({"toolkit", curve.name(), "small-log-32", "parcurve"}, [=] {
    static constexpr std::int64_t last = UINT32_MAX;
    const auto value = [point = multiply_generator(ScalarBatch::of(curve, {&last, 1}))] {
      return small_log_vartime(point, last + 1, one_thread())[0].value;
    };
    check(value() == last);
    return timed(1, value);
  });
  // Curve::add, on points in each format.
  for (const PointFormat format : {PointFormat::compressed, PointFormat::uncompressed}) {
    suite.add(
        {"toolkit", curve.name(), "add", format == PointFormat::compressed ? "compressed" : "uncompressed"},
        [=] {
          return timed(1, [=, work = Workload::make(curve, 2, format)] {
            return curve.add(work->points[0], work->points[1]);
          });
        });
  }
}

/// Decodes, multiplies and encodes.
Bytes through_c(const parcurve_curve* curve, std::span<const parcurve_bytes> scalars,
                std::span<const parcurve_bytes> points) {
  const std::size_t stride = parcurve_point_size(curve, PARCURVE_COMPRESSED);
  Bytes answers(points.size() * stride);
  const parcurve_output out{answers.data(), stride, points.size(), nullptr, nullptr};
  parcurve_scalars* k = nullptr;
  parcurve_points* p = nullptr;
  parcurve_points* products = nullptr;
  check(parcurve_scalars_decode(curve, scalars.data(), scalars.size(), &k) == PARCURVE_OK &&
        parcurve_points_decode(curve, PARCURVE_COMPRESSED, points.data(), points.size(), &p) == PARCURVE_OK &&
        parcurve_multiply(curve, k, p, &products) == PARCURVE_OK &&
        parcurve_points_encode(curve, PARCURVE_COMPRESSED, products, &out) == PARCURVE_OK);
  parcurve_scalars_free(k);
  parcurve_points_free(p);
  parcurve_points_free(products);
  return answers;
}

void add_c(Suite& suite, const Curve& curve) {
  suite.add({"toolkit", curve.name(), "from-c", "parcurve"}, [=] {
    const auto work = Workload::make(curve, headline_requests);
    parcurve_curve* loaded = nullptr;
    parcurve_curve* configured = nullptr;
    check(parcurve_curve_load(curve.name().c_str(), &loaded, nullptr, 0) == PARCURVE_OK &&
          parcurve_curve_configure(loaded, 1, nullptr, &configured) == PARCURVE_OK);
    parcurve_curve_free(loaded);
    std::vector<parcurve_bytes> scalars;
    std::vector<parcurve_bytes> points;
    for (const auto& [k, p] : work->requests) {
      scalars.push_back({k.data(), k.size()});
      points.push_back({p.data(), p.size()});
    }
    const auto run = [=, owner = work,
                      handle = std::shared_ptr<parcurve_curve>(configured, parcurve_curve_free)] {
      return through_c(handle.get(), scalars, points);
    };
    check(to_hex(run()).ends_with(to_hex(reference_product(curve, work->requests.back()))));
    return timed(headline_requests, run);
  });
  suite.add({"toolkit", curve.name(), "from-c", "c++"}, [=] {
    return timed(headline_requests, [=, work = Workload::make(curve, headline_requests)] {
      const ScalarBatch k = ScalarBatch::decode(curve, std::span(work->scalars).first(headline_requests));
      return multiply(k, PointBatch::decode(curve, work->points, one_thread()), one_thread())
          .encode(one_thread());
    });
  });
}

}  // namespace

void add_toolkit_family(Suite& suite) {
  if (suite.custom()) return;
  const Curve secp256k1 = Curve::named("secp256k1");
  add_sums(suite, secp256k1);
  for (const PointFormat format : {PointFormat::uncompressed, PointFormat::compressed}) {
    for (const bool sum : {true, false}) add_command(suite, secp256k1, format, sum);
  }
  for (const Curve& curve : {secp256k1, Curve::named("P-256")}) add_operations(suite, curve);
  add_c(suite, Curve::named("P-256"));
}

}  // namespace parcurve::bench
