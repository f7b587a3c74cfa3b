#include "server/platform/db/transaction.hpp"

#include <algorithm>

#include <boost/crc.hpp>

namespace inarow {

LockKey lock_key(std::string_view kind, std::string_view name) {
    boost::crc_32_type crc;
    for (const std::string_view part : {kind, name}) crc.process_bytes(part.data(), part.size());
    return LockKey{std::max<std::uint32_t>(crc.checksum(), 1)};
}

void Transaction::try_to_lock(std::initializer_list<LockKey> keys, bool has_begun) {
    if (!is_shared() || held_.contains(all_locks)) return;
    LockKeys wanted(keys);
    std::erase_if(wanted, [this](LockKey key) { return held_.contains(key); });
    if (wanted.empty()) return;
    // PostgreSQL's table of locks has a fixed size.
    constexpr std::size_t most_held = 250;
    if (held_.size() >= most_held) wanted = {all_locks};
    // A lock that has come free meanwhile is left alone, so that no job overtakes an earlier one that wanted it.
    if (std::ranges::any_of(wanted, [this](LockKey key) { return busy_.contains(key); }))
        throw Contended{wanted, has_begun};
    const LockKeys busy = cluster_->try_locks(wanted);
    if (busy.empty()) return held_.merge(wanted);
    busy_.insert(busy.begin(), busy.end());
    throw Contended{wanted, has_begun};
}

void Transaction::await_locks(const LockKeys& keys) {
    held_ = keys.contains(all_locks) ? LockKeys{all_locks} : keys;
    cluster_->await_locks(held_);
}

}  // namespace inarow
