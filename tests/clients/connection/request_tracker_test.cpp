#include "clients/connection/request_tracker.hpp"

#include <optional>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

namespace inarow::connection {
namespace {

using Action = RequestTracker::Disposition::Action;
using Requests = std::vector<Request>;

constexpr GameId the_game{7};
const request::Move first_move{the_game, {1, 1}, Ply{1}};
const request::Play with_a_friend{.settings = Settings{}, .opponent = Opponent::Friend};

class RequestTrackerTest : public testing::Test {
protected:
    Requests sent() {
        Requests requests;
        for (const auto& text : tracker.take_due()) {
            auto decoded = decode_request(text);
            last_id = decoded.id;
            requests.push_back(std::get<Request>(decoded.content));
        }
        return requests;
    }

    void ask(const Request& request) {
        tracker.add(request);
        EXPECT_EQ(sent(), Requests{request});
    }

    RequestTracker::Disposition reply(Message message) { return tracker.receive({last_id, std::move(message)}); }
    RequestTracker::Disposition tell(Message message) { return tracker.receive({std::nullopt, std::move(message)}); }

    Requests after_reconnecting(std::vector<GameId> games = {}) {
        tracker.resume({.games = std::move(games)});
        return sent();
    }

    const message::Game as_x{.game = the_game, .you = Side::X, .turn = Side::X};
    RequestTracker tracker;
    std::optional<RequestId> last_id;
};

TEST_F(RequestTrackerTest, MatchesAReplyToItsRequest) {
    ask(first_move);
    EXPECT_FALSE(tell(message::Presence{}).answers);
    EXPECT_FALSE(tracker.all_answered());
    EXPECT_EQ(reply(message::Ok{}).answers, Request(first_move));
    EXPECT_TRUE(tracker.all_answered());
}

TEST_F(RequestTrackerTest, RepeatsOnlyWhatCannotCountTwice) {
    tell(as_x);
    ask(request::Say{the_game, "hello"});
    ask(request::Move{.at = {0, 0}});
    ask(first_move);
    tracker.add(request::Say{the_game, "typed while away"});
    EXPECT_EQ(after_reconnecting({the_game}), (Requests{first_move, request::Say{the_game, "typed while away"}}));
}

TEST_F(RequestTrackerTest, RepeatsAChoiceOnlyIfItNamesItsPly) {
    const request::Choose choice{the_game, OpeningOption::X, Ply{2}};
    tell(as_x);
    ask(request::Choose{the_game, OpeningOption::O});
    ask(choice);
    EXPECT_EQ(reply(message::Error{.code = ErrorCode::Unavailable}).action, Action::RetryLater);
    EXPECT_EQ(after_reconnecting({the_game}), Requests{choice});
}

TEST_F(RequestTrackerTest, HoldsBackATurnThatIsAlreadyAnswered) {
    tell(as_x);
    ask(first_move);
    after_reconnecting({the_game});
    EXPECT_EQ(tell(as_x).action, Action::HoldBack);
    auto later = as_x;
    later.moves = {{1, 1}, {0, 0}};
    EXPECT_EQ(tell(later).action, Action::Deliver);
}

TEST_F(RequestTrackerTest, InsistsOnAMoveButNotOnANewGame) {
    ask(first_move);
    EXPECT_EQ(reply(message::Error{.code = ErrorCode::Unavailable}).action, Action::RetryLater);
    EXPECT_EQ(sent(), Requests{});
    tracker.retry();
    EXPECT_EQ(sent(), Requests{first_move});
    EXPECT_EQ(reply(message::Error{.code = ErrorCode::Occupied}).action, Action::Deliver);
    ask(with_a_friend);
    EXPECT_EQ(reply(message::Error{.code = ErrorCode::Unavailable}).action, Action::Deliver);
}

TEST_F(RequestTrackerTest, WaitsAgainUnderTheSameCodeUntilCancelled) {
    ask(with_a_friend);
    reply(message::Waiting{.room = "k3v9x2"});
    auto again = with_a_friend;
    again.room = "k3v9x2";
    EXPECT_EQ(after_reconnecting(), Requests{again});
    EXPECT_EQ(after_reconnecting(), Requests{again});
    reply(message::Waiting{.room = "k3v9x2"});
    ask(request::Cancel{});
    reply(message::Ok{});
    EXPECT_EQ(after_reconnecting(), Requests{});
}

TEST_F(RequestTrackerTest, ACancelEndsAWaitThatABusyServerHasNotTakenUpAgain) {
    ask(with_a_friend);
    reply(message::Waiting{.room = "k3v9x2"});
    after_reconnecting();
    EXPECT_EQ(reply(message::Error{.code = ErrorCode::Unavailable}).action, Action::RetryLater);
    ask(request::Cancel{});
    reply(message::Error{.code = ErrorCode::NotWaiting});
    tracker.retry();
    EXPECT_EQ(sent(), Requests{});
    EXPECT_EQ(after_reconnecting(), Requests{});
}

TEST_F(RequestTrackerTest, DoesNotAskForASecondGameWhenTheReplyWasLost) {
    ask(with_a_friend);
    EXPECT_EQ(after_reconnecting(), Requests{with_a_friend});
    EXPECT_EQ(after_reconnecting({the_game}), Requests{});
    EXPECT_TRUE(tracker.all_answered());
}

TEST_F(RequestTrackerTest, FetchesAGameThatEndedMeanwhileOnce) {
    tell(as_x);
    EXPECT_EQ(after_reconnecting(), Requests{request::Watch{the_game}});
    reply(message::Game{.game = the_game, .you = Side::X, .result = Result{}});
    EXPECT_FALSE(tracker.playing());
    EXPECT_EQ(after_reconnecting(), Requests{});
}

TEST_F(RequestTrackerTest, WatchesAgainUntilUnwatched) {
    ask(request::Watch{the_game});
    reply(message::Game{.game = the_game});
    EXPECT_EQ(after_reconnecting(), Requests{request::Watch{the_game}});
    reply(message::Game{.game = the_game});
    ask(request::Unwatch{the_game});
    reply(message::Ok{});
    EXPECT_EQ(after_reconnecting(), Requests{});
}

}  // namespace
}  // namespace inarow::connection
