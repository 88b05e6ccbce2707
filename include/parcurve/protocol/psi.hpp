#pragma once

#include <optional>

#include "parcurve/protocol/keys.hpp"

/// Private set intersection by ECDH, for parties who follow the protocol, each with a key made for one run.
/// docs/psi.md gives the steps and what each side learns. A wrong or damaged file throws
/// std::invalid_argument. Of the Options, only the threads and the back end count.
namespace parcurve::psi {

/// Gives the next identifier, valid until the next call, or nothing at the end. An identifier of several
/// columns takes one call for each of its fields.
using Identifiers = std::function<std::optional<std::string_view>()>;

struct MaskOptions {
  /// Hides the order of the identifiers. It keeps 32 bytes for each in memory.
  bool shuffle = false;
  /// These are recorded in the file, and both parties must choose alike.
  bool trim = false;
  bool lower_case = false;
  /// Compares text in Unicode's normal form C.
  bool nfc = false;
  /// The fields in an identifier, from 1 to 255.
  std::size_t columns = 1;
};

PARCURVE_API void mask(const PrivateKey& key, const Identifiers& identifiers, const Sink& masked,
                       const MaskOptions& how = {}, const Options& options = {});

/// Masks the other party's file again, in order.
PARCURVE_API void remask(const PrivateKey& key, const Source& masked, const Sink& remasked,
                         const Options& options = {});

/// The same, but shuffled and without repeated points, so that the other party can count and not match. It
/// keeps the points in memory.
PARCURVE_API void remask_shuffled(const PrivateKey& key, const Source& masked, const Sink& remasked,
                                  const Options& options = {});

/// Takes the place of a masked file in any number of queries. It has no order and no repeats, so
/// MaskOptions::shuffle makes no difference. It keeps 16 bytes for each identifier in memory.
PARCURVE_API void index(const PrivateKey& key, const Identifiers& identifiers, const Sink& indexed,
                        const MaskOptions& how = {}, const Options& options = {});

/// `mine` is this party's unshuffled file after the other has remasked it, and `theirs` is the other's masked
/// file or index. `identifiers` must give again what was masked. After each, `verdict` is told whether the
/// other party has it too. That they are the same identifiers is known only at the end, so discard the
/// verdicts if this throws.
///
/// If an index comes from source_of, as over a mapped file, only the blocks that the query needs are read.
PARCURVE_API void match(const PrivateKey& key, const Identifiers& identifiers, const Source& mine,
                        const Source& theirs, const std::function<void(bool shared)>& verdict,
                        const Options& options = {});

/// How many distinct identifiers the two parties share. The files are as for `match`, but `mine` may be
/// shuffled.
PARCURVE_API std::uint64_t count(const PrivateKey& key, const Source& mine, const Source& theirs,
                                 const Options& options = {});

enum class Stage { masked, remasked, index };

struct FileInfo {
  unsigned version;
  Stage stage;
  /// These two are missing if the curve has no name and was not given, though an index always has its rows.
  /// The points have not been checked then, but the checksums have.
  std::optional<Curve> curve;
  std::optional<std::uint64_t> rows;
  /// As it was masked.
  MaskOptions how;
  bool shuffled_by_remasker;
};

/// Says what a file is, and checks all of it. It needs `curve` only for a curve from a file.
PARCURVE_API FileInfo inspect(const Source& file, const std::optional<Curve>& curve = {},
                              const Options& options = {});

}  // namespace parcurve::psi
