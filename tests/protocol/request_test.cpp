// What each request means: defaults, limits and fields out of place.
#include <chrono>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "tests/protocol/decoding.hpp"

namespace inarow {
namespace {

using namespace std::chrono_literals;

template <class Wanted>
Wanted decode_as(std::string_view text) {
    return std::get<Wanted>(std::get<Request>(decode_request(text).content));
}

request::Play play_with(const std::string& fields) {
    return decode_as<request::Play>(R"({"type":"play",)" + fields + "}");
}

TEST(Request, EveryKindSurvivesARoundTrip) {
    const GameId game{0x2'3456'789a'bcdeULL};
    const Settings settings{{Variant::Renju, 15, 19, 5}, TimeControl{5min, 2s}, {{7, 7}, {0, 18}}};
    const std::vector<Request> requests{
        request::Hello{},
        request::Ping{},
        request::Hello{"李 \"Lee\" \\", "secret"},
        request::Play{.settings = Settings{}},
        request::Play{.settings = Settings{}, .opponent = Opponent::Human},
        request::Play{.settings = settings, .opponent = Opponent::Bot, .level = Level::Max, .side = Side::O},
        request::Play{.opponent = Opponent::Friend, .room = "our-room_1"},
        request::Host{settings},
        request::Join{"den"},
        request::Cancel{},
        request::Move{game, {25, 25}, Ply{676}},
        request::Move{.at = {-1, 26}},
        request::Resign{game},
        request::Resign{},
        request::Abort{game},
        request::Abort{},
        request::Offer{game, OfferKind::Draw},
        request::Accept{{}, OfferKind::Takeback},
        request::Decline{game, OfferKind::Rematch},
        request::Say{game, " gg 😀 "},
        request::Watch{game},
        request::Unwatch{game},
        request::List{},
        request::History{},
        request::History{game},
        request::Hello{.shared = true},
        request::Rename{"李"},
        request::Register{"Ann_1", " pass word "},
        request::Login{"ann_1", "secret", "phone", true},
        request::NewToken{"my bot"},
        request::Tokens{},
        request::Revoke{TokenId{77}},
        request::ChangePassword{"old", "a longer one"},
        request::EraseMe{},
        request::EraseMe{"secret"},
        request::Invite{settings, Side::O, "bob"},
        request::Invite{.settings = {.clock = settings.clock, .rated = true}, .is_public = true},
        request::Invitation{"den"},
        request::Withdraw{"den"},
        request::Lobby{},
        request::Organize{
            "Cup", PairingSystem::Swiss, settings, 5, 2, {Level::Easy}, true, {{"Ann"}}, WallTime{}, Millis{0}},
        request::Tournament{TournamentId{9}, true},
        request::Direct{TournamentId{9}, DirectAction::Correct, {}, GameId{1}, {half_point, half_point}},
        request::Join{"den", true},
        request::Play{.opponent = Opponent::Friend, .room = "den", .opening_rules = true},
        request::Host{{.rules = default_rules(Variant::Renju), .opening_rule = OpeningRule::Taraguchi10}},
        request::Choose{game, OpeningOption::PlaceTwo, Ply{4}},
        request::Choose{.option = OpeningOption::X},
        request::Propose{game, {{0, 0}, {14, 14}}, Ply{5}},
        request::Lobby{false},
        request::Analyse{},
        request::Analyse{{settings.rules, settings.opening}, 5, 2s},
        request::Review{game},
        request::Review{.played = PlayedMoves{}},
        request::Review{.played = PlayedMoves{settings.rules, settings.opening}},
    };
    for (const Request& request : requests) {
        const std::string text = encode_request(request, RequestId{"7"});
        const DecodedRequest back = decode_request(text);
        EXPECT_TRUE(back.id == RequestId{"7"}) << text;
        EXPECT_TRUE(std::get<Request>(back.content) == request) << text;
    }
}

TEST(Request, PlayDefaultsToTicTacToeAgainstAnyone) {
    const request::Play expected{Settings{{Variant::TicTacToe, 3, 3, 3}}, Opponent::Anyone, {}, Level::Random, {}};
    EXPECT_TRUE(decode_as<request::Play>(R"({"type":"play"})") == expected);
    EXPECT_TRUE(play_with(R"("variant":null,"rows":null,"cols":null,"k":null,"opponent":null,"room":null,)"
                          R"("level":null,"side":null,"clock":null,"opening":null)") == expected);
}

TEST(Request, SizesDefaultByVariant) {
    EXPECT_TRUE(play_with(R"("variant":"gomoku")").settings->rules == Rules(Variant::Gomoku, 10, 10, 5));
    EXPECT_TRUE(play_with(R"("variant":"caro","cols":26)").settings->rules == Rules(Variant::Caro, 15, 26, 5));
    EXPECT_TRUE(play_with(R"("rows":7,"k":7)").settings->rules == Rules(Variant::TicTacToe, 7, 3, 7));
}

TEST(Request, ImpossibleRulesNameTheirField) {
    for (const std::string type : {"play", "host"}) {
        EXPECT_EQ(decoded(type, R"("variant":"chess")"), "bad_request variant");
        EXPECT_EQ(decoded(type, R"("rows":2)"), "bad_request rows");
        EXPECT_EQ(decoded(type, R"("cols":27)"), "bad_request cols");
        EXPECT_EQ(decoded(type, R"("k":4)"), "bad_request k");
        EXPECT_EQ(decoded(type, R"("variant":"gomoku","rows":4,"cols":4)"), "bad_request k");
        EXPECT_EQ(decoded(type, R"("variant":"renju","rows":4)"), "bad_request rows");
        EXPECT_EQ(decoded(type, R"("variant":"standard","k":6)"), "bad_request k");
    }
}

TEST(Request, WordsRoomsAndIdsIgnoreCaseAndSpaces) {
    EXPECT_EQ(decoded("play", R"("variant":" Renju","opponent":"BOT ","level":"\tHard","side":"O","opening":["H8 "])"),
              decoded("play", R"("variant":"renju","opponent":"bot","level":"hard","side":"o","opening":["h8"])"));
    EXPECT_EQ(decoded("join", R"("room":" My-Den ")"), R"({"type":"join","room":"my-den"})");
    EXPECT_EQ(decoded("offer", R"("what":"DRAW","game":" K3V9X2MQ7C")"),
              R"({"type":"offer","game":"k3v9x2mq7c","what":"draw"})");
}

TEST(Request, ARoomImpliesAFriendAndLeavesUnnamedSettingsOpen) {
    EXPECT_EQ(play_with(R"("room":"den")").opponent, Opponent::Friend);
    EXPECT_FALSE(play_with(R"("room":"den","side":"o","k":null)").settings);
    EXPECT_TRUE(play_with(R"("opponent":"friend")").settings);
    for (const std::string setting : {R"("variant":"tictactoe")", R"("rows":3)", R"("cols":3)", R"("k":3)",
                                      R"("clock":{"initial_ms":100})", R"("opening":["a1"])"}) {
        EXPECT_TRUE(play_with(R"("room":"den",)" + setting).settings) << setting;
    }
}

TEST(Request, ARoomIsShortAndAscii) {
    EXPECT_EQ(play_with(R"("room":")" + repeated("a", 32) + "\"").room, repeated("a", 32));
    for (const std::string& room :
         std::vector<std::string>{"", " ", "a b", "a/b", "é", "a\\u0000", repeated("a", 33)}) {
        EXPECT_EQ(decoded("join", R"("room":")" + room + "\""), "bad_request room") << room;
    }
}

TEST(Request, FieldsOutOfPlaceAreRefused) {
    EXPECT_EQ(decoded("play", R"("opponent":"bot","room":"den")"), "bad_request room");
    EXPECT_EQ(decoded("play", R"("opponent":"anyone","room":"den")"), "bad_request room");
    EXPECT_EQ(decoded("play", R"("opponent":"human","level":"random")"), "bad_request level");
    EXPECT_EQ(decoded("play", R"("room":"den","level":"easy")"), "bad_request level");
    EXPECT_EQ(decoded("play", R"("side":"x")"), "bad_request side");
    EXPECT_EQ(decoded("play", R"("opponent":"human","opening":["a1"])"), "bad_request opening");
    EXPECT_EQ(decoded("host", R"("side":"x")"), "bad_request side");
    EXPECT_EQ(decoded("join", R"("room":"den","variant":"gomoku")"), "bad_request variant");
    EXPECT_EQ(decoded("play", R"("opening":[])"), decoded("play", ""));
}

TEST(Request, AClockHasLimits) {
    EXPECT_TRUE(play_with(R"("clock":{"initial_ms":100})").settings->clock == TimeControl(100ms, 0ms));
    EXPECT_TRUE(play_with(R"("clock":{"initial_ms":1.08e7,"increment_ms":180000})").settings->clock ==
                TimeControl(3h, 3min));
    EXPECT_EQ(decoded("play", R"("clock":"5+2")"), "bad_request clock");
    for (const std::string initial : {"null", "99", "10800001", "4294968296"}) {
        EXPECT_EQ(decoded("play", R"("clock":{"initial_ms":)" + initial + "}"), "bad_request clock.initial_ms");
    }
    for (const std::string increment : {"-1", "180001", "0.5"}) {
        EXPECT_EQ(decoded("play", R"("clock":{"initial_ms":100,"increment_ms":)" + increment + "}"),
                  "bad_request clock.increment_ms");
    }
}

TEST(Request, AnOpeningIsLegalAndUnfinished) {
    for (const std::string opening :
         {R"("a1")", "[1]", "[null]", R"([["a1"]])", R"(["11"])", R"(["d1"])", R"(["a0"])", R"(["a1","A1"])",
          R"(["a1","a2","b1","b2","c1"])", R"(["a1","a2","b1","b2","c1","c2"])",
          R"(["a1","b1","c1","b2","a2","c2","b3","a3","c3"])"}) {
        EXPECT_EQ(decoded("host", R"("opening":)" + opening), "bad_request opening") << opening;
    }
    const std::string double_three = R"("opening":["f8","a1","g8","a3","h6","a5","h7","a7","h8"])";
    EXPECT_EQ(decoded("host", R"("variant":"renju",)" + double_three), "bad_request opening");
    EXPECT_EQ(play_with(R"("opponent":"bot","variant":"standard",)" + double_three).settings->opening.size(), 9U);
}

TEST(Request, AnOpeningRuleNeedsItsRules) {
    const std::string swap2 = R"("opening_rule":"Swap2","variant":)";
    const std::string taraguchi = R"("opening_rule":"taraguchi10","variant":)";
    for (const std::string& good : {swap2 + R"("gomoku")", swap2 + R"("freestyle","rows":9,"cols":26)",
                                    swap2 + R"("standard")", swap2 + R"("caro")", taraguchi + R"("renju")"}) {
        EXPECT_NE(play_with(good).settings->opening_rule, OpeningRule::None) << good;
        EXPECT_EQ(decoded("host", good + R"(,"opening":["h8"])"), "bad_request opening") << good;
    }
    for (const std::string& bad :
         {swap2 + R"("tictactoe","rows":9,"cols":9,"k":5)", swap2 + R"("renju")", swap2 + R"("caro","cols":8)",
          swap2 + R"("gomoku","k":4)", taraguchi + R"("standard")", taraguchi + R"("renju","rows":19)",
          std::string(R"("opening_rule":"swap")")}) {
        EXPECT_EQ(decoded("play", bad), "bad_request opening_rule") << bad;
    }
    EXPECT_EQ(decoded("play", R"("opening_rule":"none")"), decoded("play", ""));
    EXPECT_FALSE(play_with(R"("room":"den","opening_rules":true)").settings);
}

TEST(Request, ProposingIsNoChoice) {
    EXPECT_EQ(decoded("choose", R"("option":"propose")"), "bad_request option");
    EXPECT_EQ(decoded("choose", ""), "bad_request option");
    EXPECT_EQ(decoded("propose", ""), "bad_request cells");
}

TEST(Request, AMoveNamesItsCellOneWay) {
    EXPECT_EQ(decoded("move", R"("row":1,"col":3)"), R"({"type":"move","at":"c1"})");
    EXPECT_EQ(decoded("move", ""), "bad_request at");
    EXPECT_EQ(decoded("move", R"("row":1)"), "bad_request col");
    EXPECT_EQ(decoded("move", R"("col":1)"), "bad_request row");
    EXPECT_EQ(decoded("move", R"("at":"a1","row":1,"col":1)"), "bad_request row");
    for (const std::string at : {"", "a", "1", "1a", "aa1", "a-1", "a 1", "a1.0", "é1"}) {
        EXPECT_EQ(decoded("move", R"("at":")" + at + "\""), "bad_request at") << at;
    }
}

