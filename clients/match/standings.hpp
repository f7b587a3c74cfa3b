// Counts the results so far.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "clients/match/plan.hpp"

namespace inarow::match {

struct Forfeit {
    Side side{};
    std::string cause;
};

struct PlayedGame {
    Pairing pairing;                ///< Its entrants go by the colours that they held in the end.
    Record record;                  ///< It has an ending.
    std::vector<Forfeit> forfeits;  ///< With two, both players lose.
};

class Standings {
public:
    struct ForfeitEntry {
        std::size_t game = 0;
        std::size_t entrant = 0;
        std::string cause;
    };

    void add(const PlayedGame& game);

    [[nodiscard]] std::size_t games() const { return games_; }
    /// Counts the games whose moves and players were those of an earlier one, and so tell nothing new.
    [[nodiscard]] std::size_t repeats() const { return games_ - distinct_.size(); }
    [[nodiscard]] Tally of(std::size_t entrant) const;
    [[nodiscard]] Tally of(std::size_t entrant, std::size_t against) const;
    /// They are in the order of the schedule.
    [[nodiscard]] const std::vector<ForfeitEntry>& forfeits() const { return forfeits_; }

private:
    std::size_t games_ = 0;
    std::map<std::pair<std::size_t, std::size_t>, Tally> tallies_;
    std::unordered_set<std::size_t> distinct_;
    std::vector<ForfeitEntry> forfeits_;
};

}  // namespace inarow::match
