#pragma once

#include "common/descriptors.hpp"

namespace parcurve::cli {

/// Every command's output. A file is written as a draft beside it, and appears on commit(), whole and synced,
/// or not at all. A descriptor, pipe or device is written directly. Nothing is buffered.
class Output {
 public:
  /// A key is for its owner alone, and so is a new file for a secret; if that cannot be, nothing is written.
  /// A key replaces a file only if forced, and nothing else replaces a private key.
  enum class Content { data, secret, key, forced_key };

  explicit Output(const std::string& path, Content content = Content::data);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write(ByteView bytes);
  void write(std::string_view text) { write(as_bytes(text)); }
  Sink sink() {
    return [this](ByteView bytes) { write(bytes); };
  }
  /// Gives the draft a name, for other processes to write it by. Call it before writing.
  const std::filesystem::path& named_draft();
  /// Keeps what is written from now on until commit(), even where there is no draft. Past 16 MiB that takes a
  /// temporary file, which has no name.
  void hold() { holding_ = target_.empty(); }
  void commit();
  bool is_terminal() const;

 private:
  void check(bool succeeded) const;
  void release_held();
  void take_descriptor(int number);
  void require_replaceable() const;
  bool is_key() const { return content_ == Content::key || content_ == Content::forced_key; }
  bool must_be_private() const;
  void make_private() const;
  Descriptor create_named_draft();
  void name_draft();
  void take_over_permissions() const;
  void move_without_replacing() const;

  std::string name_;
  Content content_;
  Descriptor descriptor_;
  /// Where the draft goes on commit. Empty if there is no draft.
  std::filesystem::path target_;
  /// Empty while the draft has no name.
  std::filesystem::path draft_;
  bool holding_ = false;
  /// What is held is the spool's content, and then this.
  Bytes held_;
  Descriptor spool_;
};

/// Throws if the two paths lead to one file, which would be lost or read without end. Either may stand for
/// its standard stream.
void require_apart(const std::string& output, const std::string& input);

/// Writes a short result and commits it.
void write_all(const std::string& path, std::string_view text,
               Output::Content content = Output::Content::data);

}  // namespace parcurve::cli
