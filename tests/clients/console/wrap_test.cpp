#include "clients/console/wrap.hpp"

#include <string>

#include <gtest/gtest.h>

namespace inarow::console {
namespace {

TEST(Wrap, RowsEndBetweenWords) {
    EXPECT_EQ(wrap("one two three four", 9, "> "), "one two\n> three\n> four");
    EXPECT_EQ(wrap("one two", 7, "> "), "one two");
    EXPECT_EQ(wrap("\n  one\n  two  three", 8, ">"), "\n  one\n  two\n>three");
}

TEST(Wrap, AWordThatFitsNoRowIsCut) {
    EXPECT_EQ(wrap("a bcdefghijk", 6, ">"), "a bcde\n>fghij\n>k");
}

TEST(Wrap, WideCharactersTakeTwoColumnsAndNeedNoSpace) {
    EXPECT_EQ(wrap("a 五子棋 rematch", 7, ""), "a 五子\n棋\nrematch");
    EXPECT_EQ(wrap("输入quit退出", 6, ""), "输入\nquit退\n出");
}

TEST(Wrap, NothingIsLostHoweverNarrowTheScreen) {
    for (int columns = 1; columns < 12; ++columns) {
        auto rows = wrap("one 五子 \xff three", columns, "   ");
        std::erase_if(rows, [](char c) { return c == ' ' || c == '\n'; });
        EXPECT_EQ(rows, "one五子\xffthree") << columns;
    }
}

}  // namespace
}  // namespace inarow::console
