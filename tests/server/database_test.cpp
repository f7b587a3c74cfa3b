// One suite for both stores. The PostgreSQL half needs the URL of a database in INAROW_TEST_DATABASE,
// which tests/e2e/test_store_suite.py provides.
#include "server/store/database.hpp"

#include <cstdlib>

#include <gtest/gtest.h>

#include "server/store/cluster.hpp"
#include "server/store/postgres.hpp"
#include "server/store/postgres_connection.hpp"
#include "server/store/sqlite.hpp"
#include "server/store/stored_form.hpp"
#include "tests/server/scratch_folder.hpp"
#include "tests/server/table.hpp"

namespace inarow::test {
namespace {

class EitherStore : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        if (GetParam() == "postgres") {
            const char* server = std::getenv("INAROW_TEST_DATABASE");
            if (server == nullptr) GTEST_SKIP();
            const std::string schema = "test_" + new_room_code();
            PostgresConnection setup(server);
            setup.connect();
            setup.run_script("CREATE SCHEMA " + schema);
            url = std::string(server) + "?options=-csearch_path%3D" + schema;
        }
        restart();
    }

    void restart() {
        if (database && database->backend().cluster() != nullptr) database->backend().cluster()->retire();
        database.reset();
        database.emplace(url.empty() ? open_sqlite(folder.path) : open_postgres(url),
                         StoreOptions{.keep_finished = 48h, .wall_clock = [this] { return wall; }});
        database->backend().begin();
    }

    std::vector<Notice> commit() {
        database->backend().commit();
        database->backend().begin();
        return database->take_notices();
    }

    void stop_and_restart() {
        database->backend().commit();
        restart();
    }

    template <class Kind>
    std::vector<Kind> mail() {
        std::vector<Kind> found;
        for (const Notice& notice : commit()) {
            if (const auto* letter = std::get_if<Kind>(std::get_if<Mail>(&notice))) found.push_back(*letter);
        }
        return found;
    }

    Visitor person(const std::string& name) {
        const Visitor visitor{{new_player_id(), name, {}, true},
                              {database->backend().here(), ConnectionId{++connections}}};
        return database->sign_up(visitor, "hash of " + name).visitor;
    }

    std::optional<SignedIn> sign_in(const std::string& name) {
        return database->sign_in("hash of " + name, {}, ConnectionId{++connections});
    }

    Seating queue(const Visitor& who, const Settings& settings = {}) {
        return database->seat({Ask::Kind::Queue, queue_for(settings), who, settings});
    }

    Seating join(const Visitor& who, const char* room) {
        return database->seat({Ask::Kind::Join, room_named(room), who});
    }

    GameId start_game(const Visitor& x, const Visitor& o) {
        queue(x);
        queue(o);
        return mail<notice::Begun>().at(0).game;
    }

    Append::Status append(GameId game, int position, const Event& event) {
        Append append{game, LogPosition{position}, stored::encode(StampedEvent{{}, event}),
                      std::holds_alternative<event::Ended>(event)};
        database->append(std::array{&append});
        return append.status;
    }

    std::size_t length_of(GameId game) { return database->load(game, LogPosition{0}).events.size(); }

    static std::vector<GameId> ids_in(const Message& listing) {
        std::vector<GameId> ids;
        for (const auto& summary : std::get<message::Games>(listing).games) ids.push_back(summary.game);
        return ids;
    }

    ScratchFolder folder;
    std::string url;
    std::chrono::system_clock::time_point wall = std::chrono::system_clock::now();
    std::optional<Database> database;
    int connections = 0;
    const Event resignation = event::Ended{Side::X, Reason::Resign};
};

INSTANTIATE_TEST_SUITE_P(, EitherStore, testing::Values("sqlite", "postgres"),
                         [](const auto& instance) { return instance.param; });

TEST_P(EitherStore, APositionIsTakenOnce) {
    const GameId game = start_game(person("Ann"), person("Bo"));
    EXPECT_EQ(append(game, 1, event::Moved{{0, 0}}), Append::Status::Stored);
    EXPECT_EQ(append(game, 1, event::Moved{{1, 1}}), Append::Status::Conflict);
    EXPECT_EQ(append(game, 2, resignation), Append::Status::Stored);
    EXPECT_EQ(append(game, 2, event::Moved{{1, 1}}), Append::Status::Conflict);
    EXPECT_EQ(append(game, 3, event::Offered{Side::X, OfferKind::Rematch}), Append::Status::Stored);
    stop_and_restart();
    const auto events = database->load(game, LogPosition{1}).events;
    ASSERT_EQ(events.size(), 3U);
    EXPECT_EQ(events[0].event, Event(event::Moved{{0, 0}}));
    EXPECT_EQ(length_of(GameId{5}), 0U);
}

TEST_P(EitherStore, WhatIsRolledBackNeverHappened) {
    const GameId game = start_game(person("Ann"), person("Bo"));
    append(game, 1, resignation);
    queue(person("Cy"));
    database->backend().roll_back();
    database->backend().probe();
    database->backend().begin();
    EXPECT_EQ(length_of(game), 1U);
    EXPECT_FALSE(sign_in("Cy"));
    EXPECT_TRUE(std::holds_alternative<Wait>(queue(person("Di"))));
    EXPECT_EQ(append(game, 1, event::Moved{{0, 0}}), Append::Status::Stored);
}

