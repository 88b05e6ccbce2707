#pragma once

#include "backend/gpu/source/graph_source.hpp"
#include "engine/column/column.hpp"
#include "parcurve/field/square_root.hpp"

namespace parcurve::detail::gpu {

/// Columns that are nodes of a graph. The maps and encodings that are written on columns thus become
/// functions of a kernel. Those that take a root need fe_root in the source.
class TracedColumns final : public ColumnField {
 public:
  explicit TracedColumns(GraphSource& source)
      : ColumnField(source.field().modulus(), 1), source_(source), f_(source.field()) {}

  Column column(std::size_t node) const { return {this, std::make_shared<const std::size_t>(node)}; }
  static std::size_t node(const Column& a) { return *static_cast<const std::size_t*>(a.elements.get()); }
  /// A node that is 1 where the flag is set, and else 0.
  std::size_t node(const Flags& flags) const {
    return flags.recorded.elements ? node(flags.recorded) : f_.zero();
  }

  Column constant(const mpz_class& n) const override { return column(f_.from_integer(n)); }
  Column from_words(std::span<const Word> /*values*/, std::size_t /*count*/) const override {
    has_no_values();
  }
  void to_words(const Column& /*a*/, std::span<Word> /*values*/) const override { has_no_values(); }
  std::size_t size_of(const Column& /*a*/) const override { has_no_values(); }

  Column apply(Operation operation, const Column& a, const Column& b) const override {
    if (operation == Operation::add) return column(f_.add(node(a), node(b)));
    if (operation == Operation::subtract) return column(f_.sub(node(a), node(b)));
    return column(operation == Operation::square ? f_.sqr(node(a)) : f_.mul(node(a), node(b)));
  }
  Column power(const Column& a, const mpz_class& exponent) const override {
    return column(detail::power(f_, node(a), exponent));
  }
  Column root(const Column& a) const override { return column(source_.call("fe_root", node(a))); }
  Column inverse(const Column& a) const override { return column(f_.inv(node(a))); }

  Flags is_zero(const Column& a) const override {
    const std::size_t yes = f_.one();
    return {{}, column(f_.where_zero(node(a), yes, f_.zero()))};
  }
  Flags is_odd(const Column& a) const override { return {{}, column(source_.call("fe_parity", node(a)))}; }
  Column select(const Flags& flags, const Column& if_set, const Column& otherwise) const override {
    return column(f_.where_zero(node(flags), node(otherwise), node(if_set)));
  }

 private:
  [[noreturn]] static void has_no_values() { throw std::logic_error("a traced column has no values"); }

  GraphSource& source_;
  const KernelTracer& f_;
};

}  // namespace parcurve::detail::gpu
