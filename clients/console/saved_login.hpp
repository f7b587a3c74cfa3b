// The token that `inarow login` keeps for each server.
#pragma once

#include <optional>
#include <string>

#include "clients/connection/address.hpp"

namespace inarow::console {

/// Reads INAROW_TOKEN.
std::optional<std::string> environment_token();

std::optional<std::string> saved_token(const connection::ServerAddress& server);

/// Returns the token to play with: INAROW_TOKEN, or else the saved one.
std::optional<std::string> lasting_token(const connection::ServerAddress& server);

/// These two throw std::system_error. The file has mode 0600 from its start, and is replaced in one step.
void save_token(const connection::ServerAddress& server, const std::string& token);
void delete_token(const connection::ServerAddress& server);

}  // namespace inarow::console
