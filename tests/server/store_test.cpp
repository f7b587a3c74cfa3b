// The store's jobs and the games' logs, on both databases.
#include <condition_variable>
#include <mutex>

#include <gmock/gmock.h>

#include "tests/server/simulation.hpp"
#include "tests/server/table.hpp"

namespace inarow::games::store_test {
namespace {

using test::name_of_store;
using test::Outcome;
using Status = Append::Status;

/// A store with no feature but the logs.
struct Bench {
    explicit Bench(Dialect dialect) : scratch(dialect) { restart(); }

    void restart() {
        store.reset();
        store.emplace(std::make_unique<test::FaultyDatabase>(scratch.open(), faults, cluster), EventLoops{},
                      [] { return WallTime(1000h); });
        games.emplace(store->is_shared() ? make_postgres_logs(*store, [](const Growth&) {}) : make_sqlite_logs(), 1);
    }

    /// Gives false if the job failed.
    bool commit(const Work& work) {
        bool outcome = false;
        store->submit({work, [&](bool committed) { outcome = committed; }});
        store->step({});
        return outcome;
    }

    GameId create() {
        GameId game{};
        commit([&](Transaction& transaction) { game = games->create(transaction, {two_people()}); });
        return game;
    }

    Status append(Transaction& transaction, GameId game, int position, const Event& event) {
        Append append{
            .game = game,
            .position = LogPosition{position},
            .bytes = encode_event({{}, event}, game, LogPosition{position}),
            .is_final = std::holds_alternative<event::Ended>(event) || std::holds_alternative<event::Offered>(event)};
        games->logs().append(transaction, std::array{&append});
        Summary summary{.game = game, .ending = Ending{}};
        if (append.is_final) games->finish(transaction, summary);
        return append.status;
    }

    Status append(GameId game, int position, const Event& event) {
        Status status = Status::Failed;
        commit([&](Transaction& transaction) { status = append(transaction, game, position, event); });
        return status;
    }

    LoadedGame load(GameId game, int from = 0) {
        LoadedGame loaded;
        commit([&](Transaction& transaction) { loaded = games->load(transaction, game, LogPosition{from}); });
        return loaded;
    }

    test::ScratchStore scratch;
    test::Faults faults;
    test::ClusterView cluster;
    std::optional<Store> store;
    std::optional<Repository> games;
};

constexpr event::Moved corner{{0, 0}};
constexpr event::Moved centre{{1, 1}};
constexpr event::Ended resignation{Seat::First, Reason::Resign};

using StoredLogs = test::StoreTest;
ON_BOTH_STORES(StoredLogs);

TEST_P(StoredLogs, APositionIsTakenOnce) {
    Bench bench(GetParam());
    const GameId game = bench.create();
    EXPECT_EQ(bench.append(game, 1, corner), Status::Stored);
    EXPECT_EQ(bench.append(game, 1, centre), Status::Conflict);
    EXPECT_EQ(bench.append(game, 2, resignation), Status::Stored);
    EXPECT_EQ(bench.append(game, 2, centre), Status::Conflict);
    EXPECT_EQ(bench.append(game, 3, event::Offered{Seat::First, OfferKind::Rematch}), Status::Stored);
    bench.restart();
    const auto events = bench.load(game, 1).events;
    ASSERT_EQ(events.size(), 3U);
    EXPECT_EQ(events[0].event, Event(corner));
    EXPECT_EQ(bench.load(GameId{5}).status, LoadedGame::Status::Missing);
}

TEST_P(StoredLogs, WhatIsRolledBackNeverHappened) {
    Bench bench(GetParam());
    const GameId game = bench.create();
    GameId second{};
    EXPECT_FALSE(bench.commit([&](Transaction& transaction) {
        bench.append(transaction, game, 1, resignation);
        second = bench.games->create(transaction, {two_people()});
        throw StoreFailure("a later step fails");
    }));
    EXPECT_EQ(bench.load(game).events.size(), 1U);
    EXPECT_EQ(bench.load(second).status, LoadedGame::Status::Missing);
    EXPECT_EQ(bench.append(game, 1, corner), Status::Stored);
}

TEST_P(StoredLogs, ALongLogSurvivesBesideGamesThatEnd) {
    Bench bench(GetParam());
    const GameId lasting = bench.create();
    // Together these are large enough for SQLite to empty its journal.
    const Event bulky = two_people({.opening = std::vector<Cell>(4000, {9, 9})});
    for (int position = 1; position <= 20; ++position) {
        ASSERT_EQ(bench.append(lasting, position, bulky), Status::Stored);
        bench.append(bench.create(), 1, resignation);
    }
    bench.restart();
    const auto events = bench.load(lasting).events;
    ASSERT_EQ(events.size(), 21U);
    EXPECT_EQ(events.back().event, bulky);
}

using Jobs = test::StoreTest;
ON_BOTH_STORES(Jobs);

TEST_P(Jobs, OneThatFailsLeavesTheRestOfItsBatchToCommitOnce) {
    Bench bench(GetParam());
    const GameId game = bench.create();
    std::vector<std::string> told;
    const auto submit = [&](const std::string& name, const Work& work) {
        bench.store->submit(
            {[&, name, work](Transaction& transaction) {
                 transaction.after_commit([&, name] { told.push_back(name + " acts"); });
                 work(transaction);
             },
             [&, name](bool committed) { told.push_back(name + (committed ? " commits" : " fails")); }});
    };
    submit("first",
           [&](Transaction& transaction) { EXPECT_EQ(bench.append(transaction, game, 1, corner), Status::Stored); });
    submit("bad sql", [&](Transaction& transaction) {
        bench.append(transaction, game, 2, resignation);
        transaction.run("SELECT 1 FROM nowhere");
    });
    submit("bug", [](Transaction&) { throw std::out_of_range("any exception"); });
    submit("last",
           [&](Transaction& transaction) { EXPECT_EQ(bench.append(transaction, game, 2, centre), Status::Stored); });
    bench.store->step({});
    EXPECT_EQ(told, (std::vector<std::string>{"bad sql fails", "bug fails", "first acts", "first commits", "last acts",
                                              "last commits"}));
    EXPECT_EQ(bench.store->era(), Era{0}) << "it was no outage";
    bench.restart();
    EXPECT_EQ(bench.load(game, 2).events.at(0).event, Event(centre));
}

TEST_P(Jobs, NobodyIsAnsweredUntilAnUnknownCommitIsSettled) {
    for (const Outcome outcome : {Outcome::LostCommit, Outcome::LostAnswer}) {
        Bench bench(GetParam());
        const GameId game = bench.create();
        std::optional<bool> answer;
        bench.faults.commits = outcome;
        bench.store->submit({[&](Transaction& transaction) { bench.append(transaction, game, 1, corner); },
                             [&](bool committed) { answer = committed; }});
        bench.store->step({});
        EXPECT_FALSE(bench.commit([](Transaction&) {}));
        EXPECT_EQ(answer, std::nullopt);
        bench.faults.commits = Outcome::Normal;
        bench.store->step({});
        EXPECT_EQ(answer, outcome == Outcome::LostAnswer);
        EXPECT_EQ(bench.load(game).events.size(), outcome == Outcome::LostAnswer ? 2U : 1U);
    }
}

/// Another server holds the lock `busy` until release().
class Locks : public test::StoreTest {
protected:
    void hold() {
        bench_.emplace(GetParam());
        other_ = bench_->scratch.open();
        other_->begin();
        ASSERT_TRUE(other_->cluster()->try_locks({busy_}).empty());
    }
    void release() { other_->roll_back(); }
    void submit(const std::string& name, const Work& work) {
        bench_->store->submit({work, [this, name](bool committed) { told_.push_back(committed ? name : "failure"); }});
    }
    std::vector<std::string> step() {
        bench_->store->step({});
        return std::exchange(told_, {});
    }

