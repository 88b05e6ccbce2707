#pragma once

#include "batch/values.hpp"
#include "parcurve/protocol/verdicts.hpp"
#include "parcurve/support/byte_tools.hpp"

namespace parcurve::test {

using Statuses = std::vector<Status>;

/// Signatures as they come off the wire.
struct Wire {
  void add(ByteView key, ByteView message, ByteView signature) {
    keys.emplace_back(key.begin(), key.end());
    messages.emplace_back(message.begin(), message.end());
    signatures.emplace_back(signature.begin(), signature.end());
  }
  std::size_t size() const { return keys.size(); }

  /// Spoils every other item, in one of its three parts: a bit changes, or now and then a byte is lost.
  void spoil_half(Random& random) {
    for (std::size_t i = 0; i < size(); i += 2) {
      Bytes& part = (i % 3 == 0 ? keys : i % 3 == 1 ? messages : signatures)[i];
      if (part.empty()) {
        part.push_back(0);
      } else if (i % 11 == 0) {
        part.pop_back();
      } else {
        part[random.index(part.size())] ^= 1 << random.index(8);
      }
    }
  }

  std::vector<Bytes> keys, messages, signatures;
};

inline Statuses statuses_of(const Verdicts& verdicts) {
  return each_of(verdicts.size(), [&](std::size_t i) { return verdicts.status(i); });
}

/// verify(keys, messages, signatures, options) must give these verdicts on every back end. Every `step`th
/// item is also tried alone, and must then get the same status. Gives the statuses.
template <class Verify>
Statuses expect_verdicts(const Wire& wire, const std::vector<bool>& expected, const Verify& verify,
                         const CurveParameters& curve = {}, std::size_t step = 7) {
  Statuses statuses = statuses_of(verify(wire.keys, wire.messages, wire.signatures, Options{.threads = 1}));
  for (std::size_t i = 0; i < wire.size(); ++i) {
    EXPECT_EQ(statuses[i] == Status::ok, expected[i]) << i << ": " << describe(statuses[i]);
    if (i % step != 0) continue;
    EXPECT_EQ(verify(wire.keys[i], wire.messages[i], wire.signatures[i], Options()).status(0), statuses[i])
        << i;
  }
  for (const Backend backend : available_backends(curve)) {
    if (backend == resolve(Backend::automatic)) continue;
    const Options options{.threads = 1, .backend = backend};
    EXPECT_EQ(statuses_of(verify(wire.keys, wire.messages, wire.signatures, options)), statuses)
        << name_of(backend);
  }
  return statuses;
}

/// The fields of each line of a file of vectors.
inline std::vector<std::vector<std::string>> vector_fields(const std::string& name, char separator) {
  std::vector<std::vector<std::string>> rows;
  for (const auto& words : vector_rows(name)) {
    std::istringstream line(words[0]);
    rows.emplace_back();
    for (std::string field; std::getline(line, field, separator);) rows.back().push_back(field);
  }
  return rows;
}

}  // namespace parcurve::test
