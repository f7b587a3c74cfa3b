#include "clients/match/referee.hpp"

#include <utility>

#include <fmt/format.h>

#include "clients/match/engine_process.hpp"
#include "clients/match/errors.hpp"
#include "clients/match/game_view.hpp"
#include "clients/match/script.hpp"

namespace inarow::match {
namespace {

/// The server gets this long for a step that depends on no player.
constexpr Millis server_timeout = std::chrono::seconds(30);

bool refused(const Message& reply) {
    return std::holds_alternative<message::Error>(reply);
}

Message call_or_throw(BlockingClient& client, const Request& request) {
    Message reply = client.call(request);
    if (refused(reply)) throw ServerError(std::get<message::Error>(reply).message);
    return reply;
}

Side starting_side(SeatId seat) {
    return seat == SeatId::First ? Side::X : Side::O;
}

class Referee {
public:
    Referee(Worker& worker, const Pairing& pairing, Inability inability)
        : worker_(worker), plan_(worker.plan()), poller_(worker.poller()), pairing_(pairing), inability_(inability) {}

    PlayedGame play() {
        worker_.make_room_for(pairing_);
        if (prepare(SeatId::First) && prepare(SeatId::Second) && seat_players()) play_moves();
        // What the server has not ended would stay on these connections.
        if (!view_.result()) worker_.clear();
        PlayedGame game = conclude();
        if (plan_.is_round_robin() && !view_.started()) try_winner(game);
        return game;
    }

    void let_players_end() {
        for (const SeatId seat : both_seats) {
            Player& player = players_[seat];
            if (fault_ && fault_->seat == seat) continue;
            if (player.engine) player.engine->end_game();
            if (player.script && view_.result()) player.script->let_end();
        }
    }

    void report_errors(const GameReports& reports) {
        for (const SeatId seat : both_seats) {
            players_[seat].stop();
            const ChildProcess* process = players_[seat].process();
            const std::string text = process != nullptr ? process->errors() : entrant(seat).probe_errors;
            if (!text.empty()) reports.on_errors(index(seat), text);
        }
    }

private:
    struct Player {
        std::optional<EngineProcess> engine;
        std::optional<ChildProcess> script;
        GameView view;  ///< It is told by the player's own connection, if the referee moves for it.

        ChildProcess* process() { return engine ? &engine->process() : script ? &*script : nullptr; }
        void stop() {
            if (ChildProcess* running = process()) running->stop();
        }
    };

    struct Fault {
        SeatId seat{};
        std::string cause;
    };

    [[nodiscard]] std::size_t index(SeatId seat) const { return pairing_.entrants[starting_side(seat)]; }
    [[nodiscard]] const Entrant& entrant(SeatId seat) const { return plan_.entrants[index(seat)]; }
    [[nodiscard]] bool is_script(SeatId seat) const { return entrant(seat).kind == Entrant::Kind::Script; }
    [[nodiscard]] bool has_ended(SeatId seat) const { return players_[seat].script && players_[seat].script->ended(); }
    BlockingClient& client(SeatId seat) { return worker_.seat(index(seat)); }

    /// An older server would refuse a field that it does not know, so it is sent only when needed.
    [[nodiscard]] request::Join join(const std::string& room) const { return {room, has_opening_rule()}; }
    [[nodiscard]] bool has_opening_rule() const { return plan_.opening_rule != OpeningRule::None; }

    /// The first fault decides.
    void record_fault(SeatId seat, std::string cause) {
        if (!fault_) fault_ = Fault{seat, std::move(cause)};
    }

    /// Returns whether the step was done without a fault.
    bool attempt(SeatId seat, const std::function<void()>& step) {
        try {
            step();
            return true;
        } catch (const PlayerFault& fault) {
            record_fault(seat, fault.what());
        } catch (const CannotPlay& error) {
            if (inability_ == Inability::StopsMatch) throw;
            record_fault(seat, error.what());
        }
        return false;
    }

    /// Engines start before the game exists, so that loading costs them no time on the clock.
    bool prepare(SeatId seat) {
        return attempt(seat, [&] {
            if (entrant(seat).problem) throw CannotPlay(*entrant(seat).problem);
            if (entrant(seat).kind != Entrant::Kind::Engine || players_[seat].engine) return;
            players_[seat].engine.emplace(entrant(seat), plan_.rules, plan_.timing, poller_).start_game();
        });
    }

    BySide<std::string> host_table() {
        const Settings settings{.rules = plan_.rules,
                                .clock = plan_.timing.clock,
                                .opening = pairing_.opening,
                                .opening_rule = plan_.opening_rule};
        const Message hosted = call_or_throw(worker_.host(), request::Host{settings});
        const auto* waiting = std::get_if<message::Waiting>(&hosted);
        if (waiting == nullptr || !waiting->seats) throw ServerError("the server gave no seats for a hosted game");
        return *waiting->seats;
    }