    const LockKey busy_ = lock_key("busy");
    const LockKey free_ = lock_key("free");
    std::optional<Bench> bench_;
    std::unique_ptr<Database> other_;
    std::vector<std::string> told_;
};
ON_POSTGRES(Locks);

TEST_P(Locks, JobsThatBeginWithABusyOneAreOvertakenButKeepTheirOrder) {
    hold();
    submit("first", [&](Transaction& transaction) { transaction.lock_first({busy_}); });
    submit("other", [&](Transaction& transaction) {
        transaction.lock_first({free_});
        release();
    });
    submit("second", [&](Transaction& transaction) { transaction.lock_first({busy_}); });
    EXPECT_THAT(step(), testing::ElementsAre("other"));
    EXPECT_THAT(step(), testing::ElementsAre("first", "second"));
}

TEST_P(Locks, AJobThatMeetsABusyOneMidwayHoldsNothingWhileItWaits) {
    hold();
    GameId game{};
    submit("job", [&](Transaction& transaction) {
        transaction.after_rollback([&] {
            EXPECT_TRUE(other_->cluster()->try_locks({free_}).empty());
            release();
        });
        transaction.lock({free_});
        game = bench_->games->create(transaction, {two_people()});
        transaction.lock({busy_});
    });
    EXPECT_THAT(step(), testing::ElementsAre("job"));
    EXPECT_EQ(first_column<GameId>(other_->sql().run("SELECT id FROM games")), std::vector{game});
}

TEST_P(Locks, MoreThanPostgresHasRoomForBecomeTheOneThatCoversAll) {
    hold();
    release();
    submit("job", [&](Transaction& transaction) {
        for (std::uint64_t player = 0; player < 50'000; ++player)
            transaction.lock({players::lock_of(PlayerId{player})});
        EXPECT_EQ(other_->cluster()->try_locks({free_}), LockKeys{free_});
    });
    EXPECT_THAT(step(), testing::ElementsAre("job"));
}

using Hints = test::StoreTest;
ON_POSTGRES(Hints);

TEST_P(Hints, AnyNumberArriveInPayloadsThatPostgresTakes) {
    std::vector<std::string> sent;
    std::vector<std::string> heard;
    std::mutex mutex;
    std::condition_variable arrived;
    const test::ScratchStore scratch(GetParam());
    const auto database = scratch.open();
    Cluster& cluster = *database->cluster();
    cluster.listen([&](std::string_view hint) {
        const std::scoped_lock lock(mutex);
        heard.emplace_back(hint);
        arrived.notify_one();
    });
    for (std::size_t count = 0; count < 500; ++count) {
        cluster.add_hint(cluster.here(), sent.emplace_back(std::to_string(count) + std::string(count * 7, 'f')));
    }
    cluster.send_hints();
    std::unique_lock lock(mutex);
    arrived.wait_for(lock, 1min, [&] { return heard.size() == sent.size(); });
    EXPECT_TRUE(heard == sent);
}

}  // namespace
}  // namespace inarow::games::store_test
