// What is stored of a tournament. No record holds a player's name, so renaming or erasing one changes none of them.
#pragma once

#include <map>
#include <set>

#include "protocol/tournaments.hpp"
#include "server/games/stored_terms.hpp"
#include "server/ratings/glicko.hpp"

template <>
inline constexpr auto inarow::stored::fields<inarow::Points> = std::tuple(inarow::Tag{1, &inarow::Points::quarters});

namespace inarow::tournaments {

using games::both_seats;
using games::BySeat;
using games::Seat;

inline constexpr Millis longest_idleness = std::chrono::days(7);
/// A ladder forgets its older pairings, though they still count.
inline constexpr std::int64_t ladder_pairings_kept = 5000;

/// Each change to a tournament raises it, and the rows that were written carry it.
enum class Version : std::int64_t {};

/// The terms, and how far it has come. It is small, since every result rewrites it.
struct Tournament {
    // These two are columns of its row.
    TournamentId id{};
    Version version{};

    std::string name;
    PairingSystem system{};
    Settings settings;
    PlayerId organizer{};
    int rounds_asked = 0;
    int games = 1;
    bool is_public = false;
    bool has_list = false;
    std::optional<WallTime> starts_at;
    Millis break_time{};
    WallTime created_at;

    TournamentState state{};
    WallTime changed_at;
    int round = 0;
    /// From the start, or the end of a round, until the next is paired.
    std::optional<WallTime> next_round_at;
    int entered = 0;
    int entrants_stored = 0;  ///< With those who were removed before the start.
    std::int64_t entries_made = 0;
    std::int64_t pairings_made = 0;
    int boards_left = 0;  ///< Of the round's draw, those that have no pairing yet.
    int games_waiting = 0;
    int games_in_play = 0;

    [[nodiscard]] bool is_ladder() const { return system == PairingSystem::Ladder; }
    [[nodiscard]] bool is(TournamentState wanted) const { return state == wanted; }
    /// It follows the number of entrants, once that matters. A ladder has none.
    [[nodiscard]] std::optional<int> rounds() const;
    [[nodiscard]] bool can_start() const { return is_ladder() || entered >= 2; }
    [[nodiscard]] bool is_round_due(WallTime now) const {
        return is(TournamentState::Running) && next_round_at && *next_round_at <= now;
    }
    [[nodiscard]] WallTime idle_until() const;
    /// Says why nobody new may enter.
    [[nodiscard]] std::optional<std::string> why_closed() const;

    static constexpr auto stored_fields() {
        using T = Tournament;
        return std::tuple(Tag{1, &T::name}, Tag{2, &T::system}, Tag{3, &T::settings}, Tag{4, &T::organizer},
                          Tag{5, &T::rounds_asked}, Tag{6, &T::games}, Tag{7, &T::is_public}, Tag{8, &T::has_list},
                          Tag{9, &T::starts_at}, Tag{10, &T::break_time}, Tag{11, &T::created_at}, Tag{12, &T::state},
                          Tag{13, &T::changed_at}, Tag{14, &T::round}, Tag{15, &T::next_round_at}, Tag{16, &T::entered},
                          Tag{17, &T::entrants_stored}, Tag{18, &T::entries_made}, Tag{19, &T::pairings_made},
                          Tag{20, &T::boards_left}, Tag{21, &T::games_waiting}, Tag{22, &T::games_in_play});
    }
};

/// An entrant's place in a ladder.
struct LadderForm {
    // These three are in millionths.
    std::int64_t rating = 0;
    std::int64_t deviation = 0;
    std::int64_t volatility = 0;
    std::optional<WallTime> free_since;  ///< It is empty during a pairing, and lies ahead during a break.
    int first_move_balance = 0;
    std::vector<PlayerId> recent_opponents;

    [[nodiscard]] ratings::Glicko glicko() const;
    void set(const ratings::Glicko& glicko);

