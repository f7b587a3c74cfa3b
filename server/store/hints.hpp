// The text of the NOTIFY payloads between servers: entries that end in ";", each "mail" or "GAME POSITION HEX".
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/store/backend.hpp"

namespace inarow {

std::string channel_of(ServerId server);

struct Hints {
    std::vector<notice::Grew> growth;
    bool mail = false;
};

inline constexpr std::string_view mail_hint = "mail;";
std::string growth_hint(const Append& stored);

/// Adds to as many payloads as it takes to keep each under PostgreSQL's 8,000 bytes.
void add_hint(std::vector<std::string>& payloads, std::string_view hint);

/// Skips what it cannot read.
Hints parse_hints(std::string_view payload);

}  // namespace inarow
