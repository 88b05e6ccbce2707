#pragma once

#include "web/message.hpp"

/// What the page can ask for. The server keeps nothing between calls: the page holds the keys and the
/// ciphertexts, and sends them again. Bad input throws std::invalid_argument.
namespace parcurve::web {

/// The curves, the names of the parts, and the limits.
Message list_choices(const Message& request);

/// `curve` -> a key pair as PEM.
Message make_keys(const Message& request);
/// `key` (public), `scheme`, a method (see methods.hpp), plaintext -> the file that `parcurve encrypt`
/// writes, what ran and its time.
Message encrypt_file(const Message& request);
/// `key` (private), `scheme`, a method, ciphertext -> the plaintext, what ran and its time; or the cause in
/// `refused`.
Message decrypt_file(const Message& request);
/// `key` (private), an ElGamal file -> its first pairs, and the points and blocks that they hold.
Message show_pairs(const Message& request);
/// `key` (public), `scheme`, `change`, ciphertext -> what someone without the private key can make of it, and
/// the blocks that they added to a file that was too short for the change.
Message tamper(const Message& request);
/// `curve`, bytes -> what a Server on loopback got from a Client, and each one's account of the handshake.
Message send_through_channel(const Message& request);

/// `form`, `coordinates`, `op`, `multipliers`, `count_constants` -> the schedule's figures, and its graph as
/// SVG.
Message draw_formula(const Message& request);

/// `curve`, the members of Method, `requests`, `threads`, and `again` in a later round -> one timing. A
/// comparison is many such calls, each of a few seconds at most, so it stops when the page stops asking.
Message time_method(const Message& request);

using Call = Message (*)(const Message&);
inline constexpr std::array<std::pair<std::string_view, Call>, 9> calls{{{"choices", list_choices},
                                                                         {"keys", make_keys},
                                                                         {"encrypt", encrypt_file},
                                                                         {"decrypt", decrypt_file},
                                                                         {"pairs", show_pairs},
                                                                         {"tamper", tamper},
                                                                         {"send", send_through_channel},
                                                                         {"formula", draw_formula},
                                                                         {"time", time_method}}};

inline constexpr std::size_t max_timed_requests = 65536;
/// Wider curves are for benchmarks, and would take many minutes over a large file.
inline constexpr std::size_t max_key_bits = 571;

}  // namespace parcurve::web
