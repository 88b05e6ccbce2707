#pragma once

#include <string>

#include "engine/model/tracer.hpp"

namespace parcurve::detail::gpu {

/// One graph for all that is traced on a prime, from which functions for kernels.cl are cut.
class GraphSource {
 public:
  explicit GraphSource(const mpz_class& p) : field_(p, graph_) {}
  GraphSource(const GraphSource&) = delete;
  GraphSource& operator=(const GraphSource&) = delete;

  const Tracer& field() const { return field_; }

  /// Inputs, by their names in a function: an element, and a u32 that is 1 for yes and 0 for no.
  std::size_t element(const std::string& name);
  Choice<0> choice(const std::string& name) { return field_.is_zero(element("fe_of(" + name + " ^ 1u)")); }

  /// A function that computes just these nodes. The signature's second word is the type that holds them.
  /// `seldom` calls for its products, to stay short.
  std::string often(const std::string& signature, const std::vector<std::size_t>& outputs) const {
    return function(signature, outputs, true);
  }
  std::string seldom(const std::string& signature, const std::vector<std::size_t>& outputs) const {
    return function(signature, outputs, false);
  }

 private:
  std::string function(const std::string& signature, const std::vector<std::size_t>& outputs,
                       bool often) const;
  std::string constant(const mpz_class& value) const;

  FormulaGraph graph_;
  Tracer field_;
  std::map<std::size_t, std::string> input_names_;
};

}  // namespace parcurve::detail::gpu
