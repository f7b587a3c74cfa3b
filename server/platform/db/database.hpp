#pragma once

#include <memory>

#include "server/platform/db/sql.hpp"

namespace inarow {

class Cluster;

/// What an outage has done to the commits before it.
enum class Continuity : std::uint8_t {
    Unbroken,
    Doubtful,  ///< Another PostgreSQL process answers. It has this server's commits, but may lack those of others.
    Broken,    ///< It lacks some of this server's commits, as a standby does that was behind.
};

/// What SQLite and PostgreSQL do differently. One thread calls it, and every call blocks and may throw StoreFailure.
class Database {
public:
    virtual ~Database() = default;

    virtual Sql& sql() = 0;
    /// Gives null if this server has the database to itself.
    virtual Cluster* cluster() = 0;
    /// Opens a connection that sees what is committed, but for SQLite's transient tables. Any thread may call it.
    virtual std::unique_ptr<Sql> connect_reader() = 0;
    /// Opens this server's second way to write to a shared database, for its express lane.
    virtual std::unique_ptr<Database> connect_express() { return nullptr; }

    /// Call it between transactions. Gives false if old pages are still in a log that it could empty later.
    virtual bool empty_log() { return true; }

    virtual void begin() = 0;
    virtual void commit() = 0;
    virtual void roll_back() noexcept = 0;
    /// Settles a CommitUnknown. Throws for as long as it cannot tell.
    virtual bool was_committed() = 0;
    /// Throws unless a commit works again.
    virtual Continuity probe() = 0;
};

}  // namespace inarow
