#include <gtest/gtest.h>

#include "tests/server/table.hpp"

namespace inarow::games::rules_test {
namespace {

using enum Seat;
using enum Side;
using enum ErrorCode;
using enum OfferKind;

request::Move move_at(const char* cell, int ply) {
    return {.at = *parse_cell(cell), .ply = Ply{ply}};
}

TEST(Moves, AreCheckedInTheOrderOfTheProtocol) {
    Table table;
    table.play({"a1"});
    EXPECT_EQ(table.ask(First, move_at("z9", 7)), StaleMove);
    EXPECT_EQ(table.ask(First, move_at("z9", 2)), NotYourTurn);
    EXPECT_EQ(table.ask(Second, move_at("z9", 2)), OffBoard);
    EXPECT_EQ(table.ask(Second, move_at("a1", 2)), Occupied);
    table.ask(Second, request::Resign{});
    EXPECT_EQ(table.ask(First, move_at("z9", 7)), GameOver);
}

TEST(Moves, ARepeatChangesNothingEvenAfterTheEnd) {
    Table table;
    table.play({"a1", "a2", "b1", "b2", "c1"});
    ASSERT_EQ(table.result(), (Result{X, Reason::Line, {{0, 0}, {0, 1}, {0, 2}}}));
    const Game before = table.game;
    EXPECT_EQ(table.ask(First, move_at("b1", 3)), std::nullopt);
    EXPECT_EQ(table.ask(Second, move_at("b1", 3)), GameOver);
    EXPECT_EQ(table.game, before);
}

TEST(Moves, TheOpeningIsNobodysToRepeatOrTakeBack) {
    Table table(two_people({.opening = {{0, 0}, {1, 1}}}));
    EXPECT_EQ(table.ask(First, move_at("a1", 1)), StaleMove);
    table.play({"c3"});
    EXPECT_EQ(table.ask(Second, request::Offer{.what = Takeback}), CannotOffer);
    EXPECT_EQ(table.ask(First, request::Offer{.what = Takeback}), std::nullopt);
}

TEST(Moves, RenjuNamesTheFoul) {
    Table table(two_people({default_rules(Variant::Renju)}));
    table.play({"f8", "a1", "g8", "a3", "h6", "a5", "h7", "a7"});
    EXPECT_EQ(std::get<message::Moved>(table.said[0].message).forbidden, (std::vector<Cell>{{7, 7}}));
    EXPECT_EQ(table.ask(First, move_at("h8", 9)), Forbidden);
    EXPECT_EQ(std::get<message::Error>(table.last).rule, Foul::DoubleThree);
}

TEST(Aborting, EndsOnceBothHaveMovedAndNoTakebackBringsItBack) {
    Table early;
    early.play({"a1"});
    EXPECT_EQ(early.ask(First, request::Abort{}), std::nullopt);
    EXPECT_EQ(early.result(), (Result{{}, Reason::Aborted}));

    Table late;
    late.play({"a1", "a2"});
    EXPECT_EQ(late.ask(First, request::Abort{}), CannotAbort);
    late.take_back(First);
    EXPECT_EQ(late.ask(First, request::Abort{}), CannotAbort);
}

TEST(Presence, AnOlderConnectionIsIgnored) {
    Table table;
    const players::Presence before = table.occupants.first.presence;
    table.occupants.first.presence.links = {{Table::here, ConnectionId{9}}};
    EXPECT_TRUE(announce_presence(table.context(), First, before).empty()) << "a takeover is not news to the opponent";
    EXPECT_EQ(table.ask(First, move_at("a1", 1)), NotAPlayer);
}

TEST(Presence, TheGraceRunsOutToTheMillisecond) {
    Table table;
    table.leave(Second);
    table.pass(table.limits.grace - 1ms);
    EXPECT_EQ(table.view().players.o.forfeit_in, 1ms);
    table.pass(1ms);
    EXPECT_EQ(table.result(), (Result{X, Reason::Abandoned}));
}

TEST(Presence, WithBothAwayTheGameIsAborted) {
    Table table;
    table.leave(Second);
    table.pass(100s);
    table.leave(First);
    table.pass(20s);
    EXPECT_EQ(table.result(), (Result{{}, Reason::Aborted}));
}

TEST(Presence, WithoutATokenLeavingLosesAndACrashAborts) {
    event::Started start = two_people();
    start.players.first.has_token = false;
    Table left(start);
    left.leave(First);
    EXPECT_EQ(left.result(), (Result{O, Reason::Abandoned}));

    Table crashed(start);
    crashed.restart(1s);
    EXPECT_EQ(crashed.result(), (Result{{}, Reason::Aborted}));
}

TEST(Presence, TheDeathOfAWatchersServerIsNoInterruption) {
    Table table;
    table.ask(First, command::Recover{.only_if_deserted = true});
    EXPECT_TRUE(std::holds_alternative<NoChange>(table.last));
}

TEST(Offers, ATakebackRewindsToTheAsker) {
    Table table;
    table.play({"a1", "a2", "b1", "b2"});
    table.take_back(First);
    EXPECT_EQ(std::get<message::Game>(table.said[0].message).moves.size(), 2U);
    table.take_back(Second);
    EXPECT_EQ(table.view().moves, (std::vector<Cell>{{0, 0}}));
}

TEST(Offers, DrawsThatCrossAreAgreed) {
    Table table;
    table.ask(First, request::Offer{.what = Draw});
    table.ask(Second, request::Offer{.what = Draw});
    EXPECT_EQ(table.result(), (Result{{}, Reason::Agreed}));
}

TEST(Offers, ADeclinedOneWaitsForTheOfferersNextMove) {
    Table table;
    table.ask(Second, request::Offer{.what = Draw});
    table.ask(First, request::Decline{.what = Draw});
    table.play({"a1"});
    EXPECT_EQ(table.ask(Second, request::Offer{.what = Draw}), CannotOffer);
    table.play({"a2"});
    EXPECT_EQ(table.ask(Second, request::Offer{.what = Draw}), std::nullopt);
}

TEST(Offers, AreWithdrawnWhenAPlayerLeaves) {
    Table table;
    table.ask(First, request::Offer{.what = Draw});
    table.leave(First);
    EXPECT_EQ(std::get<message::Offer>(table.said.at(0).message).state, OfferState::Withdrawn);
    EXPECT_EQ(table.ask(Second, request::Accept{.what = Draw}), NoSuchOffer);
}

TEST(Offers, CannotGrowALogWithoutEnd) {
    Table table;
    for (int round = 0; round < max_offers_per_game; ++round) {
        table.play({"a1"});
        table.take_back(First);
    }
    EXPECT_EQ(table.ask(Second, request::Offer{.what = Draw}), CannotOffer);
}

TEST(Offers, ARematchExchangesTheSeats) {
    Table table;
    table.ask(First, request::Resign{});
    table.ask(First, request::Offer{.what = Rematch});
    table.ask(Second, request::Accept{.what = Rematch});
    EXPECT_TRUE(std::holds_alternative<StartRematch>(table.last));
    EXPECT_EQ(rematch_of(table.game).players.first, table.game.start.players.second);
}

TEST(Replay, RefusesALogThatIsNoGame) {
    const auto replays = [](const std::vector<Event>& events) {
        std::vector<StampedEvent> log;
        log.reserve(events.size());
        for (const Event& event : events) log.push_back({{}, event});
        return replay(GameId{1}, log, {}, {}).has_value();
    };
    const event::Moved corner{{0, 0}};
    EXPECT_TRUE(replays({two_people(), corner, event::TookBack{First}}));
    EXPECT_FALSE(replays({}));
    EXPECT_FALSE(replays({corner}));
    EXPECT_FALSE(replays({two_people(), corner, corner}));
    EXPECT_FALSE(replays({two_people(), event::Moved{{3, 0}}}));
    EXPECT_FALSE(replays({two_people(), corner, event::TookBack{Second}}));
    EXPECT_FALSE(replays({two_people({{.rows = 99}})}));
}

}  // namespace
}  // namespace inarow::games::rules_test
