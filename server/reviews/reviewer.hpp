// Makes the reviews. Each is a job, which thinks on the bots' pool and stores what it finds a few times a second.
#pragma once

#include <memory>
#include <vector>

#include "server/games/bot_pool.hpp"
#include "server/platform/db/reader.hpp"
#include "server/platform/jobs/jobs.hpp"
#include "server/reviews/review.hpp"

namespace inarow::reviews {

class Reviewer {
public:
    Reviewer(EventLoop& loop, Store& store, Reader& reader, Metrics& metrics, games::BotPool& pool);

    /// It takes its turn as if it had come `handicap` later.
    void request(Transaction& transaction, ReviewId id, Millis handicap);

private:
    Async<std::monostate> take_turn(EventLoop& loop, jobs::Subject subject);
    /// Adds a few findings, and gives the record to store.
    Async<std::string> think(EventLoop& loop, analysis::Analyser& analyser, ReviewId id, Review& review);
    /// Tries once, and nobody waits for it.
    void tidy_up(Work work);

    Store& store_;
    Reader& reader_;
    games::BotPool& pool_;
    /// A review keeps one for its turn, whichever threads it runs on. Only the loop uses this list.
    std::vector<std::unique_ptr<analysis::Analyser>> idle_analysers_;
    jobs::Queue queue_;
};

}  // namespace inarow::reviews
