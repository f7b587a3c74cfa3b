// The real service on real SQLite, with loops, time and the store's failures in the test's hands.
#pragma once

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <utility>

#include "server/service/client.hpp"
#include "server/store/failures.hpp"
#include "server/store/sqlite.hpp"
#include "tests/server/scratch_folder.hpp"

namespace inarow::test {

struct HandLoop final : Loop {
    explicit HandLoop(const Millis& elapsed) : elapsed(elapsed) {}

    [[nodiscard]] Instant now() const override { return Instant{} + std::chrono::days(10'000) + elapsed; }
    [[nodiscard]] WallTime wall_now() const override { return WallTime(std::chrono::days(20'000) + elapsed); }
    void post(Task task) override { tasks.push_back(std::move(task)); }
    void set_alarm(Instant at, Task task) override { alarm = {at, std::move(task)}; }

    /// False if there was nothing to do.
    bool turn() {
        if (alarm && alarm->first <= now()) post(std::exchange(alarm, std::nullopt)->second);
        if (tasks.empty()) return false;
        const Task task = std::move(tasks.front());
        tasks.pop_front();
        task();
        return true;
    }

    const Millis& elapsed;
    std::deque<Task> tasks;
    std::optional<std::pair<Instant, Task>> alarm;
};

enum class Fault : std::uint8_t { None, Refuse, LoseCommit, LoseAnswer };

class FaultyBackend final : public Backend {
public:
    FaultyBackend(std::unique_ptr<Backend> real, const Fault& fault) : real_(std::move(real)), fault_(fault) {
        real_->sql().run_script("PRAGMA synchronous = OFF");
    }

    Sql& sql() override { return real_->sql(); }
    [[nodiscard]] ServerId here() const override { return real_->here(); }
    Cluster* cluster() override { return nullptr; }
    void begin() override { real_->begin(); }
    void roll_back() noexcept override { real_->roll_back(); }
    void start_log(GameId game, std::string_view event) override { real_->start_log(game, event); }
    void append(std::span<Append* const> appends) override { real_->append(appends); }
    std::vector<std::string> read_log(GameId game, LogPosition from) override { return real_->read_log(game, from); }
    void listen(std::function<void(notice::Grew)>, std::function<void()>) override {}

    void commit() override {
        if (fault_ == Fault::Refuse) throw StoreFailure("the disk is full");
        committed_ = fault_ != Fault::LoseCommit;
        committed_ ? real_->commit() : real_->roll_back();
        if (fault_ != Fault::None) throw CommitUnknown("the line is cut");
    }

    bool was_committed() override {
        probe();
        return committed_;
    }

    void probe() override {
        if (fault_ != Fault::None) throw StoreFailure("still away");
    }

    /// Only what is committed.
    std::vector<std::string> stored_log(GameId game) {
        real_->begin();
        auto log = real_->read_log(game, LogPosition{0});
        real_->commit();
        return log;
    }

private:
    std::unique_ptr<Backend> real_;
    const Fault& fault_;
    bool committed_ = false;
};

struct SimulatedServer {
    explicit SimulatedServer(const Limits& limits = {.requests_per_second = 0}) : admission(limits) { restart(); }

    Client& connect(Worker& worker, Channel& channel) {
        return worker.connect(channel, admission.try_claim(address, Admission::Holding::Socket, {}).value(), "");
    }

    /// As after kill -9: whatever was in hand is gone.
    void restart() {
        service.reset();
        for (HandLoop& loop : loops) {
            loop.tasks.clear();
            loop.alarm.reset();
        }
        fault = Fault::None;
        auto faulty = std::make_unique<FaultyBackend>(open_sqlite(folder.path), fault);
        backend = faulty.get();
        service.emplace(ServiceConfig{}, admission, std::vector<Loop*>{&loops[0], &loops[1]}, std::move(faulty),
                        StoreOptions{1, {}, [this] { return loops[0].wall_now(); }}, Task{});
        while (loops[0].turn() || loops[1].turn()) continue;
    }

    void settle() {
        for (int quiet_rounds = 0; quiet_rounds < 3;) {
            for (Worker& worker : service->workers()) worker.end_turn();
            service->store().step();
            ++quiet_rounds;
            while (loops[0].turn() || loops[1].turn()) quiet_rounds = 0;
        }
    }

    std::string address = "192.0.2.1";
    ScratchFolder folder;
    Millis elapsed{0};
    Fault fault = Fault::None;
    Admission admission;
    std::array<HandLoop, 2> loops{HandLoop(elapsed), HandLoop(elapsed)};
    FaultyBackend* backend = nullptr;
    std::optional<Service> service;
};

}  // namespace inarow::test
