// What a listing shows of a game. It is stored at the start, at a swap and at the end, so no listing replays a log.
#pragma once

#include "server/games/state.hpp"

namespace inarow::games {

struct Summary {
    GameId game{};
    Rules rules;
    bool is_rated = false;
    OpeningRule opening_rule{};
    bool is_listed = false;
    BySeat<Participant> players;
    Colours colours;
    Ply ply;
    WallTime started_at;
    std::optional<Ending> ending;
    std::optional<BySeat<int>> ratings;  ///< Those at the start.
    std::optional<BySeat<int>> rating_change;
    std::optional<TournamentId> tournament;
    /// Who has missed the start of a tournament's game. It is not stored: only Repository::on_finished sees it.
    BySeat<bool> missed;

    [[nodiscard]] bool seats(PlayerId player) const {
        return players.first.id == player || players.second.id == player;
    }
    bool operator==(const Summary&) const = default;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Summary::rules}, Tag{2, &Summary::is_rated}, Tag{3, &Summary::is_listed},
                          Tag{4, &Summary::players}, Tag{5, &Summary::colours}, Tag{6, &Summary::ply},
                          Tag{7, &Summary::started_at}, Tag{8, &Summary::ending}, Tag{9, &Summary::opening_rule},
                          Tag{10, &Summary::ratings}, Tag{11, &Summary::rating_change}, Tag{12, &Summary::tournament});
    }
};

Summary starting_summary(GameId game, const event::Started& start, WallTime started_at);
Summary summary_of(const Game& game);

std::string encode_summary(const Summary& summary);
/// Throws Damaged.
Summary decode_summary(std::string_view bytes, GameId game);

}  // namespace inarow::games
