#include <memory>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>

#include <gtest/gtest.h>

#include "clients/connection/backoff.hpp"
#include "clients/connection/clock_flag.hpp"
#include "clients/connection/event_loop.hpp"

namespace inarow::connection {
namespace {

using namespace std::chrono_literals;

TEST(Backoff, DoublesUpToTwoSecondsAndStartsAfresh) {
    Backoff backoff(1);
    for (const auto ceiling : {100ms, 200ms, 400ms, 800ms, 1600ms, 2000ms, 2000ms}) {
        const auto pause = backoff.next();
        EXPECT_GE(pause, ceiling / 2);
        EXPECT_LE(pause, ceiling);
    }
    backoff.reset();
    EXPECT_LE(backoff.next(), 100ms);
}

TEST(Backoff, SpreadsClientsOut) {
    std::set<Duration> pauses;
    for (std::uint32_t seed = 1; seed <= 100; ++seed) pauses.insert(Backoff(seed * 40'503).next());
    EXPECT_GT(pauses.size(), 90U);
    EXPECT_GT(*pauses.rbegin() - *pauses.begin(), 40ms);
}

TEST(ClockFlag, IsMinutesPlusSeconds) {
    EXPECT_EQ(parse_clock("5+2"), (TimeControl{5min, 2s}));
    EXPECT_EQ(parse_clock(" ５ ＋ ２ "), (TimeControl{5min, 2s}));
    EXPECT_EQ(parse_clock("3"), (TimeControl{3min, 0s}));
    EXPECT_EQ(parse_clock("0.05+.1"), (TimeControl{3s, 100ms}));
    EXPECT_EQ(parse_clock("180+180"), (TimeControl{3h, 3min}));
    EXPECT_EQ(format_clock(TimeControl{30s, 1500ms}), "0.5+1.5");
    for (const auto* text : {"", "+2", "5+", "0", "0+2", "-1", "5+-1", "181", "5+181", "nan", "inf", "5:00", "1+2+3"}) {
        EXPECT_THROW(parse_clock(text), std::invalid_argument) << text;
    }
}

TEST(EventLoop, ATimerThatHasExpiredCanStillBeCalledOff) {
    EventLoop loop;
    std::string ran;
    Timer first(loop);
    Timer cancelled(loop);
    Timer restarted(loop);
    auto destroyed = std::make_unique<Timer>(loop);
    first.start(-1s, [&] {
        ran += "first ";
        cancelled.cancel();
        destroyed.reset();
        restarted.start(0s, [&] {
            ran += "second";
            loop.stop();
        });
    });
    for (Timer* timer : {&cancelled, &restarted, destroyed.get()}) timer->start(0s, [&] { ran += "stale "; });
    loop.run();
    EXPECT_EQ(ran, "first second");
    EXPECT_FALSE(restarted.running());
}

TEST(EventLoop, RunsWhatOtherThreadsPostAndCanRunAgain) {
    EventLoop loop;
    for (int generation = 0; generation < 2; ++generation) {
        std::thread::id ran_on;
        std::thread poster([&] {
            loop.post([&] {
                ran_on = std::this_thread::get_id();
                loop.stop();
            });
        });
        loop.run();
        poster.join();
        EXPECT_EQ(ran_on, std::this_thread::get_id());
    }
}

}  // namespace
}  // namespace inarow::connection
