#pragma once

#include "backend/lanes_executors.hpp"
#include "research/catalogue.hpp"
#include "research/schedules.hpp"

namespace parcurve::detail {

/// The executor of every group here. It runs formulas from programs that were scheduled beforehand or, if
/// there are none, as they are written. One group type thus serves the executors `serial` and `tasks`.
template <class F, class Form, class Coordinates>
class Runner<Programs<F>, F, Form, Coordinates> {
  using Law = Formulas<Coordinates, Form>;
  using Point = std::array<ElementOf<F>, Law::size>;
  static constexpr bool may_be_serial = !is_limb_field<F>;

 public:
  Runner(const Equation<F, Form>& /*curve*/, const Form& /*form*/, const Programs<F>& programs)
      : programs_(programs) {}

  std::size_t team_size() const { return programs_.team_size(); }
  [[gnu::noinline]] Point twice(const auto& curve, const Point& p) const {
    if constexpr (may_be_serial) {
      if (programs_.empty()) return Law::twice(curve, p);
    }
    return programs_.twice(curve, p);
  }
  Point triple(const auto& curve, const Point& p) const {
    if constexpr (may_be_serial) {
      if (programs_.empty()) return Law::triple(curve, p);
    }
    return programs_.triple(curve, p);
  }
  [[gnu::noinline]] Point add(const auto& curve, const Point& p, const auto& q) const {
    if constexpr (may_be_serial) {
      if (programs_.empty()) return Law::add(curve, p, q);
    }
    return programs_.add(curve, p, q);
  }

 private:
  ProgramRunner<F, Law::size> programs_;
};

template <class G>
class ErasedGroup final : public AnyGroup {
  using F = typename G::FieldType;
  using Element = ElementOf<F>;

 public:
  ErasedGroup(const F& field, const auto& form, const auto& executor, const mpz_class& scale)
      : AnyGroup(stack_needed(bit_length(field.modulus()) > 576
                                  ? 1024
                                  : std::max<std::size_t>(384, is_limb_field<F> ? sizeof(Element) : 0))),
        group_(field, form, executor),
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
    auto found =
        scan_values([&](std::size_t i) -> auto& { return open(points[i]); }, points.size(),
                    [&](auto is_wanted, auto& target, const auto& source) {
                      group_.assign_if(ChoiceOf<F>::from_bit(is_wanted(digit.index)), target, source);
                    });
    group_.negate_if(ChoiceOf<F>::from_bit(digit.negative), found);
    return box(std::move(found));
  }

 private:
  const F& f() const { return group_.field(); }

  template <class T>
  static std::shared_ptr<const void> shared(T&& value) {
    if constexpr (alignof(T) > alignof(std::max_align_t)) {
      // An aligned allocation would take a fifth of a multiplication's time.
      static_assert(std::is_trivially_destructible_v<T>);
      using Room = std::array<std::byte, sizeof(T) + alignof(T)>;
      const auto room = std::allocate_shared<Room>(WipingAllocator<Room>());
      void* place = room->data();
      std::size_t size = room->size();
      return {room, new (std::align(alignof(T), sizeof(T), place, size)) T(value)};
    } else {
      return std::allocate_shared<T>(WipingAllocator<T>(), std::forward<T>(value));
    }
  }
  static Point box(typename G::Point&& p) { return {shared(std::move(p))}; }
  static Affine box(AffinePoint<F>&& p) { return {shared(std::move(p))}; }
  static const auto& open(const Point& p) { return *static_cast<const typename G::Point*>(p.value.get()); }
  static const auto& open(const Affine& p) { return *static_cast<const AffinePoint<F>*>(p.value.get()); }

  Element read(std::span<const Word> words) const {
    const auto unscaled = [&](const Element& a) { return scaled_ ? f().mul(a, unscale_) : a; };
    // A point may be secret, and GMP's integers are neither constant-time nor wiped.
    if constexpr (F::constant_time) {
      return unscaled(f().from_words(words));
    } else {
      return unscaled(f().from_integer(integer_of(words)));
    }
  }
  void write(const Element& plain, std::span<Word> words) const {
    const Element a = scaled_ ? f().mul(plain, scale_) : plain;
    if constexpr (F::constant_time) {
      f().to_words(a, words);
    } else {
      std::copy_n(words_of(f().to_integer(a), words.size()).begin(), words.size(), words.begin());
    }
  }

  G group_;
  Element scale_;
  Element unscale_;
  bool scaled_;
};

template <class F, class AnyProgram>
Programs<F> compiled_for(const GroupRecipe& recipe, const F& field, std::size_t team_size,
                         std::size_t multipliers) {
  return Programs<F>::template compile<AnyProgram>(field, team_size, [&](Operation operation) {
    return schedule_on(recipe.curve, recipe.coordinates, operation, multipliers, Constants::counted);
  });
}

template <FieldKind Kind, class F>
std::unique_ptr<const AnyGroup> group_of(const GroupRecipe& recipe, const F& field,
                                         const Programs<F>& programs) {
  std::unique_ptr<const AnyGroup> group;
  each_law([&]<class Form, class Coordinates>(std::type_identity<Form>, std::type_identity<Coordinates>) {
    if constexpr ((Kind == FieldKind::binary) == std::is_same_v<Form, BinaryForm> &&
                  !(is_limb_field<F> && std::is_same_v<Coordinates, Affine>)) {
      if (recipe.curve.form != Form::name || recipe.coordinates != Coordinates::name) return;
      group.reset(new ErasedGroup<Group<F, Form, Coordinates, Programs<F>>>(
          field, form_of<Form>(recipe.curve), programs, recipe.curve.edwards_scale));
    }
  });
  return group;
}

template <std::size_t Index, bool Built>
std::unique_ptr<const AnyGroup> group_on_field([[maybe_unused]] const GroupRecipe& recipe) {
  if constexpr (Index < field_count && Built) {
    using F = typename std::tuple_element_t<Index, decltype(field_catalogue)>::Type;
    constexpr FieldKind kind = std::get<Index>(field_catalogue).kind;
    if constexpr (kind == FieldKind::lanes_executor) {
      return visit_lanes_executor<F>(
          recipe.curve.modulus, recipe.backend,
          [&]<class Field, class InLanes>(const Field& field, std::type_identity<InLanes>,
                                          std::size_t multipliers) {
            return group_of<kind>(recipe, field, compiled_for<Field, InLanes>(recipe, field, 1, multipliers));
          });
    } else {
      const F field =
          make_field<F>(recipe.curve.modulus, recipe.backend, std::get<Index>(field_catalogue).name);
      const std::size_t threads = recipe.task_threads;
      return group_of<kind>(
          recipe, field,
          threads == 0 ? Programs<F>()
                       : compiled_for<F, TaskProgram<F>>(
                             recipe, field, threads, std::clamp<std::size_t>(threads, 2, max_multipliers)));
    }
  } else {
    throw std::invalid_argument(
        "this build leaves out the parts for that method, as those of scripts/demo and pip do "
        "(PARCURVE_MENU_FIELDS); the full build under 'Installing' in docs/building.md has them");
  }
}

}  // namespace parcurve::detail
