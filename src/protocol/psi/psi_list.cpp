#include "protocol/psi/psi_list.hpp"

namespace parcurve::detail {
namespace {

struct Removal {
  Label label;
  /// The place of the last file that removes it.
  std::size_t by = 0;
};

Label label_at(ByteView bytes) {
  Label label;
  std::memcpy(label.data(), bytes.data(), label.size());
  return label;
}

template <class Visit>
void for_each_removed(const PsiFile& file, const Visit& visit) {
  if (!file.head.update) return;
  for (ByteView rest = file.head.update->removed; !rest.empty(); rest = rest.subspan(sizeof(Label)))
    visit(label_at(rest));
}

SortedSet<Removal> removals_in(const std::deque<PsiFile>& files, Dispatcher& dispatcher) {
  SortedSet<Removal> removals;
  for (const PsiFile& file : files)
    for_each_removed(file, [&](const Label& label) { removals.add({label}); });
  removals.seal(dispatcher);
  for (std::size_t place = 0; place < files.size(); ++place)
    for_each_removed(files[place], [&](const Label& label) { removals.find(label)->by = place; });
  return removals;
}

}  // namespace

PsiList::PsiList(std::span<const Source> sources, std::initializer_list<Format> stages, const Curve& curve,
                 const std::string& name)
    : curve_(curve) {
  if (sources.empty()) throw std::invalid_argument(name + ": there is no file");
  for (const Source& source : sources) {
    const std::string place =
        ", file " + std::to_string(files.size() + 1) + " of " + std::to_string(sources.size());
    files.emplace_back(source, stages, &curve, name + (sources.size() > 1 ? place : ""));
  }
}

void PsiList::Summary::refuse_repeats() const {
  if (repeat == nullptr) return;
  repeat->refuse(
      "it has the same identifiers as a file before it. Give each file once, masked or remasked; if these "
      "rows left and came back, mask them with `since=`");
}

void PsiList::check_ahead(Dispatcher& dispatcher) const {
  for (const PsiFile& file : files) {
    if (file.head.stage != Format::index)
      PsiReader::check_ahead(file, file.head.record_size(curve_), dispatcher);
  }
}

PsiList::Summary PsiList::read(const PsiWork& work, const Operation& operation, bool raw_key,
                               const Take& take) const {
  SortedSet<Removal> removals = removals_in(files, work.dispatcher);
  const bool has_updates = any([](const PsiHead& head) { return head.update.has_value(); });
  SecretVector<DoubleWord> own_sums;
  Summary summary;
  for (std::size_t place = 0; place < files.size(); ++place) {
    const PsiFile& file = files[place];
    if (file.head.label_size() == 0 && has_updates)
      file.refuse(
          "an update cannot remove rows from an index or a shuffled file; give either those or updates");
    if (file.head.stage == Format::index) continue;
    const DoubleWord sum_before = summary.sum;
    const bool follows = !file.head.update || file.head.update->earlier_sum == summary.sum;
    for_each_removed(file, [&](const Label& label) { summary.sum -= rank_of(label); });
    PsiReader reader(file, file.head.record_size(curve_));
    const std::size_t size = reader.record_size;
    const std::size_t label_size = file.head.label_size();
    const auto take_batch = [&](ByteView records, ByteView answers) {
      for (std::size_t at = 0; at < records.size(); at += size) {
        const Label label = label_size != 0 ? label_at(records.subspan(at)) : Label{};
        summary.sum += rank_of(label);
        const Removal* const removal = removals.size() != 0 ? removals.find(label) : nullptr;
        if (removal == nullptr || removal->by <= place)
          take(label, records.subspan(at + label_size, size - label_size),
               answers.subspan(at + label_size, size - label_size));
      }
    };
    if (const std::optional<PsiOperation> wanted = operation(file.head)) {
      map_points(work, *wanted, raw_key, reader, take_batch);
    } else {
      for (ByteView records; !(records = reader.read(65536 / size)).empty(); work.dispatcher.advance(0))
        take_batch(records, records);
    }
    // Only now is it known that the update's own head is not damaged.
    if (!follows)
      file.refuse(
          "it is an update, and does not follow the files before it. Give all the files that it was made "
          "from, each once and oldest first");
    summary.owners_notes.push_back(reader.owners_note);
    if (const DoubleWord own = summary.sum - sum_before; !file.head.update && own != 0) {
      if (std::ranges::count(own_sums, own) != 0) summary.repeat = &file;
      own_sums.push_back(own);
    }
    if (has_updates) summary.refuse_repeats();
  }
  return summary;
}

}  // namespace parcurve::detail