    static constexpr auto stored_fields() {
        using T = LadderForm;
        return std::tuple(Tag{1, &T::rating}, Tag{2, &T::deviation}, Tag{3, &T::volatility}, Tag{4, &T::free_since},
                          Tag{5, &T::first_move_balance}, Tag{6, &T::recent_opponents});
    }
};

struct Entrant {
    PlayerId player{};
    std::int64_t number = 0;  ///< In the order of entry.
    std::optional<Level> bot;
    EntrantStatus status{};
    /// One who was removed before the start is in no table, and is stored only so as not to come back.
    bool is_struck_off = false;
    std::optional<LadderForm> ladder;

    [[nodiscard]] bool has_gone() const { return status == EntrantStatus::Left || status == EntrantStatus::Removed; }

    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Entrant::player}, Tag{2, &Entrant::number}, Tag{3, &Entrant::bot},
                          Tag{4, &Entrant::status}, Tag{5, &Entrant::is_struck_off}, Tag{6, &Entrant::ladder});
    }
};

/// One game, or a bye, in which both seats have the same player. Without a game or points it waits for its start.
struct Pairing {
    std::int64_t number = 0;
    int round = 0;
    std::int64_t first_number = 0;  ///< That of the first game between the two in this round.
    BySeat<PlayerId> players;
    int games_after = 0;  ///< So many more follow between the two.
    std::optional<GameId> game;
    std::optional<BySeat<Points>> points;
    /// It was aborted, so its want of points is nobody's loss.
    bool is_void = false;

    [[nodiscard]] bool is_bye() const { return players.first == players.second; }
    [[nodiscard]] bool is_waiting() const { return !game && !points; }

    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Pairing::number}, Tag{2, &Pairing::round}, Tag{3, &Pairing::first_number},
                          Tag{4, &Pairing::players}, Tag{5, &Pairing::games_after}, Tag{6, &Pairing::game},
                          Tag{7, &Pairing::points}, Tag{8, &Pairing::is_void});
    }
};

struct Tally {
    Points points;
    int wins = 0;
    int draws = 0;
    int losses = 0;

    bool operator==(const Tally&) const = default;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Tally::points}, Tag{2, &Tally::wins}, Tag{3, &Tally::draws}, Tag{4, &Tally::losses});
    }
};

using Opponents = std::pair<PlayerId, PlayerId>;

/// The lower id comes first.
Opponents opponents_in(const Pairing& pairing);

/// A cell of the crosstable: the sum of the results between two players, or of one player's byes. The standings come
/// from these alone, so their cost does not grow with a ladder's age.
struct Meeting {
    BySeat<PlayerId> players;  ///< The lower id comes first.
    int games = 0;
    BySeat<Tally> tallies;

    /// Adds a result, or takes it back if `times` is -1.
    void count(const Pairing& pairing, int times = 1);

    bool operator==(const Meeting&) const = default;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Meeting::players}, Tag{2, &Meeting::games}, Tag{3, &Meeting::tallies});
    }
};

/// Who meets whom in the latest round. It is stored in one piece, and its games are then started a few at a time.
struct Draw {
    std::vector<BySeat<PlayerId>> boards;

    static constexpr auto stored_fields() { return std::tuple(Tag{1, &Draw::boards}); }
};

/// Who may enter. It has the beginnings of their handles' hashes, so that an erased handle is not left here.
struct EntryList {
    std::vector<std::string> hashes;

    static constexpr auto stored_fields() { return std::tuple(Tag{1, &EntryList::hashes}); }
};

/// All the records of one tournament, at one version.
struct Contest {
    Tournament tournament;
    std::map<PlayerId, Entrant> entrants;
    std::map<std::int64_t, Pairing> pairings;
    std::set<std::int64_t> undecided;  ///< The numbers of the pairings that have no points.
    std::map<Opponents, Meeting> meetings;
    Draw draw;  ///< It is read only while some of its boards are left.
};

}  // namespace inarow::tournaments
