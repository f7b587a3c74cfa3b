// Asks for a game, and waits for it. Each function returns when the session has entered the game or the player has
// given up, and throws a Refusal if no game can come.
#pragma once

#include <string>

#include "clients/console/options.hpp"
#include "clients/console/session.hpp"

namespace inarow::console {

/// With `take_any_settings`, whoever waits in a named room decides the settings.
void seek(Session& session, const request::Play& play, bool take_any_settings);

/// Makes an invitation if the choice is of a friend with no room, or of a handle. Otherwise it is as above.
void seek(Session& session, const GameChoice& choice, bool take_any_settings);

/// Waits for someone to accept an invitation that the player has made.
void wait_for_invitee(Session& session, const std::string& room);

}  // namespace inarow::console
