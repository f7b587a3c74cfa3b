#include "server/tournaments/pairing/round_robin.hpp"

namespace inarow::tournaments {

int round_robin_rounds(int players) {
    return players < 2 ? 0 : players - 1 + (players % 2);
}

std::vector<Board> pair_round_robin(std::size_t players, int round) {
    // An odd number stand in a circle. Those at the same distance on either side of the round's pivot meet, and the
    // pivot meets the one outside the circle, or has the bye.
    const std::size_t circle = players - 1 + (players % 2);
    const auto pivot = static_cast<std::size_t>(round - 1);
    std::vector<Board> boards;
    for (std::size_t distance = 1; distance <= circle / 2; ++distance) {
        const std::size_t ahead = (pivot + distance) % circle;
        const std::size_t behind = (pivot + circle - distance) % circle;
        // As the pivot moves on, a player's distance changes by one, so their first moves alternate.
        boards.push_back(distance % 2 == 1 ? Board{ahead, behind} : Board{behind, ahead});
    }
    if (circle == players) {
        boards.push_back({pivot});
    } else {
        boards.push_back(pivot % 2 == 0 ? Board{pivot, circle} : Board{circle, pivot});
    }
    return boards;
}

}  // namespace inarow::tournaments