TEST(Request, CellsOffTheBoardAndOddPliesAreTheGamesToRefuse) {
    EXPECT_EQ(decoded("move", R"("at":"a0","ply":0)"), R"({"type":"move","row":0,"col":1,"ply":0})");
    EXPECT_EQ(decoded("move", R"("row":27,"col":-1)"), R"({"type":"move","row":27,"col":-1})");
}

TEST(Request, AGameIdThatNoServerIssuesIsNoSuchGame) {
    EXPECT_EQ(decoded("watch", R"("game":"nope")"), "no_such_game");
    EXPECT_EQ(decoded("history", R"("before":"")"), "no_such_game");
    EXPECT_EQ(decoded("move", R"("game":"nope","at":"a1")"), "no_such_game");
    EXPECT_EQ(decoded("move", R"("game":"nope","at":"?")"), "bad_request at");
    EXPECT_EQ(decoded("watch", R"("game":1234567890)"), "bad_request game");
}

TEST(Request, RequiredFieldsAreNamed) {
    EXPECT_EQ(decoded("join", ""), "bad_request room");
    EXPECT_EQ(decoded("say", R"("text":null)"), "bad_request text");
    for (const std::string type : {"watch", "unwatch"}) EXPECT_EQ(decoded(type, ""), "bad_request game");
    for (const std::string type : {"offer", "accept", "decline"}) EXPECT_EQ(decoded(type, ""), "bad_request what");
}

