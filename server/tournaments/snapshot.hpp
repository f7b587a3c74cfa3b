// A tournament as it is shown, at one version. Each entry is encoded once, and each reader's message is put together
// from those, since a thousand entrants each get one of their own.
#pragma once

#include <unordered_map>

#include "server/players/profile.hpp"
#include "server/tournaments/model.hpp"

namespace inarow::tournaments {

using Profiles = std::unordered_map<PlayerId, players::Profile>;

/// It has no link yet.
message::TournamentSummary summary_view(const Tournament& tournament, const players::Profile& organizer);
std::string link_to_tournament(std::string_view site, TournamentId id);
/// Gives them with commas between.
std::string encode_all_pairings(const Contest& contest);

/// Any thread may read it.
class Snapshot {
public:
    Snapshot(const Contest& contest, const Profiles& profiles);

    [[nodiscard]] Version version() const { return version_; }
    [[nodiscard]] const message::TournamentSummary& summary() const { return summary_; }
    [[nodiscard]] const std::vector<message::Standing>& standings() const { return standings_; }
    /// Whether the director has yet to start or end games for a start, a removal or a finish.
    [[nodiscard]] bool is_settling() const { return is_settling_; }
    /// Whether the player organizes it, or is in it and has not gone.
    [[nodiscard]] bool concerns(PlayerId player) const;

    /// The beginning of the message, up to its lists.
    [[nodiscard]] std::string heading(std::string_view site) const;
    /// The message for a WebSocket: the top of each list, and the player's own entries.
    [[nodiscard]] std::string encode_for(PlayerId player, std::string heading) const;
    [[nodiscard]] std::string encode_whole(std::string heading, std::string_view all_pairings) const;

private:
    struct Own {
        std::size_t standing = 0;
        std::vector<std::size_t> pairings;
    };

    Version version_;
    message::TournamentSummary summary_;
    bool is_settling_;
    std::vector<message::Standing> standings_;
    std::vector<std::string> standing_texts_;
    std::vector<std::string> pairing_texts_;  ///< Of the present round.
    std::unordered_map<PlayerId, Own> own_;
};

}  // namespace inarow::tournaments
