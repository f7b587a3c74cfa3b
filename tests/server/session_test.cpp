#include <gtest/gtest.h>

#include "tests/server/table.hpp"

namespace inarow::test {
namespace {

using enum Side;
using enum ErrorCode;

command::Move move_at(const char* cell, int ply) {
    return {*parse_cell(cell), Ply{ply}};
}

TEST(Moves, AreCheckedInTheOrderOfTheProtocol) {
    Table table;
    table.play({"a1"});
    EXPECT_EQ(table.ask(X, move_at("z9", 7)), StaleMove);
    EXPECT_EQ(table.ask(X, move_at("z9", 2)), NotYourTurn);
    EXPECT_EQ(table.ask(O, move_at("z9", 2)), OffBoard);
    EXPECT_EQ(table.ask(O, move_at("a1", 2)), Occupied);
    table.ask(O, command::Resign{});
    EXPECT_EQ(table.ask(X, move_at("z9", 7)), GameOver);
}

TEST(Moves, ARepeatChangesNothingEvenAfterTheEnd) {
    Table table;
    table.play({"a1", "a2", "b1", "b2", "c1"});
    ASSERT_EQ(table.session.result, (Result{X, Reason::Line, {{0, 0}, {0, 1}, {0, 2}}}));
    const Session before = table.session;
    EXPECT_EQ(table.ask(X, move_at("b1", 3)), std::nullopt);
    EXPECT_EQ(table.ask(O, move_at("b1", 3)), GameOver);
    EXPECT_EQ(table.session, before);
}

TEST(Moves, TheOpeningIsNobodysToRepeatOrTakeBack) {
    Table table(two_people({.opening = {{0, 0}, {1, 1}}}));
    EXPECT_EQ(table.ask(X, move_at("a1", 1)), StaleMove);
    table.play({"c3"});
    EXPECT_EQ(table.ask(O, command::Offer{OfferKind::Takeback}), CannotOffer);
    EXPECT_EQ(table.ask(X, command::Offer{OfferKind::Takeback}), std::nullopt);
}

TEST(Moves, RenjuNamesTheFoul) {
    Table table(two_people({default_rules(Variant::Renju)}));
    table.play({"f8", "a1", "g8", "a3", "h6", "a5", "h7", "a7"});
    EXPECT_EQ(std::get<message::Moved>(table.said[0].message).forbidden, (std::vector<Cell>{{7, 7}}));
    EXPECT_EQ(table.ask(X, move_at("h8", 9)), Forbidden);
    EXPECT_EQ(std::get<message::Error>(table.last).rule, Foul::DoubleThree);
}

TEST(Presence, AnOlderConnectionIsIgnored) {
    Table table;
    table.ask(X, command::Return{"Annie"}, 1);
    EXPECT_EQ(table.said.size(), 1U) << "a takeover is not news to the opponent";
    EXPECT_EQ(table.ask(X, move_at("a1", 1), 0), NotAPlayer);
    table.ask(X, command::Leave{}, 0);
    EXPECT_EQ(table.session.seats.x.link, link_of(X, 1));
    EXPECT_EQ(table.session.seats.x.player.name, "Annie");
}

TEST(Presence, TheGraceRunsOutToTheMillisecond) {
    Table table;
    table.ask(O, command::Leave{});
    table.pass(table.limits.grace - 1ms);
    EXPECT_FALSE(table.session.result);
    table.pass(1ms);
    EXPECT_EQ(table.session.result, (Result{X, Reason::Abandoned}));
}

TEST(Presence, WithBothAwayTheGameIsAborted) {
    Table table;
    table.ask(O, command::Leave{});
    table.pass(100s);
    table.ask(X, command::Leave{});
    table.pass(20s);
    EXPECT_EQ(table.session.result, (Result{{}, Reason::Aborted}));
}

TEST(Presence, WithoutATokenLeavingLosesAndACrashAborts) {
    event::Started start = two_people();
    start.players.x.can_return = false;
    Table left(start);
    left.ask(X, command::Leave{});
    EXPECT_EQ(left.session.result, (Result{O, Reason::Abandoned}));
    Table crashed(start);
    crashed.ask(X, command::Recover{{.newest = here}});
    EXPECT_EQ(crashed.session.result, (Result{{}, Reason::Aborted}));
}

TEST(Presence, AnotherServersDeathIsNoInterruption) {
    Table table;
    table.ask(X, command::Recover{{.alive = {here}, .newest = ServerId{5}}});
    EXPECT_TRUE(std::holds_alternative<NoChange>(table.last));
}

Table timed_table() {
    return Table(two_people({.clock = TimeControl{10s, 2s}}));
}

TEST(Clocks, ChargeThinkingButNotCommitting) {
    Table table = timed_table();
    table.commit_time = 700ms;
    table.pass(3s);
    table.play({"a1"});
    table.pass(1s);
    table.play({"a2"});
    EXPECT_EQ(std::get<message::Moved>(table.said[0].message).clock->left, (BySide<Millis>{9s, 11s}));
}

TEST(Clocks, AMoveAndAFlagGiveOneResult) {
    Table in_time = timed_table();
    in_time.now += 10s - 1ms;
    EXPECT_EQ(in_time.ask(X, move_at("a1", 1)), std::nullopt);
    Table late = timed_table();
    late.now += 10s;
    EXPECT_EQ(late.ask(X, move_at("a1", 1)), GameOver);
    EXPECT_EQ(late.session.result, (Result{O, Reason::Timeout}));
    EXPECT_EQ(late.session.time_left(X, late.now), 0ms);
}

TEST(Clocks, AnOutageChargesNobody) {
    Table table = timed_table();
    table.play({"a1"});
    table.ask(X, command::Leave{});
    table.now += 5h;
    table.ask(X, command::Recover{{.newest = here}});
    EXPECT_EQ(table.session.time_left(O, table.now), 10s);
    EXPECT_EQ(game_view(table.session, table.limits, table.now).players.x.forfeit_in, table.limits.grace);
}

TEST(Clocks, AConnectedPlayersFlagIsTheirOwnServersBusiness) {
    Table table = timed_table();
    EXPECT_FALSE(next_deadline(table.session, table.limits, ServerId{2}));
    table.ask(X, command::Leave{});
    EXPECT_EQ(next_deadline(table.session, table.limits, ServerId{2})->at, table.now + 10s);
}

TEST(Clocks, WithoutOneTheTurnLimitAppliesToPeopleAndAnHourToBots) {
    Table people;
    people.pass(600s);
    EXPECT_EQ(people.session.result, (Result{O, Reason::Timeout}));
    Table unlimited;
    unlimited.limits.turn = 0ms;
    unlimited.pass(1000h);
    EXPECT_FALSE(unlimited.session.result);

    event::Started start = two_people();
    start.players.o.bot = Level::Random;
    start.links.o.reset();
    Table solo(start);
    solo.pass(1h - 1ms);
    EXPECT_FALSE(solo.session.result);
    solo.pass(1ms);
    EXPECT_EQ(solo.session.result, (Result{{}, Reason::Aborted}));
}

TEST(Offers, ATakebackRewindsToTheAskerAndLeavesTheClocks) {
    Table table = timed_table();
    table.play({"a1", "a2", "b1", "b2"});
    table.ask(X, command::Offer{OfferKind::Takeback});
    table.pass(4s);
    table.ask(O, command::Accept{OfferKind::Takeback});
    const auto state = std::get<message::Game>(table.said[0].message);
    EXPECT_EQ(state.moves.size(), 2U);
    EXPECT_EQ(state.clock->left, (BySide<Millis>{10s, 14s}));
}

TEST(Offers, DrawsThatCrossAreAgreed) {
    Table table;
    table.ask(X, command::Offer{OfferKind::Draw});
    table.ask(O, command::Offer{OfferKind::Draw});
    EXPECT_EQ(table.session.result, (Result{{}, Reason::Agreed}));
}

TEST(Offers, ADeclinedOneWaitsForTheOfferersNextMove) {
    Table table;
    table.ask(O, command::Offer{OfferKind::Draw});
    table.ask(X, command::Decline{OfferKind::Draw});
    table.play({"a1"});
    EXPECT_EQ(table.ask(O, command::Offer{OfferKind::Draw}), CannotOffer);
    table.play({"a2"});
    EXPECT_EQ(table.ask(O, command::Offer{OfferKind::Draw}), std::nullopt);
}

TEST(Offers, CannotGrowALogWithoutEnd) {
    Table table;
    for (int round = 0; round < max_offers_per_game; ++round) {
        table.play({"a1"});
        ASSERT_EQ(table.ask(X, command::Offer{OfferKind::Takeback}), std::nullopt);
        table.ask(O, command::Accept{OfferKind::Takeback});
    }
    EXPECT_EQ(table.ask(O, command::Offer{OfferKind::Draw}), CannotOffer);
}

TEST(Offers, ARematchNeedsBothWhereTheyWere) {
    Table table;
    table.ask(X, command::Resign{});
    table.ask(X, command::Offer{OfferKind::Rematch});
    table.ask(O, command::Accept{OfferKind::Rematch});
    EXPECT_TRUE(std::holds_alternative<StartRematch>(table.last));
    EXPECT_EQ(rematch_of(table.session).players.x.name, "Bo");
    table.whereabouts.x.reset();
    EXPECT_EQ(table.ask(O, command::Accept{OfferKind::Rematch}), NoSuchOffer);
    EXPECT_EQ(table.ask(O, command::Offer{OfferKind::Rematch}), CannotOffer);
}

TEST(Replay, RefusesALogThatIsNoGame) {
    const auto replays = [](const std::vector<Event>& events) {
        std::vector<StampedEvent> log;
        log.reserve(events.size());
        for (const Event& event : events) log.push_back({{}, event});
        return replay(GameId{1}, log, {}, {}).has_value();
    };
    const event::Moved corner{{0, 0}};
    EXPECT_TRUE(replays({two_people(), corner, event::TookBack{X}}));
    EXPECT_FALSE(replays({}));
    EXPECT_FALSE(replays({corner}));
    EXPECT_FALSE(replays({two_people(), corner, corner}));
    EXPECT_FALSE(replays({two_people(), event::Moved{{3, 0}}}));
    EXPECT_FALSE(replays({two_people(), corner, event::TookBack{O}}));
    EXPECT_FALSE(replays({two_people({{.rows = 99}})}));
}

}  // namespace
}  // namespace inarow::test
