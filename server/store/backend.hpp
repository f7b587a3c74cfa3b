// What SQLite and PostgreSQL do differently. One thread calls it; every call blocks and may throw StoreFailure.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "server/store/notices.hpp"
#include "server/store/sql.hpp"

namespace inarow {

class Cluster;

struct NewGame {
    GameId id{};
    event::Started start;
};

/// Counts the starts and ends of outages, so it is odd during one.
enum class Era : std::uint64_t {};

struct Append {
    enum class Status : std::uint8_t { Failed, Stored, Conflict };

    GameId game{};
    LogPosition position{};
    std::string bytes;
    bool ends_game = false;
    bool follows_letter = false;  ///< Other servers must collect their mail before they announce it.
    // These two happen if, and only if, the event is stored.
    std::shared_ptr<const NewGame> rematch;
    std::vector<notice::Letter> letters;
    Era era{};  ///< What was decided before an outage is not stored after it.
    Status status = Status::Failed;
};

class Backend {
public:
    virtual ~Backend() = default;

    virtual Sql& sql() = 0;
    [[nodiscard]] virtual ServerId here() const = 0;
    /// Null if this server has the database to itself.
    virtual Cluster* cluster() = 0;

    virtual void begin() = 0;
    virtual void commit() = 0;
    virtual void roll_back() noexcept = 0;
    /// Settles a CommitUnknown. Throws for as long as it cannot tell.
    virtual bool was_committed() = 0;
    /// Throws unless a commit works again.
    virtual void probe() = 0;

    /// The game has its row already.
    virtual void start_log(GameId game, std::string_view first_event) = 0;
    /// Marks each append as Stored or Conflict. No two are for one game.
    virtual void append(std::span<Append* const> appends) = 0;
    /// The events from that position on; none for an unknown game.
    virtual std::vector<std::string> read_log(GameId game, LogPosition from) = 0;

    /// Passes on other servers' hints, from a thread that lives as long as the backend.
    virtual void listen(std::function<void(notice::Grew)> grew, std::function<void()> has_mail) = 0;
};

}  // namespace inarow
