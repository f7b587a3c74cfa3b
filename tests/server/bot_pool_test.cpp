#include "server/games/bot_pool.hpp"

#include <future>

#include <gtest/gtest.h>

namespace inarow::games::bot_pool_test {
namespace {

using namespace std::chrono_literals;

/// One thread, which does nothing until run(), so that all the work is waiting by then.
class HeldPool : public testing::Test {
protected:
    HeldPool() {
        pool.run_in_background([this](const auto&) {
            held.set_value();
            released.get_future().wait();
        });
        held.get_future().wait();
    }

    void ask(char mark) {
        pool.ask({.position = Position(),
                  .opening = OpeningState(),
                  .level = Level::Random,
                  .budget = 1h,
                  .answer = [this, mark](const auto&) { order += mark; }});
    }
    void analyse(char mark, Millis patience = 1h) {
        pool.analyse({.patience = patience, .work = [this, mark](const auto&) { order += mark; }});
    }

    /// Gives the marks in the order in which the work was done, once there are so many.
    std::string run(std::size_t marks) {
        pool.run_in_background([this, marks](const auto& should_stop) {
            while (order.size() < marks) should_stop();
            finished.set_value();
        });
        released.set_value();
        finished.get_future().wait();
        return order;
    }

    std::promise<void> held, released, finished;
    std::string order;
    BotPool pool{1};
};

TEST_F(HeldPool, BotsGoBeforeAnalysesAndAnalysesBeforeBackgroundWork) {
    pool.run_in_background([this](const auto& should_stop) {
        EXPECT_FALSE(should_stop());
        order += 'r';
    });
    analyse('a');
    ask('b');
    EXPECT_EQ(run(3), "bar");
}

TEST_F(HeldPool, ABotIsAnsweredAtTheNextPollAndTheOtherSearchesGoOn) {
    const auto analysis = [this](const Bot::TimeUsed& time_used) {
        order += '(';
        ask('b');
        EXPECT_LT(time_used(), 1);
        order += ')';
    };
    pool.run_in_background([&](const auto& should_stop) {
        order += '[';
        pool.analyse({.budget = 1h, .work = analysis});
        ask('b');
        EXPECT_FALSE(should_stop());
        order += ']';
    });
    EXPECT_EQ(run(6), "[b(b)]");
}

TEST_F(HeldPool, AFewOverdueAnalysesGoBeforeEachBot) {
    ask('b');
    ask('b');
    for (int count = 0; count < 10; ++count) analyse('a', 0ms);
    EXPECT_EQ(run(12), "aaaaaaaabaab");
}

TEST_F(HeldPool, AnOverdueAnalysisHasNoTimeLeft) {
    pool.analyse({.budget = 1h, .patience = -1h, .work = [this](const Bot::TimeUsed& time_used) {
                      order += time_used() >= 1 ? 'y' : 'n';
                  }});
    EXPECT_EQ(run(1), "y");
}

TEST(BotPool, StoppingEndsTheWorkInHandAndDropsTheRest) {
    std::promise<void> began;
    int runs = 0;
    BotPool pool(1);
    pool.run_in_background([&](const auto& should_stop) {
        began.set_value();
        while (!should_stop()) std::this_thread::yield();
        ++runs;
    });
    pool.run_in_background([&](const auto&) { ++runs; });
    began.get_future().wait();
    pool.stop();
    pool.run_in_background([&](const auto&) { ++runs; });
    pool.stop();
    EXPECT_EQ(runs, 1);
}

}  // namespace
}  // namespace inarow::games::bot_pool_test
