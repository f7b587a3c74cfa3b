#include "clients/match/match.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <mutex>
#include <thread>

#include <fmt/format.h>

#include "clients/match/engine_process.hpp"
#include "clients/match/errors.hpp"
#include "clients/match/private_server.hpp"
#include "clients/match/referee.hpp"

namespace inarow::match {
namespace {

/// The caller's thread runs the network. Another coordinates, and each worker has one of its own.
class Match {
public:
    Match(Plan& plan, const GameObserver& observer) : plan_(plan), observer_(observer) {}

    MatchResult run() {
        const auto interrupt = [this](int number) {
            result_.signal = number;
            stop_.request_stop();
        };
        loop_.on_signals({SIGINT, SIGTERM}, interrupt);
        // Under nohup, a hang-up is to be ignored.
        if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) loop_.on_signals({SIGHUP}, interrupt);
        std::jthread coordinator([this] {
            guarded([this] { coordinate(); });
            loop_.post([this] { loop_.stop(); });
        });
        for (bool done = false; !done;) done = guarded([this] { loop_.run(); });
        coordinator.join();
        return std::move(result_);
    }

private:
    /// A failure on any thread stops the others. Returns whether the task ran to its end.
    bool guarded(const std::function<void()>& task) {
        try {
            task();
            return true;
        } catch (const Stopped&) {
            return false;
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            if (stop_.request_stop()) result_.failure = std::current_exception();
            return false;
        }
    }

    void coordinate() {
        const Poller poller(stop_.get_token());
        for (Entrant& entrant : plan_.entrants) {
            if (entrant.kind == Entrant::Kind::Engine && !entrant.problem) probe(entrant, poller);
        }
        std::optional<PrivateServer> own_server;
        const connection::ServerAddress server = plan_.server ? *plan_.server : own_server.emplace(poller).address();

        const std::size_t count = std::min(plan_.concurrency, plan_.game_count());
        std::atomic<std::size_t> busy = count;
        std::vector<std::jthread> workers;
        // The workers must be told of a failure here before they are joined.
        guarded([&] {
            while (workers.size() < count) {
                workers.emplace_back([&] {
                    guarded([&] { run_worker(server); });
                    --busy;
                    poller.waker()();
                });
            }
            while (own_server && busy > 0 && poller.wait(Instant::max())) own_server->check();
        });
    }

    void probe(Entrant& entrant, const Poller& poller) const {
        EngineProcess engine(entrant, plan_.rules, plan_.timing, poller);
        try {
            entrant.about = engine.probe();
        } catch (const CannotPlay& error) {
            if (!plan_.is_round_robin()) throw;
            engine.process().stop();
            entrant.problem = error.what();
            entrant.probe_errors = engine.process().errors();
        }
    }

    void run_worker(const connection::ServerAddress& server) {
        Worker worker(plan_, server, loop_, stop_.get_token());
        for (std::size_t number = 0; !stop_.stop_requested() && (number = ++started_) <= plan_.game_count();) {
            play(worker, plan_.pairing(number));
        }
    }

    /// A game that the server fails is played again, with pauses long enough for a restart.
    void play(Worker& worker, const Pairing& pairing) {
        constexpr int most_attempts = 6;
        const GameReports reports{
            .on_result = [this](const PlayedGame& game) { return count(game); },
            .on_errors =
                [&](std::size_t entrant, const std::string& text) {
                    const std::scoped_lock lock(mutex_);
                    observer_.on_errors(pairing.number, entrant, text);
                },
        };
        for (int attempt = 1;; ++attempt) {
            try {
                // Once two players have had a game, the terms are not the mistake.
                const bool forfeit = plan_.is_round_robin() || served_;
                return referee_game(worker, pairing, forfeit ? Inability::Forfeits : Inability::StopsMatch, reports);
            } catch (const ServerError& error) {
                if (!served_ || attempt == most_attempts) {
                    throw std::runtime_error(
                        fmt::format("cannot play on {}: {}", to_string(worker.server()), error.what()));
                }
                worker.clear();
                worker.poller().sleep(Millis(250 << attempt));
            }
        }
    }

    bool count(const PlayedGame& game) {
        const std::scoped_lock lock(mutex_);
        if (stop_.stop_requested()) return false;
        served_ = true;
        Standings& standings = result_.standings;
        standings.add(game);
        observer_.on_game(game, standings);
        // After an odd count, one player has had the first move more often.
        if (plan_.sprt && standings.games() % 2 == 0 && plan_.sprt->answer(standings.of(0))) stop_.request_stop();
        return true;
    }

    Plan& plan_;
    const GameObserver& observer_;
    connection::EventLoop loop_;
    std::stop_source stop_;
    std::atomic<std::size_t> started_ = 0;
    std::atomic<bool> served_ = false;  ///< Until a game has ended, a failure more likely means a wrong address.
    std::mutex mutex_;
    MatchResult result_;
};

}  // namespace

MatchResult run_match(Plan& plan, const GameObserver& observer) {
    return Match(plan, observer).run();
}

}  // namespace inarow::match
