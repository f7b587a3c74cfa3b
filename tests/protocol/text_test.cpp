#include "protocol/text.hpp"

#include <gtest/gtest.h>

#include "protocol/ids.hpp"
#include "protocol/words.hpp"

namespace inarow {
namespace {

TEST(Text, FoldsWhatPeopleType) {
    EXPECT_EQ(fold_typed("\ufeff C2\r\n"), "c2");
    EXPECT_EQ(fold_typed("２，３"), "2,3");
    EXPECT_EQ(fold_typed("\u3000Ｃ\u3000２、\u00a0"), "c 2,");
    EXPECT_EQ(fold_typed("É五\xff"), "É五\xff");
    EXPECT_EQ(fold_typed(" \t "), "");
}

TEST(Text, PrintableKeepsEveryScript) {
    constexpr std::string_view text = "Ann é 五 שלום 👩\u200d🔬 \U0010ffff";
    EXPECT_EQ(printable(text), text);
    EXPECT_TRUE(is_printable(text));
}

TEST(Text, PrintableReplacesControls) {
    EXPECT_EQ(printable("a\x1b[2J\n\u009b"), "a\ufffd[2J\ufffd\ufffd");
    EXPECT_EQ(printable(std::string{'\xe2', '\x80', '\xae'}), "\ufffd");
}

TEST(Text, EachBrokenByteIsReplaced) {
    for (const std::string_view broken : {"\x80", "\xff", "\xc0\xaf", "\xe0\x80\xaf", "\xed\xa0\x80", "\xe4\xba",
                                          "\xf0\x80\x80\xaf", "\xf4\x90\x80\x80"}) {
        EXPECT_FALSE(is_printable(broken));
        EXPECT_EQ(valid_utf8(broken).size(), 3 * broken.size());
    }
    EXPECT_EQ(valid_utf8("\xe4z\n"), "\ufffdz\n");
}

TEST(Text, IsCutBetweenCharacters) {
    EXPECT_EQ(first_code_points("a五😀b", 3), "a五😀");
    EXPECT_EQ(first_code_points("ab", 3), "ab");
}

TEST(Text, FoldsEveryFullWidthFormOfAsciiAndNoOtherLetter) {
    EXPECT_EQ(fold_typed("！ＡＺａｚ＿～"), "!azaz_~");
    EXPECT_EQ(fold_typed("￥￣ｱ²\u212a"), "￥￣ｱ²\u212a");
}

TEST(Time, IsReadWithAnyOffsetAndWrittenInUtc) {
    const auto again = [](std::string_view text) { return to_rfc3339(parse_rfc3339(text).value()); };
    EXPECT_EQ(to_rfc3339(WallTime{Millis{-1}}), "1969-12-31T23:59:59.999Z");
    EXPECT_EQ(again("2028-02-29T09:30:00Z"), "2028-02-29T09:30:00.000Z");
    EXPECT_EQ(again("2026-03-01T01:00:00.5+05:30"), "2026-02-28T19:30:00.500Z");
    EXPECT_EQ(again("0001-01-01T00:00:00.123999-01:00"), "0001-01-01T01:00:00.123Z");
    for (const std::string_view text : {"", "2026-03-01", "2026-03-01T09:30:00", "2026-02-29T09:30:00Z",
                                        "2026-03-01T09:30:00Zx", "9999-12-31T23:59:59-01:00"}) {
        EXPECT_FALSE(parse_rfc3339(text)) << text;
    }
}

TEST(Ids, AreFixedLengthBase32) {
    EXPECT_EQ(to_string(GameId{33}), "0000000011");
    EXPECT_EQ(to_string(PlayerId{(1ULL << player_id_bits) - 1}), "zzzzzzzzzzzz");
    EXPECT_EQ(parse_game_id("ZZZZZZZZZZ"), GameId{(1ULL << game_id_bits) - 1});
    for (const std::string_view text : {"", "000000001", "00000000011", "000000000u", "00000000é", "00000 0000"}) {
        EXPECT_FALSE(parse_game_id(text)) << text;
    }
}

TEST(Words, AreListedAndNeverGuessed) {
    EXPECT_EQ(word_choices<Side>(), "x, o");
    EXPECT_EQ(parse_word<Variant>(" Renju "), Variant::Renju);
    EXPECT_FALSE(parse_word<Variant>("ren"));
    EXPECT_FALSE(parse_word<Level>(""));
}

}  // namespace
}  // namespace inarow
