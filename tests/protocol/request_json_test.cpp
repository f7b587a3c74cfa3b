// The JSON of a request, whatever it asks for.
#include <string>

#include <gtest/gtest.h>

#include "protocol/scan.hpp"
#include "protocol/text.hpp"
#include "tests/protocol/decoding.hpp"

namespace inarow {
namespace {

using namespace std::string_literals;

constexpr std::string_view plain_move = R"({"type":"move","at":"b2"})";

std::string id_of(std::string_view text) {
    return decode_request(text).id.value_or(RequestId{"none"}).json;
}

std::string complaint_about(std::string_view text) {
    return std::get<message::Error>(decode_request(text).content).message;
}

TEST(RequestJson, IsReadAsLibrariesAndEditorsWriteIt) {
    for (const std::string_view text : {
             R"({"type": "move", "at": "b2"})",  // Python
             R"({"at":"b2","type":"move"})",     // sorted keys, as from a Go map
             R"({"type":"move","game":null,"at":"b2","row":null,"col":null,"ply":null,"id":null})",  // serde, Jackson
             R"({"type":"move","row":2.0,"col":2.0})",  // Gson's maps, Lua, R
             R"({"type":"move","row":2E0,"col":0.2e+1})",
             R"({"\u0074ype":"m\u006Fve","at":"\u0062\u0032"})",
             "{\"type\":\"move\",\"at\":\"b2\"}\n",                                      // Go's encoder, websocat
             "\xef\xbb\xbf{\r\n\t\"type\" :  \"move\",\r\n\t\"at\" :  \"b2\"\r\n}\r\n",  // Notepad, PowerShell
             R"({"type":"move","at":" B2 "})",
             R"({"type":"move","at":"Ｂ２"})",
         }) {
        EXPECT_EQ(decoded(text), plain_move) << text;
    }
}

TEST(RequestJson, EscapesAndRawUtf8AreTheSameText) {
    EXPECT_EQ(decoded("say", R"("text":"\u4e94 \ud83d\ude00 \u003c\/b\u003e \"\\")"),
              R"({"type":"say","text":"五 😀 </b> \"\\"})");
}

TEST(RequestJson, AnythingButOneObjectIsBadJson) {
    for (const std::string_view text : {"",
                                        " ",
                                        "hello",
                                        "null",
                                        "7",
                                        "1e999",
                                        "[1e999]",
                                        "\"move\"",
                                        "[]",
                                        R"([{"type":"list"}])",
                                        R"({"type":"list")",
                                        R"({"type":"list"}})",
                                        R"({"type":"list"}{"type":"list"})",
                                        R"({"type":"list",})",
                                        "{'type':'list'}",
                                        "{type:list}",
                                        "{“type”:“list”}",
                                        R"({"type":"list"} // all)",
                                        R"({"type":"move","row":NaN})",
                                        R"({"type":"move","row":02})",
                                        R"({"type":"hello","name":None})",
                                        "{\"type\":\"say\",\"text\":\"a\nb\"}"}) {
        EXPECT_EQ(decoded(text), "bad_json") << text;
    }
}

TEST(RequestJson, BrokenUtf8IsBadJsonAndIsNotSentBack) {
    for (const std::string text : {"\xff", "caf\xe9", "\xe4\xba", "\xc0\xaf", "\xed\xa0\x80", "\\ud83d", "\\ude00"}) {
        const std::string request = R"({"type":"say","text":")" + text + "\"}";
        EXPECT_EQ(decoded(request), "bad_json");
        EXPECT_TRUE(is_printable(complaint_about(request)));
    }
}

TEST(RequestJson, ANulDoesNotEndTheInput) {
    EXPECT_EQ(decoded("{\"type\":\"list\"}\0"s), "bad_json");
    EXPECT_EQ(decoded("{\"type\":\"list\"}\0junk"s), "bad_json");
    EXPECT_NE(complaint_about("\xff\xfe{\0}\0"s).find("UTF-16"), std::string::npos);
    EXPECT_EQ(decoded(R"({"type":"list\u0000"})"), "bad_request type");
}

