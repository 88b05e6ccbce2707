#include "parcurve/protocol/psi.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <deque>

#include "module.hpp"

namespace parcurve::python {
namespace {

/// Runs without the GIL, in batches short enough for signals to be heard.
class PacedDispatcher final : public Dispatcher {
 public:
  explicit PacedDispatcher(Pace pace) : pacer_(pace) {}

  std::size_t batch_size(const Options& options) const override {
    return std::min(pacer_.size(), Dispatcher::batch_size(options));
  }
  void advance(std::size_t /*done*/) override { gil_.poll(); }

  Bytes run(std::size_t count, const Share& share, const Work& work) override {
    gil_.poll();
    Bytes answers;
    pacer_.run([&] { answers = work(share(0, count)); });
    return answers;
  }

 private:
  Pacer pacer_;
  Unlocked gil_;
};

/// Gives step(options), with such a dispatcher among them.
template <class Step>
auto paced(const Curve& curve, Options options, const Step& step) {
  PacedDispatcher dispatcher({curve, options});
  options.dispatcher = &dispatcher;
  return step(options);
}

/// Of one length. The caller's list keeps them alive.
using Columns = std::vector<const Strings*>;

psi::Identifiers identifiers_in(const Columns& columns, Dispatcher& dispatcher) {
  return [&, next = std::size_t{0}]() mutable -> std::optional<std::string_view> {
    dispatcher.advance(0);
    const std::size_t row = next / columns.size();
    const Strings& column = *columns[next++ % columns.size()];
    return row < column.size() ? std::optional(as_text(column[row])) : std::nullopt;
  };
}

/// The messages of a Python list.
struct MessageList {
  explicit MessageList(nb::handle list) {
    for (const nb::handle message : list) sources.push_back(source_of(buffers.emplace_back(message).view()));
  }

  std::deque<Buffer> buffers;
  psi::Sources sources;
};

nb::bytes mask(const PrivateKey& key, const Columns& columns, const psi::MaskOptions& how, nb::handle since,
               const Options& options) {
  const MessageList earlier(since);
  Bytes file;
  paced(key.curve(), options, [&](const Options& pacing) {
    const psi::Identifiers identifiers = identifiers_in(columns, *pacing.dispatcher);
    earlier.sources.empty()
        ? psi::mask(key, identifiers, sink_into(file), how, pacing)
        : psi::mask_since(key, earlier.sources, identifiers, sink_into(file), how, pacing);
  });
  return bytes_of(file);
}

/// The list has the old index, or is empty.
nb::bytes index(const PrivateKey& key, const Columns& columns, const psi::MaskOptions& how, nb::handle old,
                bool removing, const Options& options) {
  const MessageList earlier(old);
  const auto change = removing ? psi::remove_from_index : psi::add_to_index;
  Bytes file;
  paced(key.curve(), options, [&](const Options& pacing) {
    const psi::Identifiers identifiers = identifiers_in(columns, *pacing.dispatcher);
    earlier.sources.empty() ? psi::index(key, identifiers, sink_into(file), how, pacing)
                            : change(key, earlier.sources[0], identifiers, sink_into(file), how, pacing);
  });
  return bytes_of(file);
}

nb::bytes remask(const PrivateKey& key, nb::handle message, bool shuffle, bool raw_key,
                 const Options& options) {
  const Buffer masked(message);
  Bytes file;
  paced(key.curve(), options, [&](const Options& pacing) {
    (shuffle ? psi::remask_shuffled : psi::remask)(key, source_of(masked.view()), sink_into(file), pacing,
                                                   {raw_key});
  });
  return bytes_of(file);
}

struct Messages {
  Messages(const PrivateKey& key, nb::handle my_message, nb::handle their_message)
      : mine(my_message), theirs(their_message), files(key, mine.sources, theirs.sources) {}

  MessageList mine;
  MessageList theirs;
  psi::Comparison files;
};

/// A byte for each identifier.
Array match(const PrivateKey& key, const Columns& columns, const psi::MaskOptions& how, nb::handle mine,
            nb::handle theirs, const Options& options) {
  const Messages messages(key, mine, theirs);
  messages.files.require_columns(columns.size());
  Bytes verdicts;
  paced(key.curve(), options, [&](const Options& pacing) {
    messages.files.match(
        identifiers_in(columns, *pacing.dispatcher), [&](bool found) { verdicts.push_back(found ? 1 : 0); },
        pacing, how, psi::Verdicts::may_lag);
  });
  return array_of(std::move(verdicts));
}

/// The number, and whether their order shows.
std::pair<std::uint64_t, bool> count(const PrivateKey& key, nb::handle mine, nb::handle theirs,
                                     const Options& options) {
  const Messages messages(key, mine, theirs);
  return {paced(key.curve(), options, [&](const Options& pacing) { return messages.files.count(pacing); }),
          messages.files.shows_their_order()};
}

nb::tuple inspect(nb::handle message, const std::optional<Curve>& curve, const Options& options) {
  const Buffer file(message);
  // The curve may not be known yet, so the first batch is sized for a large one.
  const psi::FileInfo info =
      paced(curve.value_or(Curve::named("P-521")), options,
            [&](const Options& pacing) { return psi::inspect(source_of(file.view()), curve, pacing); });
  return nb::make_tuple(info.version, static_cast<int>(info.stage), info.curve, info.rows, info.how,
                        info.shuffled_by_remasker, to_hex(info.masked_by), to_hex(info.remasked_by),
                        info.removed);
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
  module.def("psi_mask", mask);
  module.def("psi_index", index);
  module.def("psi_remask", remask);
  module.def("psi_match", match);
  module.def("psi_count", count);
  module.def("psi_inspect", inspect, nb::arg(), nb::arg().none(), nb::arg());
}

}  // namespace parcurve::python
