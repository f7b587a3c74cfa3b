// These are the ways in which a game or a match stops early.
#pragma once

#include <stdexcept>

namespace inarow::match {

/// The user asked for what cannot be done. It ends the match, with exit status 2.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A player cannot be started, or will not play on these terms. In a round robin it forfeits instead.
struct CannotPlay : UsageError {
    using UsageError::UsageError;
};

/// An engine runs, but not on this board or by these rules.
struct TermsRefused : CannotPlay {
    using CannotPlay::CannotPlay;
};

/// A player did something that loses the game.
struct PlayerFault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The server failed a game, so it counts for nobody.
struct ServerError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The match was told to stop.
struct Stopped : std::exception {};

}  // namespace inarow::match
