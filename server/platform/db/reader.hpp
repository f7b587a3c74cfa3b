#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

#include "server/platform/async.hpp"
#include "server/platform/db/failures.hpp"
#include "server/platform/db/sql.hpp"
#include "server/platform/event_loop.hpp"

namespace inarow {

/// Runs queries on a thread and a connection of their own, so that no listing delays a move.
class Reader {
public:
    /// It connects when it is first needed, unless connect() is called before start().
    explicit Reader(std::function<std::unique_ptr<Sql>()> connect) : connect_(std::move(connect)) {}

    void connect() { sql_ = connect_(); }
    /// Starts the thread. Without it, step() does the work.
    void start();
    void stop() { thread_ = {}; }
    /// Runs one query, or gives false if none is waiting.
    bool step();

    /// Runs `query(Sql&)`, and gives its result on the loop. Throws StoreFailure.
    template <class Function, class Value = std::invoke_result_t<Function, Sql&>>
    Async<Value> read(EventLoop& loop, Function query) {
        std::optional<Value> result;
        co_await Suspend([&](const Task& resume) {
            submit({[&](Sql& sql) { result = query(sql); }, [&loop, resume] { loop.post(resume); }});
        });
        if (!result) throw StoreFailure("the query failed");
        co_return std::move(*result);
    }

private:
    struct Query {
        std::function<void(Sql&)> run;
        Task done;
    };

    void submit(Query query);
    void run(const Query& query);

    std::function<std::unique_ptr<Sql>()> connect_;
    std::unique_ptr<Sql> sql_;
    std::mutex mutex_;
    std::condition_variable_any woken_;
    std::deque<Query> queue_;
    std::jthread thread_;
};

}  // namespace inarow
