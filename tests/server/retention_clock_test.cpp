#include "server/platform/db/retention_clock.hpp"

#include <gtest/gtest.h>

#include "server/platform/db/sqlite_connection.hpp"

namespace inarow {
namespace {

using namespace std::chrono_literals;

class RetentionClockTest : public testing::Test {
protected:
    RetentionClockTest() {
        Schema{{RetentionClock::tables()}}.create_tables(sql_);
        run_for(1min);
    }

    /// Reads the clock each minute, as the store does, and gives how far it then is behind the system's.
    Millis run_for(std::chrono::minutes time) {
        WallTime read = clock_.read(sql_, wall_, now_);
        for (; time > 0min; --time) read = clock_.read(sql_, wall_ += 1min, now_ += 1min);
        return wall_ - read;
    }

    void jump(Millis by) { wall_ += by; }
    void restart() {
        clock_ = {};
        now_ = {};
    }
    Sql& sql() { return sql_; }

private:
    SqliteConnection sql_{"/test", SqliteConnection::Access::InMemory};
    RetentionClock clock_;
    WallTime wall_{std::chrono::years(55)};
    Instant now_;
};

TEST_F(RetentionClockTest, FollowsSmallStepsAndShortStops) {
    jump(59min);
    EXPECT_EQ(run_for(30min), 0ms);
    restart();
    jump(45min);
    EXPECT_EQ(run_for(0min), 0ms);
}

TEST_F(RetentionClockTest, BelievesAJumpOnlyAfterADay) {
    jump(1000h);
    EXPECT_EQ(run_for(24h - 1min), 1000h);
    EXPECT_EQ(run_for(1min), 0ms);
}

TEST_F(RetentionClockTest, ForgetsAJumpThatIsUndone) {
    for (int round = 0; round < 2; ++round) {
        jump(1000h);
        EXPECT_EQ(run_for(20h), 1000h);
        jump(-1000h);
        EXPECT_EQ(run_for(1min), 0ms);
    }
}

TEST_F(RetentionClockTest, CountsTheDayAcrossRestarts) {
    jump(1000h);
    for (int run = 0; run < 4; ++run) {
        restart();
        EXPECT_GE(run_for(5h), 1000h);
    }
    restart();
    EXPECT_EQ(run_for(5h), 0ms);
}

TEST_F(RetentionClockTest, IsNeverAheadOfAClockThatWentBack) {
    jump(-1000h);
    EXPECT_EQ(run_for(1h), 0ms);
    jump(1000h);
    EXPECT_EQ(run_for(1min), 0ms);
}

TEST_F(RetentionClockTest, WaitsADayIfItsRecordIsDamaged) {
    sql().run("UPDATE retention_clock SET record = x'0102030405'");
    restart();
    EXPECT_GT(run_for(23h), std::chrono::years(50));
    EXPECT_EQ(run_for(1h), 0ms);
}

}  // namespace
}  // namespace inarow
