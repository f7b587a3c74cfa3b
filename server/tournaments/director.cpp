#include "server/tournaments/director.hpp"

#include <fmt/format.h>

#include "server/platform/sleep.hpp"
#include "server/tournaments/results.hpp"

namespace inarow::tournaments {
namespace {

constexpr int tournaments_at_once = 4;
/// A club's round appears all at once.
constexpr std::size_t largest_round_started_whole = 16;
/// A larger one starts no faster than this, which leaves the threads free for most of the time.
constexpr std::chrono::microseconds time_for_a_board{1600};

/// Gives those who are connected, and whether each has an unfinished game.
std::map<PlayerId, bool> read_connected(Sql& sql, TournamentId ladder) {
    std::map<PlayerId, bool> is_busy;
    for (const SqlRow& row :
         sql.run("SELECT player,"
                 " EXISTS (SELECT 1 FROM games WHERE first_player = parts.player AND shown IN (0, 1) AND finished_us "
                 "IS NULL)"
                 " OR EXISTS (SELECT 1 FROM games WHERE second_player = parts.player AND shown IN (0, 1)"
                 "            AND finished_us IS NULL)"
                 " FROM parts WHERE tournament = $1 AND EXISTS (SELECT 1 FROM connections WHERE player = parts.player)",
                 {ladder})) {
        is_busy[row[0].as<PlayerId>()] = row[1].as<bool>();
    }
    return is_busy;
}

}  // namespace

Director::Director(const games::Config& config, EventLoop& loop, Store& store, Reader& reader, Metrics& metrics,
                   Mirrors& mirrors, games::Games& games)
    : wait_for_absent_(config.time_limits.first_move),
      store_(store),
      reader_(reader),
      mirrors_(mirrors),
      games_(games),
      queue_("tournament", tournaments_at_once, loop, store, metrics, std::bind_front(&Director::run, this)) {
    games.repository().on_finished.add(std::bind_front(&Director::count_result, this));
}

void Director::count_result(Transaction& transaction, const games::Summary& summary) {
    if (!summary.tournament) return;
    try {
        auto edit = Edit::open(transaction, queue_, *summary.tournament);
        if (!edit) return;
        record_result(*edit, summary);
        edit->save();
    } catch (const Damaged& damage) {
        // The game must still be able to end.
        report_failure(fmt::format("game {} counts in no tournament", to_string(summary.game)), damage);
    }
}

Async<bool> Director::change(EventLoop& loop, TournamentId id, const Piece& piece) {
    co_return co_await store_.transact(loop, [&](Transaction& transaction) {
        transaction.lock_first({lock_of(id)});
        auto edit = Edit::open(transaction, queue_, id);
        return edit && piece(*edit);
    });
}

Async<std::monostate> Director::run(EventLoop& loop, jobs::Subject subject) {
    const auto id = static_cast<TournamentId>(subject);
    Situation situation;
    const Piece look = [&](Edit& edit) {
        situation = keep_time(edit);
        return !edit.tournament.is(TournamentState::Open);
    };
    if (!co_await change(loop, id, look)) co_return {};

    const Instant now = loop.now();
    const Agenda agenda = co_await reader_.read(loop, [&](Sql& sql) {
        const Contest* contest = mirrors_.contest(sql, id, now);
        return contest == nullptr ? Agenda{} : agenda_of(*contest, situation);
    });
    co_await end_games(loop, id, agenda);
    co_await start_games(loop, id, agenda);
    const Piece conclude = [&](Edit& edit) {
        if (agenda.must_finish && edit.tournament.is_round_due(edit.now()) &&
            read_version(edit.sql(), id) == agenda.version) {
            edit.finish();
            edit.save();
        } else {
            edit.wake_director(agenda.look_again_at.value_or(edit.now()));
        }
        return true;
    };
    if (agenda.must_finish || agenda.look_again_at) co_await change(loop, id, conclude);
    co_return {};
}

Situation Director::keep_time(Edit& edit) const {
    const Tournament& tournament = edit.tournament;
    Situation situation{edit.now(), wait_for_absent_};
    if (tournament.is(TournamentState::Finished)) return situation;
    const auto starts_at = tournament.is(TournamentState::Open) ? tournament.starts_at : std::nullopt;
    if (edit.now() >= tournament.idle_until()) {
        edit.finish();
        edit.save();
        return situation;
    }
    if (starts_at && *starts_at <= edit.now() && tournament.can_start()) {
        edit.start();
        edit.save();
    }
    // This run has used up the earlier requests, so those that are still to come are made again.
    for (const auto& at : {starts_at, tournament.next_round_at, std::optional(tournament.idle_until())}) {
        if (at && *at > edit.now()) edit.wake_director(*at);
    }
    if (tournament.is_ladder() && tournament.is(TournamentState::Running))
        situation.is_busy = read_connected(edit.sql(), tournament.id);
    return situation;
}

Async<bool> Director::end_games(EventLoop& loop, TournamentId id, const Agenda& agenda) {
    for (const Agenda::Ending& ending : agenda.games_to_end) {
        const games::Command cancel = games::command::Cancel{ending.loser};
        const Message answer = co_await games_.hosts().ask(loop, ending.game, cancel);
        const auto* error = std::get_if<message::Error>(&answer);
        if (error == nullptr) continue;
        if (error->retry_after) throw StoreFailure(error->message);
        // Mostly the game has just ended and is counted. One that is damaged must not hold up its round for ever.
        const Piece write_off = [&](Edit& edit) {
            record_result(edit, {.game = ending.game});
            edit.save();
            return true;
        };
        co_await change(loop, id, write_off);
    }
    co_return true;
}

Async<bool> Director::start_games(EventLoop& loop, TournamentId id, const Agenda& agenda) {
    // A transaction costs PostgreSQL more, so its pieces are larger.
    const std::size_t games_in_a_piece = store_.is_shared() ? 4 : 2;
    std::size_t from = 0;
    std::size_t to = 0;
    const Piece start_later_games = [&](Edit& edit) {
        if (!edit.tournament.is(TournamentState::Running)) return false;
        for (std::size_t i = from; i < to; ++i) start_waiting(edit, games_.repository(), agenda.pairings_to_start[i]);
        edit.save();
        return true;
    };
    for (; from < agenda.pairings_to_start.size(); from = to) {
        to = std::min(from + games_in_a_piece, agenda.pairings_to_start.size());
        if (!co_await change(loop, id, start_later_games)) co_return false;
    }

    const std::size_t boards = agenda.boards.size();
    const Piece start_first_games = [&](Edit& edit) { return start_boards(edit, agenda, from, to); };
    const Instant began = loop.now();
    for (from = 0; from < boards; from = to) {
        co_await sleep_until(loop, began + (static_cast<int>(from) * time_for_a_board));
        to = boards <= largest_round_started_whole ? boards : std::min(from + games_in_a_piece, boards);
        if (!co_await change(loop, id, start_first_games)) co_return false;
    }
    co_return true;
}

bool Director::start_boards(Edit& edit, const Agenda& agenda, std::size_t from, std::size_t to) {
    Tournament& tournament = edit.tournament;
    if (!tournament.is(TournamentState::Running)) return false;
    if (tournament.is_ladder()) {
        tournament.round = std::max(tournament.round, agenda.round);
        for (std::size_t i = from; i < to; ++i) start_ladder_board(edit, games_.repository(), agenda.boards[i]);
        forget_old_pairings(edit.sql(), tournament);
        edit.save();
        return true;
    }
    if (from == 0 && agenda.round == tournament.round + 1 && tournament.next_round_at) {
        write_draw(edit.sql(), tournament.id, {agenda.boards});
        tournament.round = agenda.round;
        tournament.next_round_at.reset();
        tournament.boards_left = static_cast<int>(agenda.boards.size());
    }
    if (agenda.round != tournament.round || std::cmp_not_equal(tournament.boards_left, agenda.boards.size() - from))
        return false;
    for (std::size_t i = from; i < to; ++i) {
        --tournament.boards_left;
        start_board(edit, games_.repository(), agenda.boards[i]);
    }
    edit.save();
    return true;
}

}  // namespace inarow::tournaments
