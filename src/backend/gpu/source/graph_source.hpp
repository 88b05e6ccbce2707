#pragma once

#include <string>

#include "engine/model/tracer.hpp"

namespace parcurve::detail::gpu {

/// It records a halving as a product with one half, which is printed as the cheaper fe_half.
class KernelTracer : public Tracer {
 public:
  using Tracer::Tracer;
  Element half(Element a) const { return mul_constant(from_integer(modulus() / 2 + 1), a); }
};

/// One graph for all that is traced on a prime, from which the kernels' functions are cut.
class GraphSource {
 public:
  enum class Style {
    /// For the main loops: products are inlined, if the dialect has that.
    often,
    /// Products are calls, to stay short. An inversion needs the parameter GROUP_MEMORY.
    seldom,
    /// The same for a function that only some of a group's threads call, so that they cannot share an
    /// inversion.
    alone,
  };

  explicit GraphSource(const mpz_class& p) : field_(p, graph_) {}
  GraphSource(const GraphSource&) = delete;
  GraphSource& operator=(const GraphSource&) = delete;

  const KernelTracer& field() const { return field_; }

  /// Inputs, by their names in a function: an element, and a u32 that is 1 for yes and 0 for no.
  std::size_t element(const std::string& name);
  Choice<0> choice(const std::string& name) { return field_.is_zero(element("fe_of(" + name + " ^ 1u)")); }
  /// What a function of the source makes of one element.
  std::size_t call(const std::string& name, std::size_t operand);

  /// A function that computes just these nodes. The signature's second word is the type that holds them.
  std::string function(const std::string& signature, std::vector<std::size_t> outputs,
                       Style style = Style::seldom);

 private:
  /// Works out, for the nodes that are new, what needs no input, and skips products with one and sums with
  /// zero.
  void simplify();
  std::string expression(std::size_t index, Style style, std::vector<std::size_t>& uses) const;

  FormulaGraph graph_;
  KernelTracer field_;
  /// Of the inputs and the calls, both of which are input nodes. A call has an operand.
  std::map<std::size_t, std::string> names_;
  /// For each node that has been simplified: the first with the same value.
  std::vector<std::size_t> same_as_;
};

/// The initialiser of an element with exactly these bits.
std::string literal(const mpz_class& bits, std::size_t limbs);

}  // namespace parcurve::detail::gpu

template <>
inline constexpr parcurve::FastPaths parcurve::fast_paths<parcurve::detail::gpu::KernelTracer>{
    .half = true, .mul_constant = true};
