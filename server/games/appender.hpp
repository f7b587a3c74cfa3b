// Gathers the appends of all the loops into one job for each transaction, so that many moves share a commit.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "server/games/logs.hpp"

namespace inarow::games {

class Appender {
public:
    /// `on_done` gets a loop's appends back on that loop, each with its status.
    using Done = std::function<void(EventLoop&, std::span<const Append>)>;

    Appender(const EventLoops& loops, Store& store, Priority priority, Logs& logs, Done on_done);

    /// The append leaves when the loop's turn ends.
    void add(EventLoop& loop, Append append) { gathered_[loop.index()].appends.push_back(std::move(append)); }

private:
    /// It fills a cache line, since each loop writes its own.
    struct alignas(64) Part {
        EventLoop* loop = nullptr;
        std::vector<Append> appends;
    };

    struct Batch {
        std::vector<Part> parts;
        /// After a failure, the appends are stored one by one to find the one that caused it.
        bool is_suspect = false;
        const Append* in_hand = nullptr;
        std::map<const Append*, Append::Status> left_out;
    };

    std::size_t hand_over(Part& gathered);
    void close(const Batch& batch);
    void store(Transaction& transaction, Batch& batch);
    static bool leave_out_failure(Batch& batch, const std::exception& failure);
    void finish(Batch& batch, bool committed);

    Store& store_;
    Priority priority_;
    Logs& logs_;
    Done on_done_;
    std::vector<Part> gathered_;

    std::mutex mutex_;
    /// Its job has been submitted and has not begun, so it can still take more.
    std::shared_ptr<Batch> open_;
};

}  // namespace inarow::games
