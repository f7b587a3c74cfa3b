#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "protocol/codec.hpp"
#include "protocol/words.hpp"

namespace inarow {
namespace {

using namespace std::chrono_literals;

GameId some_game() {
    return *parse_game_id("k3v9x2mq7c");
}

message::Moved first_move() {
    return {some_game(), Ply{1}, Side::X, {1, 1}, Side::X, {3, "....x...."}, Side::O};
}

message::Game won_game() {
    message::Game game{.game = some_game(), .rules = {Variant::TicTacToe, 3, 4, 3}};
    game.players = {{PlayerId{1}, "Ann \"五\"", {}, false, 90s}, {PlayerId{2}, "Bot", Level::Hard, true}};
    game.moves = {{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}};
    game.board = {4, "xxx.oo......"};
    game.result = {Side::X, Reason::Line, {{0, 0}, {0, 1}, {0, 2}}};
    game.clock = {{1500ms, 0ms}, {3h, 2s}};
    game.started_at = WallTime{1'772'357'400'050ms};
    return game;
}

std::string with_text_replaced(const Message& message, std::string_view from, std::string_view to) {
    std::string text = encode_message(message);
    return text.replace(text.find(from), from.size(), to);
}

TEST(Message, AMoveIsSpelledAsDocumented) {
    std::string text = encode_message(first_move());
    const std::string fields = R"({"type":"moved","game":"k3v9x2mq7c","ply":1,"side":"x","at":"b2","you":"x",)"
                               R"("board":["...",".x.","..."],"turn":"o","result":null)";
    EXPECT_EQ(text, fields + "}");
    add_id(text, {R"("a")"});
    EXPECT_EQ(text, fields + R"(,"id":"a"})");
}

TEST(Message, WaitingSpellsItsNullsAndAnErrorDoesNot) {
    EXPECT_EQ(encode_message(message::Waiting{}),
              R"({"type":"waiting","bot_in_ms":null,"room":null,"link":null,"seats":null})");
    EXPECT_EQ(encode_message(message::Error{ErrorCode::NotYourTurn, "Wait."}),
              R"({"type":"error","code":"not_your_turn","message":"Wait."})");
}

TEST(Message, EveryKindSurvivesARoundTripAndIsTheSameByEitherPath) {
    const message::Game game = won_game();
    message::Game rated = game;
    rated.rated = true;
    rated.players.x.handle = "Ann";
    rated.players.x.rating = 1500;
    rated.result->rating_change = {162, -162};
    rated.opening_rule = OpeningRule::Swap2;
    rated.step = {.stone = Side::O, .options = {{OpeningOption::X, OpeningOption::PlaceTwo}}};
    rated.turn_limit = 0ms;
    rated.rematch = GameId{0};
    rated.tournament = TournamentId{9};
    const message::Person ann{PlayerId{1}, "Ann Lee", "Ann"};
    const WallTime now = *game.started_at;
    const Settings settings{game.rules, TimeControl{5min, 3s}, {{0, 0}}};
    const message::Invitation invitation{
        "den", "http://localhost/", InvitationState::Started, ann, ann, true, Side::O, settings, now, some_game()};
    message::Moved largest = first_move();
    largest.board = {26, std::string(std::size_t{26} * 26, 'x')};
    largest.players = game.players;
    largest.step = {Side::X, std::vector<Cell>{{0, 0}}, std::vector<OpeningOption>{}};
    largest.turn_limit = 1min;
    largest.clock = game.clock;
    largest.forbidden = std::vector<Cell>(300, Cell{25, 25});
    message::Moved drawn = first_move();
    drawn.result = {{}, Reason::Full};
    drawn.forbidden.emplace();
    message::Moved won = first_move();
    won.result = game.result;
    won.you = won.turn = std::nullopt;
    const std::vector<Message> messages{
        message::Welcome{{PlayerId{(1ULL << 60) - 1}, "Ann"}, "token", {GameId{0}, some_game()}},
        message::Waiting{},
        message::Waiting{15s, "den", BySide<std::string>{"one", "two"}, "http://localhost/?room=den"},
        game,
        first_move(),
        largest,
        drawn,
        won,
        message::Offer{some_game(), OfferKind::Takeback, Side::O, OfferState::Withdrawn},
        message::Presence{some_game(), Side::O, false, 2min},
        message::Presence{some_game(), Side::X, true},
        message::Said{some_game(), Side::O, std::string("\"},\\\x1f\0😀,", 11)},
        message::Games{},
        message::Games{{{some_game(), game.rules, game.players, Ply{5}, Side::O, Reason::Timeout, {}, game.started_at},
                        {GameId{1}, game.rules, game.players}}},
        rated,
        message::Said{some_game(), Side::O, "hi", false},
        message::Renamed{some_game(), Side::O, ann},
        message::Refused{some_game(), Side::X, Cell{98, 25}, ErrorCode::OffBoard},
        message::Identity{ann},
        message::Token{"token", TokenId{5}, "my bot"},
        message::Tokens{{{TokenId{5}, "phone", now, now, true}, {}}},
        invitation,
        message::Lobby{{invitation, {}}, {{settings, 2}}},
        message::Profile{ann, now, {{Variant::Renju, {1662, 290, 1, true}}, {Variant::Gomoku, {}}}},
        message::Leaderboard{Variant::Caro, {{ann, 1800, 60, 40}}},
        message::Password{ann, "a new one"},
        message::Tournament{{.tournament = TournamentId{9}, .organizer = ann, .settings = settings, .rounds = 3},
                            {{.rank = 1, .player = ann, .score = half_point, .berger = Points{5}, .rating = 1500}},
                            {{1, ann.id, ann.id, some_game(), {{one_point, no_points}}}, {1, ann.id}}},
        message::Tournaments{{{.name = "Cup", .starts_at = now}}},
        message::Ok{},
        message::Error{ErrorCode::Forbidden, "No.", "at", Foul::DoubleThree, 20ms},
    };
    for (const Message& message : messages) {
        std::string text = encode_message(message);
        EXPECT_EQ(text, codec::encode_message_by_tree(message));
        add_id(text, {"-7"});
        const auto back = decode_message(text);
        ASSERT_TRUE(back) << text;
        EXPECT_TRUE(back->id == RequestId{"-7"} && back->content == message) << text;
    }
}

TEST(Message, AGameAlwaysHasItsTimes) {
    const std::string times = R"(,"started_at":"2026-03-01T09:30:00.050Z","finished_at":null)";
    EXPECT_TRUE(encode_message(won_game()).find(times) != std::string::npos);
    // An older server sends neither.
    EXPECT_TRUE(decode_message(with_text_replaced(won_game(), times, "")));
}

TEST(Message, AnOlderServersGameIsUnratedAndBetweenGuests) {
    for (const std::string_view field : {R"(,"rated":false)", R"(,"handle":null)"}) {
        EXPECT_TRUE(decode_message(with_text_replaced(won_game(), field, "")).value().content == Message(won_game()));
    }
}

TEST(Message, SettingsAreSpelledOut) {
    EXPECT_EQ(encode_message(message::Lobby{.queues = {{Settings{}, 1}}}),
              R"({"type":"lobby","invitations":[],"queues":[{"variant":"tictactoe","rows":3,"cols":3,"k":3,)"
              R"("clock":null,"opening":[],"rated":false,"opening_rule":"none","waiting":1}]})");
}

TEST(Message, RatingsAreKeyedByVariant) {
    const std::string text = encode_message(message::Profile{.ratings = {{Variant::Renju, {1662, 290, 1, true}}}});
    EXPECT_TRUE(text.ends_with(R"("ratings":{"renju":{"rating":1662,"deviation":290,"games":1,"provisional":true}}})"));
}

TEST(Message, WholePointsHaveNoFraction) {
    const message::Tournament tournament{.pairings = {{.points = {{one_point, Points{3}}}}}};
    EXPECT_TRUE(encode_message(tournament).ends_with(R"("points":[1,0.75]}]})"));
}

TEST(Message, ARefusedCellWithNoNameIsNull) {
    for (const Cell cell : {Cell{0, 26}, Cell{0, -1}, Cell{-2, 0}}) {
        EXPECT_EQ(encode_message(message::Refused{some_game(), Side::X, cell, ErrorCode::OffBoard}),
                  R"({"type":"refused","game":"k3v9x2mq7c","side":"x","at":null,"code":"off_board"})");
    }
}

TEST(Message, BrokenUtf8NeverReachesTheWire) {
    EXPECT_EQ(encode_message(message::Said{some_game(), Side::X, "a\xe4\xba"}),
              "{\"type\":\"said\",\"game\":\"k3v9x2mq7c\",\"side\":\"x\",\"text\":\"a\ufffd\ufffd\"}");
}

TEST(Message, WhatANewerServerAddsIsNoObstacle) {
    const std::string added = with_text_replaced(first_move(), "{", R"({"new":[[[[[[[[[[1.5]]]]]]]]]],)");
    EXPECT_TRUE(decode_message(added).value().content == Message(first_move()));

    const auto error = decode_message(R"({"type":"error","code":"new","message":"No.","rule":"new"})");
    EXPECT_TRUE(error.value().content == Message(message::Error{ErrorCode::Unknown, "No."}));

    const auto choice = decode_message(with_text_replaced(first_move(), "{", R"({"options":["new","o"],)"));
    EXPECT_EQ(std::get<message::Moved>(choice.value().content).step.options, std::vector{OpeningOption::O});

    const auto ended = decode_message(with_text_replaced(won_game(), R"("reason":"line")", R"("reason":"new")"));
    EXPECT_EQ(std::get<message::Game>(ended.value().content).result->winner, Side::X);
}

TEST(Message, WhatIsNoMessageIsIgnored) {
    for (const std::string_view text :
         {"", "[]", "{}", R"({"type":"new"})", R"({"type":"moved"})", R"({"type":"ok")"}) {
        EXPECT_FALSE(decode_message(text)) << text;
    }
}

TEST(Message, ACellOutsideTheBoardNeverReachesAClient) {
    EXPECT_FALSE(decode_message(with_text_replaced(first_move(), R"("b2")", R"("d2")")));
    EXPECT_FALSE(decode_message(with_text_replaced(first_move(), R"(".x.")", R"(".x")")));
    EXPECT_FALSE(decode_message(with_text_replaced(first_move(), R"(".x.")", R"(".\u001b.")")));
    EXPECT_FALSE(decode_message(with_text_replaced(first_move(), "{", R"({"allowed":["d1"],)")));
    EXPECT_FALSE(decode_message(with_text_replaced(won_game(), R"("a2")", R"("a4")")));
    EXPECT_FALSE(decode_message(with_text_replaced(won_game(), R"("rows":3)", R"("rows":4)")));
}

template <class Word>
void expect_words_in_schema(Word last) {
    for (int number = 0; number <= static_cast<int>(last); ++number) {
        const std::string word(word_for(static_cast<Word>(number)));
        EXPECT_EQ(parse_word<Word>(word), static_cast<Word>(number));
        EXPECT_NE(json_schema().find('"' + word + '"'), std::string_view::npos) << word;
    }
}

TEST(Message, TheSchemaKnowsEveryWord) {
    expect_words_in_schema(Variant::Caro);
    expect_words_in_schema(Level::Max);
    expect_words_in_schema(Foul::DoubleThree);
    expect_words_in_schema(Opponent::Friend);
    expect_words_in_schema(OfferKind::Rematch);
    expect_words_in_schema(OfferState::Withdrawn);
    expect_words_in_schema(Reason::Aborted);
    expect_words_in_schema(ErrorCode::NotInvited);
    expect_words_in_schema(InvitationState::Expired);
}

}  // namespace
}  // namespace inarow