TEST(RequestJson, ASyntaxErrorSaysWhatAndWhere) {
    EXPECT_EQ(complaint_about(R"({"type":"list",})"),
              "The message is not JSON in UTF-8: unexpected '}'; expected string literal at byte 16, from '}'.");
    EXPECT_EQ(complaint_about(R"({"k":NaN})"),
              "The message is not JSON in UTF-8: invalid literal at byte 6, from 'NaN}'.");
}

TEST(RequestJson, MayNestEightDeep) {
    const auto nested = [](int depth) { return R"("opening":)" + repeated("[", depth - 1) + repeated("]", depth - 1); };
    EXPECT_EQ(decoded("play", nested(8)), "bad_request opening");
    EXPECT_EQ(decoded("play", nested(9)), "bad_json");
    EXPECT_EQ(decoded("play", nested(100'000)), "bad_json");
    EXPECT_EQ(decoded(repeated(R"({"a":)", 3000) + "1" + repeated("}", 3000)), "bad_json");
    EXPECT_EQ(decoded(repeated(R"({"a":)", 3000) + "1e999"), "bad_json");
}

TEST(RequestJson, TheTypeIsExact) {
    for (const std::string_view text : {"{}", R"({"type":null})", R"({"type":1})", R"({"type":"LIST"})",
                                        R"({"type":" list"})", R"({"type":"moved"})", R"({"Type":"list"})"}) {
        EXPECT_EQ(decoded(text), "bad_request type") << text;
    }
}

TEST(RequestJson, UnknownFieldsAreNamedBeforeMissingOnes) {
    EXPECT_EQ(decoded("move", R"("cell":"a1")"), "bad_request cell");
    EXPECT_EQ(decoded("list", R"("extra":null)"), "bad_request extra");
    EXPECT_EQ(decoded("list", R"("":1)"), "bad_request ");
    EXPECT_EQ(decoded("play", R"("initial_ms":1000)"), "bad_request initial_ms");
    EXPECT_EQ(decoded("play", R"("clock":{"initial_ms":1000,"id":1})"), "bad_request clock.id");
}

TEST(RequestJson, RepeatedFieldsAreRefused) {
    EXPECT_EQ(decoded("move", R"("at":"a1","at":"a1")"), "bad_request at");
    EXPECT_EQ(decoded("move", R"("at":null,"\u0061t":"a1")"), "bad_request at");
    EXPECT_EQ(decoded("list", R"("type":"list")"), "bad_request type");
    EXPECT_EQ(decoded("list", R"("id":null,"id":2)"), "bad_request id");
    EXPECT_EQ(decoded("play", R"("clock":{"initial_ms":1000,"initial_ms":2000})"), "bad_request clock.initial_ms");
}

TEST(RequestJson, OnlyWholeNumbersAreIntegers) {
    for (const std::string number : {"1.9", "true", "\"1\"", "[1]", "{}", "1e-1", "1e999", "-1e999"}) {
        EXPECT_EQ(decoded("move", R"("col":1,"row":)" + number), "bad_request row") << number;
        EXPECT_EQ(decoded("play", R"("clock":{"initial_ms":)" + number + "}"), "bad_request clock.initial_ms");
    }
}

TEST(RequestJson, GreatNumbersDoNotWrapRound) {
    for (const std::string number : {"4294967299", "18446744073709551615", "18446744073709551619", "1e300"}) {
        EXPECT_EQ(decoded("play", R"("rows":)" + number), "bad_request rows") << number;
        EXPECT_EQ(decoded("play", R"("rows":-)" + number), "bad_request rows") << number;
        EXPECT_EQ(decoded("move", R"("col":1,"row":)" + number), R"({"type":"move","row":1000000,"col":1})");
    }
    EXPECT_EQ(decoded("move", R"("col":1,"row":-9223372036854775808)"), R"({"type":"move","row":-1000000,"col":1})");
}

TEST(RequestJson, AnIdComesBackExactly) {
    for (const std::string id : {"0", "-7", "9007199254740993", "18446744073709551615", "-9223372036854775808",
                                 "123456789012345678901234567890", R"("")", R"("7")", R"("五\"\\\n\u001f")"}) {
        EXPECT_EQ(id_of(R"({"type":"list","id":)" + id + "}"), id);
    }
    EXPECT_EQ(id_of(R"({"type":"list","id":7.0})"), "7");
    EXPECT_EQ(id_of(R"({"type":"list","id":null})"), "none");
}

TEST(RequestJson, AnIdIsAnIntegerOr64Bytes) {
    EXPECT_EQ(decoded("list", R"("id":")" + repeated("é", 32) + "\""), R"({"type":"list"})");
    for (const std::string& id : {"\"a" + repeated("é", 32) + "\"", "1.5"s, "true"s, "[1]"s, "{}"s, R"(1,"id":1)"s}) {
        EXPECT_EQ(decoded("list", R"("id":)" + id), "bad_request id") << id;
        EXPECT_EQ(id_of(R"({"type":"list","id":)" + id + "}"), "none") << id;
    }
}

TEST(RequestJson, TheIdIsFoundBesideAnError) {
    for (const std::string_view text : {R"({"type":"dance","id":7})", R"({"x":1,"x":2,"type":"list","id":7})",
                                        R"({"clock":{"id":1},"id":7})", R"({"x":[[[[[[[[[{"id":1}]]]]]]]]],"id":7})",
                                        R"({"id":7,"type":"say","text":"\ud83d"})", R"({"id":7,"k":1e999})"}) {
        EXPECT_EQ(id_of(text), "7") << text;
    }
    EXPECT_EQ(id_of(R"([{"id":7}])"), "none");
}

TEST(RequestJson, TheDirectPathOfAMoveAgreesWithTheTree) {
    const std::vector<std::string> fields{
        R"("type":"move")", R"("type":"say")",     R"("type":null)", R"("at":"b2")",   R"("at":"Z99")",
        R"("at":" b2")",    R"("at":null)",        R"("at":2)",      R"("ply":3)",     R"("ply":-3)",
        R"("ply":3.0)",     R"("ply":4294967299)", R"("ply":"3")",   R"("ply":null)",  R"("ply":[3])",
        R"("id":7)",        R"("id":"a")",         R"("id":1.5)",    R"("id":true)",   R"("id":{"id":1})",
        R"("row":1)",       R"("new":null)",       R"("game":"x")",  R"("game":null)", R"("game":"K3v9x2mq7c")"};
    int moves = 0;
    for (const std::string& first : fields) {
        for (const std::string& second : fields) {
            for (const char* rest : {"", R"(,"type":"move")", R"(,"at":"c3")", R"(,"at":"c3","type":"move")"}) {
                const std::string text = std::string("{").append(first).append(",").append(second).append(rest) + "}";
                const DecodedRequest direct = decode_request(text);
                const DecodedRequest by_tree = codec::decode_request_by_tree(text);
                EXPECT_TRUE(direct.id == by_tree.id && direct.content == by_tree.content) << text;
                moves += codec::scan(text).move ? 1 : 0;
            }
        }
    }
    EXPECT_GT(moves, 50);
}

TEST(RequestJson, ComplaintsQuoteLittleAndNothingUnprintable) {
    const std::string complaint = complaint_about(R"({"type":"join","room":"\u001b[2J)" + repeated("五", 4000) + "\"}");
    EXPECT_TRUE(is_printable(complaint));
    EXPECT_LT(count_code_points(complaint), 150U);
}

}  // namespace
}  // namespace inarow