TEST_P(EitherStore, ALongLogSurvivesBesideGamesThatEnd) {
    const Visitor ann = person("Ann");
    const Visitor bo = person("Bo");
    const GameId lasting = start_game(ann, bo);
    const Event bulky = event::Returned{Side::X, {}, std::string(20'000, 'n')};
    for (int position = 1; position <= 40; ++position) {
        ASSERT_EQ(append(lasting, position, bulky), Append::Status::Stored);
        append(start_game(ann, bo), 1, resignation);
    }
    stop_and_restart();
    EXPECT_EQ(length_of(lasting), 41U);
    database->inherit();
    const auto notices = commit();
    const auto is_lasting = [&](const Notice& notice) { return std::get<notice::Adopted>(notice).game == lasting; };
    const auto adopted = std::ranges::find_if(notices, is_lasting);
    ASSERT_NE(adopted, notices.end());
    EXPECT_TRUE(std::get<notice::Adopted>(*adopted).roster->is_dead(ann.link.server));
}

TEST_P(EitherStore, SigningInReplacesTheOlderConnectionAndItsWait) {
    const Visitor ann = person("安");
    const GameId game = start_game(ann, person("Bo"));
    queue(ann);
    const auto again = sign_in("安");
    ASSERT_TRUE(again);
    EXPECT_EQ(again->visitor.player, ann.player);
    EXPECT_GT(again->visitor.link.epoch, ann.link.epoch);
    EXPECT_EQ(again->unfinished.at(0).id, game);
    EXPECT_EQ(mail<notice::Replaced>().at(0).connection, ann.link.connection);
    EXPECT_TRUE(std::holds_alternative<message::Error>(queue(ann)));
    EXPECT_TRUE(std::holds_alternative<Wait>(queue(again->visitor))) << "nobody meets themselves";
    database->sign_out(ann.player.id, ann.link);
    EXPECT_TRUE(std::holds_alternative<Seated>(queue(person("Cy")))) << "the old connection's end is not the new one's";
}

TEST_P(EitherStore, AWaitEndsInOneWayOnly) {
    const Player bot{new_player_id(), "bot", Level::Random};
    const Visitor ann = person("Ann");
    start_game(ann, person("Bo"));
    database->send_in_bot(ann, {}, bot);
    EXPECT_FALSE(database->cancel_wait(ann.player.id, ann.link));
    EXPECT_TRUE(mail<notice::Begun>().empty());

    queue(ann);
    database->send_in_bot(ann, {}, bot);
    EXPECT_EQ(mail<notice::Begun>().at(0).start.players, (BySide<Player>{ann.player, bot}));
    const Visitor cy = person("Cy");
    EXPECT_TRUE(std::holds_alternative<Wait>(queue(cy)));
    database->sign_out(cy.player.id, cy.link);
    EXPECT_TRUE(std::holds_alternative<Wait>(queue(ann)));
    EXPECT_TRUE(std::holds_alternative<Wait>(queue(person("Di"), {.clock = TimeControl{1s}})));
}

TEST_P(EitherStore, ATableStartsWhenFullAndGoesWithItsHost) {
    const Visitor host = person("Host");
    const Visitor ann = person("Ann");
    const Visitor bo = person("Bo");
    database->open_table(host, {}, {room_named("one"), room_named("two")});
    EXPECT_TRUE(std::holds_alternative<Wait>(join(ann, "two")));
    EXPECT_TRUE(std::holds_alternative<message::Error>(join(bo, "two")));
    join(bo, "one");
    const notice::Begun begun = mail<notice::Begun>().at(0);
    EXPECT_EQ(begun.start.players, (BySide<Player>{bo.player, ann.player}));
    EXPECT_EQ(begun.referee, host.link);

    EXPECT_TRUE(std::holds_alternative<Wait>(database->open_table(host, {}, {room_named("one"), room_named("two")})));
    join(ann, "one");
    EXPECT_TRUE(database->cancel_wait(host.player.id, host.link));
    EXPECT_EQ(mail<notice::WaitEnded>().at(0).connection, ann.link.connection);
    EXPECT_TRUE(std::holds_alternative<message::Error>(join(bo, "two")));
}

TEST_P(EitherStore, ListingsGoNewestFirstInPages) {
    const Visitor ann = person("Ann");
    const Visitor bo = person("Bo");
    std::vector<GameId> games;
    games.reserve(53);
    for (int count = 0; count < 53; ++count)
        games.push_back(count % 2 == 0 ? start_game(ann, bo) : start_game(bo, ann));
    EXPECT_EQ(ids_in(database->public_games()), std::vector(games.rbegin(), games.rbegin() + 50));
    for (const GameId game : std::vector(games.rbegin(), games.rend())) append(game, 1, resignation);
    EXPECT_TRUE(ids_in(database->public_games()).empty());
    EXPECT_EQ(ids_in(database->history(ann.player.id, {})), std::vector(games.begin(), games.begin() + 50));
    EXPECT_EQ(ids_in(database->history(bo.player.id, games[49])), std::vector(games.begin() + 50, games.end()));
}

TEST_P(EitherStore, PruningSparesWhatIsInPlayOrRecent) {
    const Visitor ann = person("Ann");
    const Visitor bo = person("Bo");
    const Visitor passer_by = person("Gone");
    database->sign_out(passer_by.player.id, passer_by.link);
    person("Connected");
    const std::array games{start_game(ann, bo), start_game(ann, bo), start_game(ann, bo)};
    append(games[0], 1, resignation);
    database->sign_out(ann.player.id, ann.link);
    wall += 47h;
    append(games[1], 1, resignation);
    wall += 2h;
    EXPECT_FALSE(database->prune());
    EXPECT_TRUE(database->backend().read_log(games[0], LogPosition{0}).empty());
    EXPECT_EQ(length_of(games[1]), 2U);
    EXPECT_EQ(length_of(games[2]), 1U);
    EXPECT_FALSE(sign_in("Gone"));
    EXPECT_TRUE(sign_in("Connected"));
    EXPECT_TRUE(sign_in("Ann"));
}

}  // namespace
}  // namespace inarow::test
