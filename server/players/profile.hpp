// What others see of a player.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "protocol/players.hpp"
#include "server/platform/db/record.hpp"

namespace inarow::players {

/// Whoever is not in good standing loses their unfinished games.
enum class Standing : std::uint8_t { Good, Banned, Erased };

struct Profile {
    std::string name;
    std::optional<std::string> handle;  ///< Only an account has one.
    Standing standing = Standing::Good;

    bool operator==(const Profile&) const = default;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Profile::name}, Tag{2, &Profile::handle}, Tag{3, &Profile::standing});
    }
};

/// A player who gave no name has this one. One who never said hello has no row, so it follows from the id.
inline Profile guest_profile(PlayerId id) {
    return {"Guest " + to_string(id).substr(0, 4)};
}

inline message::Person person_view(PlayerId id, const Profile& profile) {
    return {.id = id, .name = profile.name, .handle = profile.handle};
}

}  // namespace inarow::players
