#include "server/ratings/ratings.hpp"

#include <fmt/format.h>

#include "server/players/tables.hpp"
#include "server/ratings/tables.hpp"

namespace inarow::ratings {
namespace {

using games::both_seats;
using games::BySeat;
using games::Seat;

void note_ratings(Transaction& transaction, GameId, games::event::Started& start) {
    if (!start.settings.rated) return;
    const Variant variant = start.settings.rules.variant;
    start.ratings = {rating_of(transaction, start.players.first.id, variant),
                     rating_of(transaction, start.players.second.id, variant)};
}

void change_ratings(Transaction& transaction, games::Summary& summary) {
    const games::Ending& ending = *summary.ending;
    if (!summary.is_rated || ending.reason == Reason::Aborted) return;
    // Another of a player's games may be ending on another server.
    games::lock_players(transaction, summary.players);
    Sql& sql = transaction.sql();
    const Variant variant = summary.rules.variant;
    BySeat<Rating> before;
    try {
        for (const Seat seat : both_seats) before[seat] = read_rating(sql, summary.players[seat].id, variant);
    } catch (const Damaged& damage) {
        // The game must still be able to end.
        return report_failure(fmt::format("game {} changes no rating", to_string(summary.game)), damage);
    }
    BySeat<int>& change = summary.rating_change.emplace();
    for (const Seat seat : both_seats) {
        const PlayerId player = summary.players[seat].id;
        const double score = ending.winner ? static_cast<double>(ending.winner == seat) : 0.5;
        const Outcome outcome{before[other(seat)].at(ending.at), score};
        const Rating after{rate(before[seat].at(ending.at), {&outcome, 1}), before[seat].games + 1, ending.at};
        write_rating(sql, player, variant, after,
                     players::read_profile(sql, player).standing == players::Standing::Good);
        change[seat] = rounded(after.glicko.rating) - rounded(before[seat].glicko.rating);
    }
}

/// A ban or an erasure takes a player off the leaderboards, and lifting a ban puts them back.
void rank_by_standing(Transaction& transaction, const players::Presence& presence, players::Change change) {
    if (change != players::Change::Profile) return;
    for (const auto& [variant, rating] : read_ratings(transaction.sql(), presence.player)) {
        write_rating(transaction.sql(), presence.player, variant, rating,
                     presence.profile.standing == players::Standing::Good);
    }
}

}  // namespace

void rate_games(Store& store, players::Players& players, games::Repository& games) {
    games.on_starting.add(note_ratings);
    games.on_finished.add(change_ratings);
    players.on_changed.add(rank_by_standing);
    store.every(std::chrono::hours(1), unrank_idle);
}

}  // namespace inarow::ratings
