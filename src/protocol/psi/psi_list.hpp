#pragma once

#include "protocol/psi/psi_key.hpp"
#include "protocol/psi/work.hpp"

namespace parcurve::detail {

/// One party's files, in the order in which they were made. Their heads have been read.
class PsiList {
 public:
  /// There must be at least one source, and they must outlive this. `name` starts each message.
  PsiList(std::span<const Source> sources, std::initializer_list<Format> stages, const Curve& curve,
          const std::string& name);

  /// As PsiReader::check_ahead, for every file that is no index.
  void check_ahead(Dispatcher& dispatcher) const;

  /// What is done to a file's points. With nothing, they are not even checked.
  using Operation = std::function<std::optional<PsiOperation>(const PsiHead&)>;
  /// The label is zeros if the file has none. The answer is the point after the operation.
  using Take = std::function<void(const Label& label, ByteView point, ByteView answer)>;

  struct Summary {
    /// What the next update must record as PsiUpdate::earlier_sum.
    DoubleWord sum = 0;
    std::vector<Bytes> owners_notes{};
    /// A file that is no update, and has the same labels as an earlier one.
    const PsiFile* repeat = nullptr;

    /// Beside an update, a repeat could bring back what that removes.
    void refuse_repeats() const;
  };

  /// Gives `take` each record that no later update removes, and passes over any index. It throws unless each
  /// update follows the files that it was made from. It serves one call.
  Summary read(const PsiWork& work, const Operation& operation, bool raw_key, const Take& take) const;

  bool any(const std::function<bool(const PsiHead&)>& holds) const {
    return std::ranges::any_of(files, holds, &PsiFile::head);
  }

  std::deque<PsiFile> files;

 private:
  Curve curve_;
};

/// A label, and what has been found out about it.
struct PsiRow {
  Label label;
  bool shared : 1 = false;
  bool seen : 1 = false;
};

}  // namespace parcurve::detail
