#include "clients/match/referee.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include "clients/match/engine_process.hpp"
#include "clients/match/errors.hpp"
#include "clients/match/game_view.hpp"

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

Environment script_environment(const connection::ServerAddress& server, const std::string& room) {
    // The referee uses no proxy, but some libraries would send even a loopback connection to one.
    std::string no_proxy;
    for (const char* name : {"NO_PROXY", "no_proxy"}) {
        if (const char* hosts = std::getenv(name); hosts != nullptr && *hosts != '\0') no_proxy = hosts;
    }
    if (no_proxy != "*") no_proxy += (no_proxy.empty() ? "" : ",") + server.host;
    Environment environment = environment_without({"INAROW_SERVER=", "INAROW_ROOM=", "no_proxy=", "NO_PROXY="});
    environment.insert(environment.end(), {"INAROW_SERVER=" + to_string(server), "INAROW_ROOM=" + room,
                                           "no_proxy=" + no_proxy, "NO_PROXY=" + no_proxy});
    return environment;
}

class Referee {
public:
    Referee(Worker& worker, const Pairing& pairing)
        : worker_(worker), plan_(worker.plan()), poller_(worker.poller()), pairing_(pairing) {}

    PlayedGame play() {
        worker_.make_room_for(pairing_);
        if (start_engines() && seat_players()) play_moves();
        // What the server has not ended would stay on these connections.
        if (!view_.result()) worker_.clear();
        return conclude();
    }

    void stop_players() {
        for (const Side side : both_sides) {
            Player& player = players_[side];
            if (fault_ && fault_->side == side) continue;
            if (player.engine) player.engine->end_game();
            if (player.script && view_.result()) player.script->let_end();
        }
    }

private:
    struct Player {
        std::optional<EngineProcess> engine;
        std::optional<ChildProcess> script;
        GameView view;  ///< It is told by the player's own connection, if the referee moves for it.
    };

    [[nodiscard]] const Entrant& entrant(Side side) const { return plan_.entrants[pairing_.entrants[side]]; }
    [[nodiscard]] bool is_script(Side side) const { return entrant(side).kind == Entrant::Kind::Script; }
    [[nodiscard]] bool has_ended(Side side) const { return players_[side].script && players_[side].script->ended(); }
    BlockingClient& seat(Side side) { return worker_.seat(pairing_.entrants[side]); }

    /// The first fault decides.
    void record_fault(Side side, std::string cause) {
        if (!fault_) fault_ = Forfeit{side, std::move(cause)};
    }

    /// Engines start before the game exists, so that loading costs them no time on the clock.
    bool start_engines() {
        for (const Side side : both_sides) {
            if (fault_ || entrant(side).kind != Entrant::Kind::Engine) continue;
            try {
                players_[side].engine.emplace(entrant(side), plan_, poller_).start_game();
            } catch (const PlayerFault& fault) {
                record_fault(side, fault.what());
            }
        }
        return !fault_;
    }

    /// Returns whether the game started.
    bool seat_players() {
        const Settings settings{plan_.rules, plan_.timing.clock, pairing_.opening};
        const Message hosted = call_or_throw(worker_.host(), request::Host{settings});
        const auto* waiting = std::get_if<message::Waiting>(&hosted);
        if (waiting == nullptr || !waiting->seats) throw ServerError("the server gave no seats for a hosted game");
        const BySide<std::string>& rooms = *waiting->seats;
        for (const Side side : both_sides) {
            if (!is_script(side)) call_or_throw(seat(side), request::Join{rooms[side]});
        }
        for (const Side side : both_sides) {
            if (is_script(side)) start_script(side, rooms[side]);
        }

        const bool scripted = is_script(Side::X) || is_script(Side::O);
        const Instant deadline = now() + (scripted ? plan_.timing.start : server_timeout);
        for (bool in_time = true; !view_.follow(worker_.host()); in_time = watch_scripts(deadline)) {
            if (fault_ || has_ended(Side::X) || has_ended(Side::O)) return !cancel_game();
            if (in_time) continue;
            if (!scripted) throw ServerError("the server did not start a hosted game");
            fault_absent_script(rooms.x);
            return false;
        }
        return true;
    }

    void start_script(Side side, const std::string& room) {
        // Each run is a new connection, and a server allows an address 50 of those a second.
        if (plan_.server) poller_.sleep(Millis(25) * plan_.concurrency);
        players_[side].script.emplace(poller_, entrant(side).command, script_environment(worker_.server(), room));
    }

    /// A script has failed before the game was seen to start. Returns false if it had started after all.
    bool cancel_game() {
        if (refused(worker_.host().call(request::Cancel{})) && view_.follow(worker_.host())) return false;
        for (const Side side : both_sides) {
            if (!has_ended(side)) continue;
            const ChildProcess& script = *players_[side].script;
            if (script.never_started()) {
                throw UsageError(fmt::format("cannot start {}: {}", entrant(side).name, script.describe_end()));
            }
            record_fault(side, "crashed or quit before the game: " + script.describe_end());
        }
        return true;
    }

