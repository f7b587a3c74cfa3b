// Where a connection is, among all the servers.
#pragma once

#include <cstdint>

#include "server/platform/db/record.hpp"

namespace inarow {

/// One run of one server. Servers on PostgreSQL count up from 1; a server on SQLite is alone, and always 0.
enum class ServerId : std::int64_t {};

/// Unique within a server's run.
enum class ConnectionId : std::int64_t {};

struct Link {
    ServerId server{};
    ConnectionId connection{};

    bool operator==(const Link&) const = default;
    static constexpr auto stored_fields() { return std::tuple(Tag{1, &Link::server}, Tag{2, &Link::connection}); }
};

}  // namespace inarow
