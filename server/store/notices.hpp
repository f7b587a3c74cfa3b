// What the store tells a server unasked.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "server/session/events.hpp"

namespace inarow::notice {

/// A game with a connection on this server has been created.
struct Begun {
    GameId game{};
    event::Started start;
    std::optional<Link> referee;
};

/// A newer connection is now that player.
struct Replaced {
    ConnectionId connection{};
};

/// The wait is over without a game.
struct WaitEnded {
    enum class Cause : std::uint8_t { HostLeft, Outage };

    ConnectionId connection{};
    Cause cause{};
};

/// An encoded message that the addressee's server cannot make from the log: chat, and all after a game's end.
struct Letter {
    GameId game{};
    LogPosition after{};  ///< The length that the log had.
    Link to;
    std::string text;
    bool rematch_open = false;
};

/// Another server stored the event at this position. Only a hint, which may lack the event.
struct Grew {
    GameId game{};
    LogPosition position{};
    std::optional<Event> event;
};

/// A dead server held this game, and now this one does.
struct Adopted {
    GameId game{};
    std::shared_ptr<const Roster> roster;
};

/// An outage is over.
struct Restored {};

/// See the exception of the same name. The store stays down.
struct Dismissed {};

}  // namespace inarow::notice

namespace inarow {

/// The notices that one server can send another. Stored by index: add at the end only.
using Mail = std::variant<notice::Begun, notice::Replaced, notice::WaitEnded, notice::Letter>;

using Notice = std::variant<Mail, notice::Grew, notice::Adopted, notice::Restored, notice::Dismissed>;

}  // namespace inarow