TEST(Request, NamesAndChatAreCountedInCodePoints) {
    const auto text = [](const std::string& field, int length) {
        return field + ":\"" + repeated("😀", length) + "\"";
    };
    EXPECT_EQ(decoded("hello", text(R"("name")", 32)), R"({"type":"hello",)" + text(R"("name")", 32) + "}");
    EXPECT_EQ(decoded("say", text(R"("text")", 280)), R"({"type":"say",)" + text(R"("text")", 280) + "}");
    for (const int length : {0, 33}) EXPECT_EQ(decoded("hello", text(R"("name")", length)), "bad_request name");
    for (const int length : {0, 281}) EXPECT_EQ(decoded("say", text(R"("text")", length)), "bad_request text");
}

TEST(Request, ANameIsTrimmedAndOtherwiseKept) {
    EXPECT_EQ(decoded("hello", R"("name":" Ａnn  Lee\u3000")"), R"({"type":"hello","name":"Ａnn  Lee"})");
    EXPECT_EQ(decoded("hello", R"("name":"  ")"), "bad_request name");
}

TEST(Request, NamesAndChatCannotSteerATerminal) {
    for (const std::string escape : {"\\u0000", "\\n", "\\r", "\\t", "\\u001b", "\\u007f", "\\u0085", "\\u009b",
                                     "\\u2028", "\\u202a", "\\u202e", "\\u2066", "\\u2069"}) {
        EXPECT_EQ(decoded("hello", R"("name":"a)" + escape + "\""), "bad_request name") << escape;
        EXPECT_EQ(decoded("say", R"("text":"a)" + escape + "b\""), "bad_request text") << escape;
    }
    EXPECT_EQ(decode_as<request::Say>(R"({"type":"say","text":"\u200d\u200f"})").text, "\u200d\u200f");
}

}  // namespace
}  // namespace inarow
