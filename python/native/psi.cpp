#include "protocol/psi/psi.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

#include "module.hpp"
#include "protocol/psi/text_cleaner.hpp"
#include "support/null_words.hpp"

namespace parcurve::python {
namespace {

/// The cluster of one, without the GIL, and with batches short enough for signals to be heard.
class PacedCluster final : public detail::Cluster {
 public:
  explicit PacedCluster(const Curve& curve) : pacer_(curve) {}

  std::size_t batch_size(const Options& options) const override {
    return std::min(pacer_.size(), Cluster::batch_size(options));
  }
  void pulse() override { gil_.poll(); }

 private:
  Bytes run(const std::vector<Bytes>& shares, const Work& work) override {
    pulse();
    Bytes answers;
    pacer_.run([&] { answers = work(shares[0]); });
    return answers;
  }

  Pacer pacer_;
  Unlocked gil_;
};

/// Gives step(shared work).
template <class Step>
auto paced(const PrivateKey& key, const Options& options, const Step& step) {
  PacedCluster cluster(key.curve());
  return step(detail::SharedWork{cluster, detail::psi_work(key.curve(), &key, options), options});
}

/// Calls step(identifiers), and says which one could not be used.
template <class Step>
void on_identifiers(const Strings& fields, std::size_t columns, detail::Cluster& cluster, const Step& step) {
  std::size_t next = 0;
  try {
    step([&]() -> std::optional<std::string_view> {
      cluster.pulse();
      return next < fields.size() ? std::optional(as_text(fields[next++])) : std::nullopt;
    });
  } catch (const detail::BadIdentifier& fault) {
    throw std::invalid_argument("index " + std::to_string((next - 1) / columns) + ": " + fault.what());
  }
}

template <auto Write>
nb::bytes hide(const PrivateKey& key, nb::handle items, const psi::MaskOptions& how, const Options& options) {
  const Strings fields(items);
  Bytes file;
  paced(key, options, [&](const detail::SharedWork& shared) {
    on_identifiers(fields, how.columns, shared.cluster, [&](const psi::Identifiers& identifiers) {
      Write(shared, key, identifiers, sink_into(file), how);
    });
  });
  return bytes_of(file);
}

nb::bytes remask(const PrivateKey& key, nb::handle message, bool shuffle, const Options& options) {
  const Buffer masked(message);
  Bytes file;
  paced(key, options, [&](const detail::SharedWork& shared) {
    remask_on(shared, key, source_of(masked.view()), sink_into(file), shuffle);
  });
  return bytes_of(file);
}

struct Messages {
  Messages(const PrivateKey& key, nb::handle my_message, nb::handle their_message)
      : mine(my_message), theirs(their_message), files(key, my_source, their_source) {}

  Buffer mine;
  Buffer theirs;
  Source my_source = source_of(mine.view());
  Source their_source = source_of(theirs.view());
  detail::PsiPair files;
};

/// A byte for each identifier.
Array match(const PrivateKey& key, nb::handle items, std::size_t columns, nb::handle mine, nb::handle theirs,
            const Options& options) {
  const Strings fields(items);
  const Messages messages(key, mine, theirs);
  messages.files.require_columns(columns);
  Bytes verdicts;
  paced(key, options, [&](const detail::SharedWork& shared) {
    on_identifiers(fields, columns, shared.cluster, [&](const psi::Identifiers& identifiers) {
      match_on(shared, key, identifiers, messages.files,
               [&](bool found) { verdicts.push_back(found ? 1 : 0); });
    });
  });
  return array_of(std::move(verdicts));
}

/// The number, and whether their order shows.
std::pair<std::uint64_t, bool> count(const PrivateKey& key, nb::handle mine, nb::handle theirs,
                                     const Options& options) {
  const Messages messages(key, mine, theirs);
  return {paced(key, options,
                [&](const detail::SharedWork& shared) { return count_on(shared, key, messages.files); }),
          messages.files.shows_their_order()};
}

nb::tuple inspect(nb::handle message, const std::optional<Curve>& curve, const Options& options) {
  const Buffer file(message);
  const psi::FileInfo info = [&] {
    // The curve may not be known yet, so the first batch is sized for a large one.
    PacedCluster cluster(curve.value_or(Curve::named("P-521")));
    return inspect_on(cluster, source_of(file.view()), curve, options);
  }();
  return nb::make_tuple(info.version, static_cast<int>(info.stage), info.curve, info.rows, info.how,
                        info.shuffled_by_remasker);
}

}  // namespace

void add_psi(nb::module_& module) {
  nb::class_<psi::MaskOptions>(module, "MaskOptions")
      .def(nb::init<bool, bool, bool, bool, std::size_t>())
      .def_ro("shuffle", &psi::MaskOptions::shuffle)
      .def_ro("trim", &psi::MaskOptions::trim)
      .def_ro("lower_case", &psi::MaskOptions::lower_case)
      .def_ro("nfc", &psi::MaskOptions::nfc)
      .def_ro("columns", &psi::MaskOptions::columns);
  nb::list null_words;
  for (const std::string_view word : detail::null_words) null_words.append(bytes_of(as_bytes(word)));
  module.attr("null_words") = null_words;
  module.def("psi_mask", hide<detail::mask_on>);
  module.def("psi_index", hide<detail::index_on>);
  module.def("psi_remask", remask);
  module.def("psi_match", match);
  module.def("psi_count", count);
  module.def("psi_inspect", inspect, nb::arg(), nb::arg().none(), nb::arg());
}

}  // namespace parcurve::python
