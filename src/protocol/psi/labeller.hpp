#pragma once

#include "parcurve/support/declassify.hpp"
#include "protocol/psi/identifiers/identifier_digests.hpp"
#include "protocol/psi/psi_list.hpp"

namespace parcurve::detail {

/// An identifier while it waits. The label stands in for its digest's first half, which it decrypts to.
struct Labelled {
  Label label;
  Label second_half;
};

/// Calls take(index, labelled, row) for each identifier, with null for one that is left out. `row` is its own
/// among `known`, or null. It reads `ahead` identifiers at a time, so that their look-ups wait for memory
/// together.
template <class Take>
void label_each(IdentifierDigests& digests, BlockCipher& labelling, SortedSet<PsiRow>& known,
                std::size_t ahead, const Take& take) {
  SecretVector<Label> labels(ahead);
  SecretVector<std::optional<Label>> second_halves(ahead);
  for (std::size_t first = 0, count = ahead; count == ahead; first += count) {
    for (count = 0; count < ahead && digests.next(); ++count) {
      const auto halves = std::bit_cast<Labelled>(digests.digest().value_or(IdentifierDigests::Digest{}));
      labels[count] = halves.label;
      second_halves[count] = digests.digest() ? std::optional(halves.second_half) : std::nullopt;
    }
    labelling.each(std::span(labels).first(count));
    for (std::size_t i = 0; i < count; ++i) known.prefetch(labels[i] = declassified(labels[i]));
    for (std::size_t i = 0; i < count; ++i) {
      const Labelled one{labels[i], second_halves[i].value_or(Label{})};
      take(first + i, second_halves[i] ? &one : nullptr, known.find(one.label));
    }
  }
}

}  // namespace parcurve::detail
