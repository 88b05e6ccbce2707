#include "protocol/psi/psi.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "module.hpp"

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

/// Of one length. The caller's list keeps them alive.
using Columns = std::vector<const Strings*>;

psi::Identifiers identifiers_in(const Columns& columns, detail::Cluster& cluster) {
  return [&, next = std::size_t{0}]() mutable -> std::optional<std::string_view> {
    cluster.pulse();
    const std::size_t row = next / columns.size();
    const Strings& column = *columns[next++ % columns.size()];
    return row < column.size() ? std::optional(as_text(column[row])) : std::nullopt;
  };
}

template <auto Write>
nb::bytes hide(const PrivateKey& key, const Columns& columns, const psi::MaskOptions& how,
               const Options& options) {
  Bytes file;
  paced(key, options, [&](const detail::SharedWork& shared) {
    Write(shared, key, identifiers_in(columns, shared.cluster), sink_into(file), how);
  });
  return bytes_of(file);
}

nb::bytes remask(const PrivateKey& key, nb::handle message, bool shuffle, bool raw_key,
                 const Options& options) {
  const Buffer masked(message);
  Bytes file;
  paced(key, options, [&](const detail::SharedWork& shared) {
    remask_on(shared, key, source_of(masked.view()), sink_into(file), shuffle, {raw_key});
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
Array match(const PrivateKey& key, const Columns& columns, const psi::MaskOptions& how, nb::handle mine,
            nb::handle theirs, const Options& options) {
  const Messages messages(key, mine, theirs);
  messages.files.require_columns(columns.size());
  Bytes verdicts;
  paced(key, options, [&](const detail::SharedWork& shared) {
    match_on(shared, key, identifiers_in(columns, shared.cluster), messages.files, how,
             [&](bool found) { verdicts.push_back(found ? 1 : 0); });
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
  using How = psi::MaskOptions;
  // A word may be any bytes.
  const auto set_words = [](How& how, nb::handle null, nb::handle keep) {
    for (const auto& [given, words] : {std::pair{null, &how.null}, {keep, &how.keep}}) {
      for (const nb::handle word : given) words->emplace_back(as_text(Buffer(word).view()));
    }
  };
  nb::class_<How>(module, "MaskOptions")
      .def(nb::init<>())
      .def("set_words", set_words)
      .def_rw("shuffle", &How::shuffle)
      .def_rw("trim", &How::trim)
      .def_rw("lower_case", &How::lower_case)
      .def_rw("nfc", &How::nfc)
      .def_rw("columns", &How::columns)
      .def_rw("exact", &How::exact)
      .def_rw("date_format", &How::date_format)
      .def_rw("phone", &How::phone)
      .def_rw("names", &How::names)
      .def_rw("keep_order", &How::keep_order)
      .def_rw("old_rules", &How::old_rules);
  module.def("psi_mask", hide<detail::mask_on>);
  module.def("psi_index", hide<detail::index_on>);
  module.def("psi_remask", remask);
  module.def("psi_match", match);
  module.def("psi_count", count);
  module.def("psi_inspect", inspect, nb::arg(), nb::arg().none(), nb::arg());
}

}  // namespace parcurve::python