    void fault_absent_script(const std::string& x_room) {
        Side side = is_script(Side::X) ? Side::X : Side::O;
        // A host is not told who has sat down, but only a free seat can be joined.
        if (is_script(Side::X) && is_script(Side::O) && refused(seat(Side::X).call(request::Join{x_room})))
            side = Side::O;
        record_fault(side, describe_timeout(*players_[side].script,
                                            fmt::format("it did not join in {} ms", plan_.timing.start.count())));
    }

    /// Waits as Poller::wait does, unless a script is flooding its output.
    bool watch_scripts(Instant deadline) {
        for (const Side side : both_sides) {
            try {
                if (players_[side].script) check_flooding(*players_[side].script);
            } catch (const PlayerFault& fault) {
                record_fault(side, fault.what());
            }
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
            for (const Side side : both_sides) {
                if (has_ended(side) && view_.away(side)) record_fault(side, describe_departure(side));
            }
            if (fault_) return enforce_fault();
            if (move_for(Side::X) || move_for(Side::O)) {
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
        const Side side = view_.position().turn();
        if (!is_script(side)) return now() + server_timeout;
        players_[side].script->forget_output();
        const Timing& timing = plan_.timing;
        return now() +
               (timing.move ? *timing.move + timing.margin : view_.time_left().value_or(Millis()) + server_timeout);
    }

    void fault_late_script() {
        const Side side = view_.position().turn();
        const Timing& timing = plan_.timing;
        if (!is_script(side) || !timing.move) throw ServerError("the server has stopped answering");
        const std::string missing =
            fmt::format("no move, or only an illegal one, in {} ms", (*timing.move + timing.margin).count());
        record_fault(side,
                     has_ended(side) ? describe_departure(side) : describe_timeout(*players_[side].script, missing));
    }

    /// Moves for a bot or an engine whose turn has come, and returns whether it had.
    bool move_for(Side side) {
        Player& player = players_[side];
        if (is_script(side) || !player.view.follow(seat(side), view_.id())) return false;
        const Position& position = player.view.position();
        if (player.view.result() || position.outcome() || position.turn() != side) return false;
        try {
            const auto left = player.view.time_left();
            const Cell move =
                player.engine ? player.engine->move(position, left) : worker_.bot_move(pairing_, position, left);
            seat(side).send(request::Move{view_.id(), move, position.ply().next()});
        } catch (const PlayerFault& fault) {
            record_fault(side, fault.what());
        }
        return true;
    }

    /// Takes the offender out, so that the server's account of the game agrees with ours.
    void enforce_fault() {
        const Side side = fault_->side;
        players_[side].engine.reset();
        players_[side].script.reset();
        if (!is_script(side)) seat(side).send(request::Resign{view_.id()});
        const Instant deadline = now() + server_timeout;
        do {
            view_.follow(worker_.host());
        } while (!view_.result() && !view_.away(side) && poller_.wait(deadline));
    }

    std::string describe_departure(Side side) {
        std::optional<ChildProcess>& script = players_[side].script;
        if (script) script->let_end();
        return has_ended(side) ? "crashed or quit: " + script->describe_end() : "left the game";
    }

    PlayedGame conclude() {
        const std::optional<Result>& result = view_.result();
        if (result && result->reason == Reason::Aborted) throw ServerError("the server aborted the game");
        if (result && fault_ && result->winner != other(fault_->side)) fault_.reset();  // The game was already over.
        if (result && result->winner) {
            const Side loser = other(*result->winner);
            if (result->reason == Reason::Timeout)
                record_fault(loser, "timeout, it hangs or is too slow: its clock ran out");
            if (result->reason == Reason::Abandoned && !fault_) record_fault(loser, describe_departure(loser));
        }

        Record record{.rules = plan_.rules, .names = {entrant(Side::X).name, entrant(Side::O).name}};
        record.moves = view_.started() ? view_.position().moves() : pairing_.opening;
        if (fault_) {
            record.ending = {other(fault_->side),
                             fault_->cause.starts_with("timeout") ? Reason::Timeout : Reason::Abandoned};
            record.comment = fmt::format("{} loses: {}", fault_->side == Side::X ? "Black" : "White", fault_->cause);
        } else {
            record.ending = {result->winner, result->reason};
        }
        return {pairing_, std::move(record), fault_};
    }

    Worker& worker_;
    const Plan& plan_;
    const Poller& poller_;
    const Pairing& pairing_;
    BySide<Player> players_;
    GameView view_;  ///< It is told by the host's connection.
    std::optional<Forfeit> fault_;
};

}  // namespace

void referee_game(Worker& worker, const Pairing& pairing, const std::function<void(const PlayedGame&)>& report) {
    Referee referee(worker, pairing);
    report(referee.play());
    referee.stop_players();
}

}  // namespace inarow::match
