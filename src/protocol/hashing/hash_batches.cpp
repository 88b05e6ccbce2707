// Digests and HMACs of many messages.
#include "engine/pipeline/chunks.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "protocol/common/libcrypto.hpp"
#include "support/room.hpp"

namespace parcurve {
namespace {

using detail::Hasher;

/// Has the threads call fill(first, end, out), which writes those items' digests.
Bytes digest_rows(Hash hash, std::size_t count, std::size_t threads,
                  const std::function<void(std::size_t first, std::size_t end, std::uint8_t* out)>& fill) {
  // So many short messages are worth a thread.
  constexpr std::size_t piece = 2048;
  const std::size_t size = support::facts_of(hash).size;
  detail::require_room(count, size);
  Bytes rows(count * size);
  detail::for_each_chunk(count, detail::threads_for(threads, count / piece), piece, 1,
                         [&](std::size_t first, std::size_t items) {
                           detail::wiping_stack([&] { fill(first, first + items, &rows[first * size]); },
                                                detail::stack_needed(0));
                         });
  return rows;
}

/// RFC 2104's inner or outer hash, after its first block.
Hasher keyed_hasher(Hash hash, ByteView key, std::uint8_t pad) {
  Hasher hasher(hash);
  Bytes block = key.size() > hasher.block_size() ? hasher.add(key).finish() : Bytes(key.begin(), key.end());
  block.resize(hasher.block_size());
  for (std::uint8_t& byte : block) byte ^= pad;
  hasher.add(block);
  return hasher;
}

}  // namespace

Bytes digest_batch(Hash hash, ByteStrings messages, ByteView prefix, std::size_t threads) {
  const std::size_t size = support::facts_of(hash).size;
  return digest_rows(hash, messages.size(), threads, [&](std::size_t i, std::size_t end, std::uint8_t* out) {
    Hasher start(hash);
    Hasher hasher(hash);
    start.add(prefix);
    for (; i < end; ++i, out += size) hasher.finish_after(start, messages[i], out);
  });
}

Bytes hmac_batch(Hash hash, ByteStrings keys, ByteStrings messages, std::size_t threads) {
  const std::size_t count = keys.size() == 1 ? messages.size() : keys.size();
  if (messages.size() != count && messages.size() != 1)
    throw std::invalid_argument("batches of " + std::to_string(keys.size()) + " and " +
                                std::to_string(messages.size()) + " items do not pair");
  const std::size_t size = support::facts_of(hash).size;
  return digest_rows(hash, count, threads, [&](std::size_t i, std::size_t end, std::uint8_t* out) {
    detail::Hmac hmac(hash);
    if (keys.size() != 1) {
      for (; i < end; ++i, out += size) hmac(keys[i], {messages[messages.size() == 1 ? 0 : i]}, {out, size});
      return;
    }
    // One key's blocks are hashed once, which halves the work on short messages.
    const Hasher inner = keyed_hasher(hash, keys[0], 0x36);
    const Hasher outer = keyed_hasher(hash, keys[0], 0x5c);
    for (; i < end; ++i, out += size) {
      hmac.hasher.finish_after(inner, messages[i], out);
      hmac.hasher.finish_after(outer, {out, size}, out);
    }
  });
}

}  // namespace parcurve