    /// The winner of a game that never started must be able to start too, or broken players would score off each other.
    void try_winner(PlayedGame& game) {
        const Fault first = *std::exchange(fault_, std::nullopt);
        const SeatId seat = other(first.seat);
        if (prepare(seat) && is_script(seat)) try_script(seat);
        if (!fault_) {
            fault_ = first;
            return;
        }
        game.forfeits.push_back({view_.side_of(seat), describe(*fault_)});
        game.record.ending = {std::nullopt, Reason::Aborted};
        game.record.comment = forfeit_comment(std::nullopt, game.forfeits[0].cause + "; " + game.forfeits[1].cause);
    }

    /// Sees whether a script joins a table where the referee sits in for its opponent.
    void try_script(SeatId seat) {
        const BySide<std::string> rooms = host_table();
        call_or_throw(client(other(seat)), join(rooms.x));
        start_script(seat, rooms.o);
        const Instant deadline = now() + plan_.timing.start;
        GameView table;
        while (!table.follow(worker_.host()) && !has_ended(seat) && poller_.wait(deadline)) {
        }
        if (!table.started() && has_ended(seat)) fault_ended_script(seat);
        if (!table.started()) fault_unseated_script(seat);
        players_[seat].stop();
        worker_.clear();
    }

    /// Returns whether the game started.
    bool seat_players() {
        const BySide<std::string> rooms = host_table();
        for (const SeatId seat : both_seats) {
            if (!is_script(seat)) call_or_throw(client(seat), join(rooms[starting_side(seat)]));
        }
        for (const SeatId seat : both_seats) {
            if (is_script(seat)) start_script(seat, rooms[starting_side(seat)]);
        }

        const bool scripted = is_script(SeatId::First) || is_script(SeatId::Second);
        const Instant deadline = now() + (scripted ? plan_.timing.start : server_timeout);
        for (bool in_time = true; !view_.follow(worker_.host()); in_time = watch_scripts(deadline)) {
            if (fault_ || has_ended(SeatId::First) || has_ended(SeatId::Second)) return !cancel_game();
            if (in_time) continue;
            if (!scripted) throw ServerError("the server did not start a hosted game");
            fault_absent_script(rooms.x);
            return false;
        }
        return true;
    }

    void start_script(SeatId seat, const std::string& room) {
        // Each run is a new connection, and a server allows an address 50 of those a second.
        if (plan_.server) poller_.sleep(Millis(25) * plan_.concurrency);
        players_[seat].script.emplace(poller_, entrant(seat).command, script_environment(worker_.server(), room));
    }

    /// A script has failed before the game was seen to start. Returns false if it had started after all.
    bool cancel_game() {
        if (refused(worker_.host().call(request::Cancel{})) && view_.follow(worker_.host())) return false;
        for (const SeatId seat : both_seats) {
            if (has_ended(seat)) fault_ended_script(seat);
        }
        return true;
    }

    void fault_ended_script(SeatId seat) {
        attempt(seat, [&] {
            const ChildProcess& script = *players_[seat].script;
            if (script.never_started()) {
                throw CannotPlay(fmt::format("cannot start {}: {}", entrant(seat).name, script.describe_end()));
            }
            throw PlayerFault("crashed or quit before the game: " + script.describe_end());
        });
    }

    void fault_absent_script(const std::string& x_room) {
        SeatId seat = is_script(SeatId::First) ? SeatId::First : SeatId::Second;
        // A host is not told who has sat down, but only a free seat can be joined.
        if (is_script(SeatId::First) && is_script(SeatId::Second) && refused(client(SeatId::First).call(join(x_room))))
            seat = SeatId::Second;
        fault_unseated_script(seat);
    }

    void fault_unseated_script(SeatId seat) {
        record_fault(seat, describe_timeout(*players_[seat].script,
                                            fmt::format("it did not join in {} ms", plan_.timing.start.count())));
    }

    /// Waits as Poller::wait does, unless a script is flooding its output.
    bool watch_scripts(Instant deadline) {
        for (const SeatId seat : both_seats) {
            if (players_[seat].script) attempt(seat, [&] { check_flooding(*players_[seat].script); });
        }
        return fault_ || poller_.wait(deadline);
    }

    void play_moves() {
        Instant deadline = begin_turn();
        for (bool in_time = true;;) {
            if (view_.follow(worker_.host())) {
                deadline = begin_turn();
                in_time = true;
            }
            if (view_.result()) return;
            // A script that said hello has a grace in which to come back, which is no use to a dead process.
            for (const SeatId seat : both_seats) {
                if (has_ended(seat) && view_.away(seat)) record_fault(seat, describe_departure(seat));
            }
            if (fault_) return enforce_fault();
            if (act_for(SeatId::First) || act_for(SeatId::Second)) {
                deadline = now() + server_timeout;
                in_time = true;
            } else if (in_time) {
                in_time = watch_scripts(deadline);
            } else {
                fault_late_script();
            }
        }
    }

