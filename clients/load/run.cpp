#include "clients/load/run.hpp"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <deque>
#include <random>
#include <stdexcept>

#include <fmt/format.h>
#include <sys/resource.h>

#include "clients/load/pair.hpp"
#include "clients/load/watcher.hpp"

namespace inarow::load {
namespace {

constexpr Millis tick{5};
/// More connections than this, unanswered, could overflow the server's accept queue.
constexpr int most_being_seated = 400;

void raise_file_limit(int connections) {
    const rlim_t needed = static_cast<rlim_t>(connections) + 32;
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed) return;
    limit.rlim_cur = needed;
    if (setrlimit(RLIMIT_NOFILE, &limit) != 0) {
        throw std::runtime_error(fmt::format("{} connections need {} open files, and the hard limit (ulimit -Hn) is {}",
                                             connections, needed, limit.rlim_max));
    }
}

Duration cpu_used() {
    timespec used{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

class Run {
public:
    explicit Run(const Plan& plan)
        : plan_(plan),
          context_{.loop = loop_, .plan = plan, .room_prefix = fmt::format("load-{:x}-", std::random_device{}())},
          timer_(loop_) {
        loop_.on_signals({SIGINT, SIGTERM}, [this](int) {
            ++signals_;
            loop_.stop();
        });
    }

    Report go() {
        seat();
        play();
        leave();
        return context_.report;
    }

private:
    void seat() {
        const auto start = now();
        auto last_progress = start;
        for (int ready = 0; ready < plan_.connections(); ready = context_.ready) {
            const double allowed = std::chrono::duration<double>(now() - start).count() * plan_.connect_rate;
            while (opened_ <= allowed && opened_ - ready < most_being_seated && open_next()) {
            }
            run_for(tick);
            if (context_.ready > ready) last_progress = now();
            if (signals_ > 0) throw std::runtime_error("interrupted before the games began");
            if (!context_.report.errors.empty()) cannot_seat(context_.report.errors.begin()->first);
            if (now() - last_progress > plan_.patience) cannot_seat("no more games begin");
        }
    }

    bool open_next() {
        if (std::ssize(pairs_) < plan_.games) {
            const int index = static_cast<int>(pairs_.size());
            pairs_.emplace_back(context_, index,
                                index == 0 ? std::function([this](GameId game) { show(game); }) : nullptr);
            opened_ += plan_.players_per_game();
            return true;
        }
        if (!watched_ || opened_ == plan_.connections()) return false;
        if (std::ssize(watchers_) < plan_.watchers) {
            watchers_.emplace_back(context_, opened_).show(*watched_);
        } else {
            stalled_.emplace_back(context_, opened_, *watched_);
        }
        ++opened_;
        return true;
    }

    [[noreturn]] void cannot_seat(const std::string& cause) const {
        auto text = fmt::format("{} ({} of {} connections are seated)", cause, context_.ready, plan_.connections());
        if (context_.report.retries > 0 || cause.find("429") != std::string::npos) {
            text += "; to lift a server's limits, start it with --rate-limit 0 --max-per-address 0";
        }
        throw std::runtime_error(text);
    }

    void show(GameId game) {
        watched_ = game;
        for (auto& watcher : watchers_) watcher.show(game);
        for (auto& watcher : stalled_) watcher.show(game);
    }

    void play() {
        fmt::print(stderr, "playing {} games on {} connections\n", plan_.games, plan_.connections());
        const auto start = now();
        const auto cpu_at_start = cpu_used();
        enter(Phase::Playing);
        while (signals_ == 0 && anyone_playing() && now() - start < plan_.duration) {
            run_for(std::min<Duration>(std::chrono::seconds(1), plan_.duration - (now() - start)));
        }
        context_.report.elapsed = now() - start;
        context_.report.own_cpu = cpu_used() - cpu_at_start;
        context_.report.timed_moves = context_.report.moves;
        fmt::print(stderr, "stopping after {} moves\n", context_.report.moves);
    }

    void leave() {
        const auto limit = now() + plan_.patience;
        enter(Phase::Leaving);
        while (signals_ < 2 && anyone_playing() && now() < limit) run_for(tick);
        if (anyone_playing())
            context_.report.errors["a player was stuck in a game or a wait"] = players() - context_.finished;
    }

    void enter(Phase phase) {
        context_.phase = phase;
        for (auto& pair : pairs_) pair.enter_phase();
    }

    void run_for(Duration time) {
        timer_.start(time, [this] { loop_.stop(); });
        loop_.run();
    }

    [[nodiscard]] int players() const { return plan_.games * plan_.players_per_game(); }
    [[nodiscard]] bool anyone_playing() const { return context_.finished < players(); }

    const Plan& plan_;
    connection::EventLoop loop_;
    Context context_;
    connection::Timer timer_;
    std::deque<Pair> pairs_;
    std::deque<Watcher> watchers_;
    std::deque<StalledWatcher> stalled_;
    std::optional<GameId> watched_;
    int opened_ = 0;
    int signals_ = 0;
};

}  // namespace

Report run(const Plan& plan) {
    raise_file_limit(plan.connections());
    return Run(plan).go();
}

}  // namespace inarow::load
