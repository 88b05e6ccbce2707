#pragma once

#include <optional>

#include "menu/catalogue.hpp"

namespace parcurve::detail {

/// Serial or Tasks, decided at run time.
struct SerialOrTasks {
  std::size_t task_threads;
};

template <class F, class Form, class Coordinates>
class Runner<SerialOrTasks, F, Form, Coordinates> {
  using Law = Formulas<Coordinates, Form>;

 public:
  Runner(const Equation<F, Form>& curve, const Form& form, SerialOrTasks executor) {
    if (executor.task_threads == 0) return;
    const std::size_t multipliers = std::clamp<std::size_t>(executor.task_threads, 2, max_multipliers);
    tasks_ = task_runner<F, Form, Coordinates>(curve, form, multipliers, executor.task_threads);
  }

  std::size_t team_size() const { return tasks_ ? tasks_->team_size() : 1; }
  [[gnu::noinline]] auto twice(const auto& curve, const auto& p) const {
    return tasks_ ? tasks_->twice(curve, p) : Law::twice(curve, p);
  }
  auto triple(const auto& curve, const auto& p) const {
    return tasks_ ? tasks_->triple(curve, p) : Law::triple(curve, p);
  }
  [[gnu::noinline]] auto add(const auto& curve, const auto& p, const auto& q) const {
    return tasks_ ? tasks_->add(curve, p, q) : Law::add(curve, p, q);
  }

 private:
  std::optional<ProgramRunner<F, Form, Coordinates>> tasks_;
};

template <class G>
class ErasedGroup final : public AnyGroup {
  using F = typename G::FieldType;
  using Element = ElementOf<F>;

 public:
  ErasedGroup(F field, const auto& form, const auto& executor, const mpz_class& scale)
      : group_(std::move(field), form, executor),
        scale_(f().from_integer(scale)),
        unscale_(f().inv(scale_)),
        scaled_(scale != 1) {}

  Affine load(std::span<const Word> x, std::span<const Word> y) const override {
    return box(AffinePoint<F>{read(x), read(y)});
  }
  Word store(const Point& p, std::span<Word> x, std::span<Word> y) const override {
    const AffinePoint<F> affine = group_.to_affine(open(p));
    write(affine.x, x);
    write(affine.y, y);
    return affine.infinity.mask();
  }

  std::size_t team_size() const override { return group_.team_size(); }
  Point infinity() const override { return box(group_.infinity()); }
  Point from_affine(const Affine& p) const override { return box(group_.from_affine(open(p))); }
  Point negate(const Point& p) const override { return box(group_.negate(open(p))); }
  Affine negate(const Affine& p) const override { return box(group_.negate(open(p))); }
  Point twice(const Point& p) const override { return box(group_.twice(open(p))); }
  Point triple(const Point& p) const override { return box(group_.triple(open(p))); }
  Point add(const Point& p, const Point& q, Inputs inputs) const override {
    return box(group_.add(open(p), open(q), inputs));
  }
  Point add_vartime(const Point& p, const Point& q) const override {
    return box(group_.add_vartime(open(p), open(q)));
  }
  Point add_vartime(const Point& p, const Affine& q) const override {
    return box(group_.add_vartime(open(p), open(q)));
  }

  Point scan(std::span<const Point> points, TableDigit digit) const override {
    typename G::Point found = open(points[0]);
    for (std::size_t i = 1; i < points.size(); ++i) {
      group_.assign_if(~ChoiceOf<F>::from_bit(nonzero_bit(i ^ digit.index)), found, open(points[i]));
    }
    group_.negate_if(ChoiceOf<F>::from_bit(digit.negative), found);
    return box(std::move(found));
  }

 private:
  const F& f() const { return group_.field(); }

  template <class T>
  static std::shared_ptr<const void> shared(T value) {
    return std::allocate_shared<T>(WipingAllocator<T>(), std::move(value));
  }
  static Point box(typename G::Point&& p) { return {shared(std::move(p))}; }
  static Affine box(AffinePoint<F>&& p) { return {shared(std::move(p))}; }
  static const auto& open(const Point& p) { return *static_cast<const typename G::Point*>(p.value.get()); }
  static const auto& open(const Affine& p) { return *static_cast<const AffinePoint<F>*>(p.value.get()); }

  Element read(std::span<const Word> words) const {
    const Element a = f().from_integer(integer_of(words));
    return scaled_ ? f().mul(a, unscale_) : a;
  }
  void write(const Element& plain, std::span<Word> words) const {
    const Element a = scaled_ ? f().mul(plain, scale_) : plain;
    if constexpr (F::constant_time) {
      SecretVector<Word> lanes(F::lanes * words.size());
      f().to_words(a, lanes);
      std::copy_n(lanes.begin(), words.size(), words.begin());
    } else {
      std::copy_n(words_of(f().to_integer(a), words.size()).begin(), words.size(), words.begin());
    }
  }

  G group_;
  Element scale_;
  Element unscale_;
  bool scaled_;
};

template <std::size_t Index>
std::unique_ptr<const AnyGroup> make_group([[maybe_unused]] const GroupRecipe& recipe) {
  std::unique_ptr<const AnyGroup> group;
  if constexpr (Index < field_count) {
    using F = typename std::tuple_element_t<Index, decltype(field_catalogue)>::Type;
    each_law([&]<class Form, class Coordinates>(std::type_identity<Form>, std::type_identity<Coordinates>) {
      constexpr FieldKind kind = std::get<Index>(field_catalogue).kind;
      constexpr bool lanes = kind == FieldKind::lanes_executor;
      if constexpr ((kind == FieldKind::binary) == std::is_same_v<Form, BinaryForm> &&
                    !(lanes && std::is_same_v<Coordinates, parcurve::Affine>)) {
        if (recipe.curve.form != Form::name || recipe.coordinates != Coordinates::name) return;
        std::conditional_t<lanes, Lanes, SerialOrTasks> executor{};
        if constexpr (!lanes) executor.task_threads = recipe.task_threads;
        group = std::make_unique<ErasedGroup<Group<F, Form, Coordinates, decltype(executor)>>>(
            make_field<F>(recipe.curve.modulus, recipe.backend), form_of<Form>(recipe.curve), executor,
            recipe.curve.edwards_scale);
      }
    });
  }
  return group;
}

}  // namespace parcurve::detail
