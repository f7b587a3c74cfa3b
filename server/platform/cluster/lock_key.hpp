#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>

namespace inarow {

/// Names a lock that the servers share. It is a hash, so two things may have one lock, which only costs time.
enum class LockKey : std::uint32_t {};
using LockKeys = std::set<LockKey>;

/// Whoever holds this one holds them all.
inline constexpr LockKey all_locks{0};

/// Servers of different versions may share a database, so the way to a key is part of the stored format.
LockKey lock_key(std::string_view kind, std::string_view name = {});

template <class Id>
    requires std::is_enum_v<Id>
LockKey lock_key(std::string_view kind, Id id) {
    return lock_key(kind, std::to_string(static_cast<std::underlying_type_t<Id>>(id)));
}

}  // namespace inarow
