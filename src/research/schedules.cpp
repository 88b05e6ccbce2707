#include "research/schedules.hpp"

#include "parcurve/research/formulas.hpp"
#include "parcurve/support/text.hpp"
#include "research/catalogue.hpp"
#include "research/strategies.hpp"

namespace parcurve::detail {

Schedule schedule_named(std::string_view form, std::string_view coordinates, Operation operation,
                        std::size_t multipliers, Constants constants) {
  // The first prime past a million for which the general coefficients make a complete Edwards curve.
  mpz_class p = 1'000'000;
  do {
    mpz_nextprime(p.get_mpz_t(), p.get_mpz_t());
  } while (!EdwardsForm{general_a, general_b}.is_complete(p));
  return schedule_on({.form = std::string(form), .modulus = p, .a = general_a, .b = general_b}, coordinates,
                     operation, multipliers, constants);
}

Schedule schedule_on(const CurveParameters& curve, std::string_view coordinates, Operation operation,
                     std::size_t multipliers, Constants constants) {
  const std::string_view form = curve.form;
  std::optional<Schedule> schedule;
  std::vector<std::string_view> possible;
  each_law([&]<class Form, class Coordinates>(std::type_identity<Form>, std::type_identity<Coordinates>) {
    if (Form::name != form) return;
    possible.push_back(Coordinates::name);
    if (Coordinates::name != coordinates) return;
    schedule =
        schedule_formula<Coordinates>(curve.modulus, form_of<Form>(curve), operation, multipliers, constants);
  });
  if (schedule) return *schedule;
  if (possible.empty()) throw std::invalid_argument("there is no such form: " + printable(form));
  throw std::invalid_argument("the " + printable(form) + " form has no " + printable(coordinates) +
                              " coordinates; use one of: " + joined(possible));
}

}  // namespace parcurve::detail

double parcurve::research::counted_critical_path(std::string_view strategy, std::size_t bits,
                                                 std::size_t requests, std::size_t threads) {
  using namespace detail;
  std::size_t granted = 0;
  run_team(threads, [&](std::size_t member, std::size_t members) {
    if (member == 0) granted = members;
  });
  if (granted != threads)
    throw std::runtime_error("counting needs OpenMP to grant " + std::to_string(threads) + " threads");

  gmp_randclass random(gmp_randinit_lc_2exp_size, 128);
  std::vector<Scalar> scalars(requests);
  for (Scalar& k : scalars) k = Scalar(random.get_z_bits(bits), bits);
  const CountingGroup group;
  const std::vector<CountingGroup::Point> points(requests);
  const auto binary = [](const auto& g, const Scalar& k, const auto& p) {
    return left_to_right_vartime(g, k, p);
  };
  bool known = false;
  each_strategy([&](std::string_view name, bool /*constant_time*/, auto run) {
    known = known || name == strategy;
    if (name == strategy) multiply_all(run, group, scalars, points, binary, threads);
  });
  if (!known) throw std::invalid_argument("there is no such strategy: " + printable(strategy));
  return group.critical_path();
}
