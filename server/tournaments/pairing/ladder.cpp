#include "server/tournaments/pairing/ladder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace inarow::tournaments {
namespace {

/// 1 for the player's last opponent, 2 for the one before, and so on. It is 0 for one who is not remembered.
std::ptrdiff_t pairings_ago(const LadderPlayer& player, const LadderPlayer& opponent) {
    const auto found = std::ranges::find(player.recent_opponents, opponent.id);
    return found == player.recent_opponents.end() ? 0 : found - player.recent_opponents.begin() + 1;
}

/// It is in rating points.
double distance_between(const LadderPlayer& a, const LadderPlayer& b) {
    constexpr double worse_than_any_gap = 1e6;
    constexpr double staleness = 800;
    const double gap = std::abs(a.rating - b.rating);
    const std::ptrdiff_t ago = pairings_ago(a, b);
    if (ago == 0) return gap;
    return gap + (ago == 1 ? worse_than_any_gap : staleness / static_cast<double>(ago));
}

}  // namespace

std::vector<Board> pair_ladder(std::span<const LadderPlayer> players, bool others_are_playing, WallTime now) {
    std::vector<std::size_t> waiting(players.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    std::ranges::stable_sort(waiting, {}, [&](std::size_t index) {
        return std::pair(players[index].is_built_in, players[index].free_since);
    });
    std::vector<Board> boards;
    while (waiting.size() >= 2 && !players[waiting.front()].is_built_in) {
        const std::size_t chooser = waiting.front();
        const LadderPlayer& player = players[chooser];
        waiting.erase(waiting.begin());
        const std::size_t chosen =
            std::ranges::min(waiting, {}, [&](std::size_t index) { return distance_between(player, players[index]); });
        const LadderPlayer& opponent = players[chosen];
        const bool may_find_another =
            (others_are_playing || !boards.empty()) && now < player.free_since + ladder_patience;
        if (pairings_ago(player, opponent) == 1 && may_find_another) continue;
        std::erase(waiting, chosen);
        boards.push_back(player.first_move_balance <= opponent.first_move_balance ? Board{chooser, chosen}
                                                                                  : Board{chosen, chooser});
    }
    return boards;
}

}  // namespace inarow::tournaments