    /// Returns the turn's deadline. Only the server declares a loss on time.
    Instant begin_turn() {
        const SeatId seat = view_.to_act();
        if (!is_script(seat)) return now() + server_timeout;
        players_[seat].script->forget_output();
        const Timing& timing = plan_.timing;
        return now() +
               (timing.move ? *timing.move + timing.margin : view_.time_left().value_or(Millis()) + server_timeout);
    }

    void fault_late_script() {
        const SeatId seat = view_.to_act();
        const Timing& timing = plan_.timing;
        if (!is_script(seat) || !timing.move) throw ServerError("the server has stopped answering");
        const std::string missing = fmt::format("no move in {} ms", (*timing.move + timing.margin).count());
        record_fault(seat,
                     has_ended(seat) ? describe_departure(seat) : describe_timeout(*players_[seat].script, missing));
    }

    /// Acts for a bot or an engine whose turn has come, and returns whether it had.
    bool act_for(SeatId seat) {
        Player& player = players_[seat];
        if (is_script(seat) || !player.view.follow(client(seat), view_.id()) || !player.view.my_turn()) return false;
        attempt(seat, [&] {
            const GameView& view = player.view;
            const OpeningAction action = player.engine
                                             ? player.engine->act(view, plan_.timing.turn_time(view.time_left()))
                                             : worker_.bot_action(index(seat), pairing_.number, view);
            client(seat).send(request_for(action, view));
        });
        return true;
    }

    /// Takes the offender out, so that the server's account of the game agrees with ours.
    void enforce_fault() {
        const SeatId seat = fault_->seat;
        players_[seat].stop();
        if (!is_script(seat)) client(seat).send(request::Resign{view_.id()});
        const Instant deadline = now() + server_timeout;
        do {
            view_.follow(worker_.host());
        } while (!view_.result() && !view_.away(seat) && poller_.wait(deadline));
    }

    std::string describe_departure(SeatId seat) {
        std::optional<ChildProcess>& script = players_[seat].script;
        if (script) script->let_end();
        return has_ended(seat) ? "crashed or quit: " + script->describe_end() : "left the game";
    }

    PlayedGame conclude() {
        const std::optional<Result>& result = view_.result();
        if (result && result->reason == Reason::Aborted) throw ServerError("the server aborted the game");
        // A fault that came after the end of the game does not count.
        if (result && fault_ && result->winner != other(view_.side_of(fault_->seat))) fault_.reset();
        if (result && result->winner) {
            const SeatId loser = view_.seat_of(other(*result->winner));
            if (result->reason == Reason::Timeout)
                record_fault(loser, "timeout, it hangs or is too slow: its clock ran out");
            if (result->reason == Reason::Abandoned && !fault_) record_fault(loser, describe_departure(loser));
        }

        PlayedGame game{.pairing = pairing_, .record = {.rules = plan_.rules, .opening_rule = plan_.opening_rule}};
        for (const SeatId seat : both_seats) {
            game.pairing.entrants[view_.side_of(seat)] = index(seat);
            game.record.names[view_.side_of(seat)] = entrant(seat).name;
        }
        game.record.moves = view_.started() ? view_.position().moves() : pairing_.opening;
        if (!fault_) {
            game.record.ending = {result->winner, result->reason};
            return game;
        }
        const Side side = view_.side_of(fault_->seat);
        game.forfeits = {{side, describe(*fault_)}};
        game.record.ending = {other(side), fault_->cause.starts_with("timeout") ? Reason::Timeout : Reason::Abandoned};
        game.record.comment = forfeit_comment(side, game.forfeits[0].cause);
        return game;
    }

    [[nodiscard]] std::string describe(const Fault& fault) const {
        // A script may try again after an illegal move, so that is the cause only if it then failed to.
        if (const auto& refused = view_.refused(fault.seat)) {
            return fmt::format("{}; then {}", describe_illegal_move(*refused), fault.cause);
        }
        const bool may_be_unaware = is_script(fault.seat) && has_opening_rule() && !view_.started();
        return fault.cause + (may_be_unaware ? "; its join must say \"opening_rules\": true" : "");
    }

    Worker& worker_;
    const Plan& plan_;
    const Poller& poller_;
    const Pairing& pairing_;
    Inability inability_;
    BySeat<Player> players_;
    GameView view_;  ///< It is told by the host's connection.
    std::optional<Fault> fault_;
};

}  // namespace

void referee_game(Worker& worker, const Pairing& pairing, Inability inability, const GameReports& reports) {
    Referee referee(worker, pairing, inability);
    if (!reports.on_result(referee.play())) return;
    try {
        referee.let_players_end();
    } catch (const Stopped&) {
        referee.report_errors(reports);
        throw;
    }
    referee.report_errors(reports);
}

}  // namespace inarow::match
