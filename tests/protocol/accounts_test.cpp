// The requests about accounts, ratings and invitations, and the operator's.
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "tests/protocol/decoding.hpp"

namespace inarow {
namespace {

std::string registering(const std::string& handle, const std::string& password = "12345678") {
    return decoded("register", R"("handle":")" + handle + R"(","password":")" + password + "\"");
}

TEST(Accounts, AHandleKeepsItsCaseAndLosesItsWidthAndSpaces) {
    EXPECT_EQ(registering(" Ａnn_１-x "), R"({"type":"register","handle":"Ann_1-x","password":"12345678"})");
    EXPECT_EQ(decoded("login", R"("handle":" ＡNN ","password":"x")"),
              R"({"type":"login","handle":"ann","password":"x"})");
}

TEST(Accounts, AHandleIsShortAsciiAndNoPlayersId) {
    for (const std::string& good : {repeated("a", 3), repeated("a", 20), std::string("alice1234567")}) {
        EXPECT_TRUE(registering(good).starts_with("{")) << good;
    }
    for (const std::string& bad : std::vector<std::string>{"", "ab", repeated("a", 21), "a b", "Аnn", "a.b",
                                                           "ab\\u0000", "k3v9x2mq7c00", "K3V9X2MQ7C00"}) {
        EXPECT_EQ(registering(bad), "bad_request handle") << bad;
    }
}

TEST(Accounts, ANewPasswordIsCountedInCodePointsAndNeverQuoted) {
    for (const int length : {8, 256}) EXPECT_TRUE(registering("ann", repeated("😀", length)).starts_with("{"));
    for (const int length : {0, 7, 257, 3000}) {
        EXPECT_EQ(registering("ann", repeated("😀", length)), "bad_request password");
    }
    const auto refusal = decode_request(R"({"type":"change_password","password":"old","new_password":"hunter2"})");
    EXPECT_EQ(std::get<message::Error>(refusal.content).message,
              "'new_password' must be 8 to 256 characters long, not 7.");
}

TEST(Accounts, APasswordIsTheSameHoweverItsAccentsAreSent) {
    EXPECT_EQ(registering("ann", "de\\u0301ja\\u0300 vu!"), registering("ann", "déjà vu!"));
    EXPECT_EQ(registering("ann", " Pass\\u0000word "),
              R"({"type":"register","handle":"ann","password":" Pass\u0000word "})");
}

TEST(Accounts, ANameMustBeVisible) {
    for (const std::string name : {"\\u200d", "\\u200e\\u2060", "\\u3164", "\\u115f \\u1160", "\\uffa0", "\\u2800",
                                   "\\u00ad", "\\u0301", "\\ufe0f", "\\udb40\\udc41"}) {
        for (const std::string type : {"hello", "rename"}) {
            EXPECT_EQ(decoded(type, R"("name":")" + name + "\""), "bad_request name") << name;
        }
        EXPECT_TRUE(decoded("rename", R"("name":".)" + name + "\"").starts_with("{")) << name;
    }
}

TEST(Accounts, AnInvisibleNameThatIsStoredCanStillBeTold) {
    const Message told = message::Identity{{PlayerId{1}, "\u3164"}};
    EXPECT_TRUE(decode_message(encode_message(told)).value().content == told);
}

TEST(Accounts, FlagsAreBooleans) {
    EXPECT_EQ(decoded("hello", R"("shared":1)"), "bad_request shared");
    EXPECT_EQ(decoded("lobby", R"("follow":"true")"), "bad_request follow");
    EXPECT_EQ(decoded("revoke", R"("token_id":"nope")"), "bad_request token_id");
}

TEST(Ratings, ARatedGameHasAClockAndTheUsualBoard) {
    const std::string rated = R"("variant":"gomoku","rated":true,"clock":{"initial_ms":60000})";
    for (const std::string type : {"play", "host", "invite"}) {
        EXPECT_TRUE(decoded(type, rated + R"(,"rows":10,"k":5)").starts_with("{"));
        EXPECT_EQ(decoded(type, R"("rated":true)"), "bad_request clock");
        EXPECT_EQ(decoded(type, rated + R"(,"rows":15)"), "bad_request rows");
        EXPECT_EQ(decoded(type, rated + R"(,"cols":15)"), "bad_request cols");
        EXPECT_EQ(decoded(type, rated + R"(,"k":4)"), "bad_request k");
        EXPECT_EQ(decoded(type, rated + R"(,"opening":["a1"])"), "bad_request opening");
    }
    EXPECT_EQ(decoded("play", rated + R"(,"opponent":"bot")"), "bad_request rated");
}

TEST(Ratings, AnUnratedRequestIsOneThatAnOlderServerTakes) {
    EXPECT_EQ(decoded("play", R"("rated":false)"), R"({"type":"play","variant":"tictactoe","rows":3,"cols":3,"k":3})");
}

TEST(Invitations, AnInvitationIsAddressedOrPublic) {
    EXPECT_EQ(decoded("invite", R"("to":"bob","public":true)"), "bad_request public");
    EXPECT_EQ(decoded("invite", R"("to":" Bob","public":false)"), decoded("invite", R"("to":"bob")"));
}

TEST(Admin, EveryRequestSurvivesARoundTrip) {
    using namespace request::admin;
    const std::vector<AdminRequest> requests{Create{"Ann"}, ResetPassword{"ann"},  Rename{"ann", "李"}, Ban{"ann"},
                                             Unban{"ann"},  Erase{"k3v9x2mq7c00"}, Abort{GameId{7}}};
    for (const AdminRequest& request : requests) {
        const std::string text = encode_admin_request(request);
        EXPECT_TRUE(std::get<AdminRequest>(decode_admin_request(text).content) == request) << text;
    }
}

TEST(Admin, ItsRequestsAndAPlayersDoNotMix) {
    EXPECT_EQ(decoded("ban", R"("player":"ann")"), "bad_request type");
    EXPECT_EQ(decoded("rename", R"("player":"ann","name":"x")"), "bad_request player");
    const auto refusal = decode_admin_request(R"({"type":"move","at":"a1"})");
    EXPECT_EQ(std::get<message::Error>(refusal.content).field, "type");
}

}  // namespace
}  // namespace inarow
