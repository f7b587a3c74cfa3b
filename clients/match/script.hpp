// These are the parts of refereeing that concern only scripts.
#pragma once

#include <string>

#include "clients/connection/address.hpp"
#include "clients/match/child_process.hpp"
#include "protocol/messages.hpp"

namespace inarow::match {

/// Returns the environment that tells a script where to play.
Environment script_environment(const connection::ServerAddress& server, const std::string& room);

/// Returns text such as "illegal move: h8 is occupied".
std::string describe_illegal_move(const message::Refused& refused);

}  // namespace inarow::match
