#include "server/tournaments/pairing/swiss.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "engine/prng.hpp"
#include "server/tournaments/pairing/matching.hpp"

namespace inarow::tournaments {
namespace {

/// A field of up to this size is matched exactly. In a larger one each player is offered half as many on either side
/// in the order of scores. That is twice the opponents that anyone can have had, so it loses next to nothing.
constexpr std::size_t largest_exact_field = 128;
constexpr std::int64_t strongest_claim = 3;

bool is_lopsided(FirstMoves moves) {
    return std::abs(moves.balance) >= 3 || std::abs(moves.streak) >= 3;
}

/// How much it goes against what the player is due, from 0 to `strongest_claim`.
std::int64_t grievance(FirstMoves moves, bool begins) {
    const int direction = begins ? 1 : -1;
    if (moves.balance == 0) return moves.streak * direction > 0 ? 1 : 0;
    return moves.balance * direction > 0 ? std::min<std::int64_t>(std::abs(moves.balance) + 1, strongest_claim) : 0;
}

/// Puts the aims into one number, with each unit larger than all that the lesser aims can add up to.
class Costs {
public:
    explicit Costs(std::span<const SwissPlayer> players)
        : players_(players),
          lopsided_((std::ssize(players) * strongest_claim) + 1),
          score_(lopsided_ * (std::ssize(players) + 1)) {
        const auto [lowest, highest] = std::ranges::minmax_element(players, {}, &SwissPlayer::score);
        repeat_ = score_ * ((squared_gap(*lowest, *highest) * std::ssize(players) / 2) + 1);
    }

    [[nodiscard]] std::int64_t repeats(const Edge& edge) const { return edge.cost / repeat_; }

    /// Its `one` begins.
    [[nodiscard]] Edge edge(std::size_t a, std::size_t b) const {
        if (first_move_cost(b, a) < first_move_cost(a, b)) std::swap(a, b);
        return {a, b,
                (repeat_ * std::ranges::count(players_[a].opponents, b)) +
                    (score_ * squared_gap(players_[a], players_[b])) + first_move_cost(a, b)};
    }

private:
    static std::int64_t squared_gap(const SwissPlayer& a, const SwissPlayer& b) {
        const std::int64_t halves = (a.score - b.score).quarters / half_point.quarters;
        return halves * halves;
    }

    [[nodiscard]] std::int64_t first_move_cost(std::size_t first, std::size_t second) const {
        const auto cost = [&](FirstMoves moves, bool begins) {
            return (is_lopsided(moves.after(begins)) ? lopsided_ : 0) + grievance(moves, begins);
        };
        return cost(players_[first].first_moves, true) + cost(players_[second].first_moves, false);
    }

    std::span<const SwissPlayer> players_;
    std::int64_t lopsided_;
    std::int64_t score_;
    std::int64_t repeat_ = 0;
};

struct Matched {
    std::vector<Board> boards;
    std::int64_t repeats = 0;
};

/// `order` has an even number of players. Each may meet the next `reach` of it, so a matching always exists.
Matched match_within(const Costs& costs, std::span<const std::size_t> order, std::size_t reach) {
    std::vector<Edge> edges;
    for (std::size_t i = 0; i < order.size(); ++i) {
        for (std::size_t j = i + 1; j < order.size() && j <= i + reach; ++j)
            edges.push_back({i, j, costs.edge(order[i], order[j]).cost});
    }
    Matched matched;
    const auto chosen = cheapest_perfect_matching(order.size(), edges);
    for (const Edge& places : chosen.value()) {
        const Edge edge = costs.edge(order[places.one], order[places.other]);
        matched.boards.push_back({edge.one, edge.other});
        matched.repeats += costs.repeats(edge);
    }
    std::ranges::sort(matched.boards, {}, [](const Board& board) { return std::min(board.first, *board.second); });
    return matched;
}

Matched match_all(const Costs& costs, std::span<const std::size_t> order) {
    if (order.size() > largest_exact_field) {
        Matched near = match_within(costs, order, largest_exact_field / 2);
        if (near.repeats == 0) return near;
    }
    return match_within(costs, order, order.size());
}

}  // namespace

FirstMoves FirstMoves::after(bool begins) const {
    const int step = begins ? 1 : -1;
    return {balance + step, streak * step > 0 ? streak + step : step};
}

std::vector<Board> pair_swiss(std::span<const SwissPlayer> players, std::uint64_t seed) {
    if (players.empty()) return {};
    std::vector<std::size_t> order(players.size());
    std::iota(order.begin(), order.end(), 0);
    Prng(seed).shuffle(order);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return players[index].score; });
    const Costs costs(players);
    if (players.size() % 2 == 0) return match_all(costs, order).boards;

    // Only in a small field can a choice of the bye force a repeat, so a large one is matched once.
    const bool all_have_had_byes = std::ranges::all_of(players, &SwissPlayer::has_had_bye);
    std::optional<Matched> best;
    for (std::size_t bye = players.size(); bye-- > 0 && (!best || best->repeats > 0);) {
        if (players[bye].has_had_bye && !all_have_had_byes) continue;
        std::vector<std::size_t> others = order;
        std::erase(others, bye);
        Matched matched = match_all(costs, others);
        matched.boards.push_back({bye});
        if (!best || matched.repeats < best->repeats) best = std::move(matched);
    }
    return best->boards;
}

}  // namespace inarow::tournaments
