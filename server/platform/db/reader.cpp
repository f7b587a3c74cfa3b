#include "server/platform/db/reader.hpp"

#include <fmt/format.h>

#include "server/platform/log.hpp"

namespace inarow {

void Reader::start() {
    thread_ = std::jthread([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            if (step()) continue;
            std::unique_lock lock(mutex_);
            woken_.wait(lock, stop, [this] { return !queue_.empty(); });
        }
    });
}

void Reader::submit(Query query) {
    const std::scoped_lock lock(mutex_);
    queue_.push_back(std::move(query));
    woken_.notify_one();
}

bool Reader::step() {
    std::unique_lock lock(mutex_);
    if (queue_.empty()) return false;
    const Query query = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    try {
        run(query);
    } catch (const Outage& outage) {
        log::debug(fmt::format("cannot read the database: {}", outage.what()));
        // Those who wait would each take as long to fail.
        lock.lock();
        for (const Query& waiting : std::exchange(queue_, {})) waiting.done();
    } catch (const std::exception& failure) {
        report_failure("a query failed", failure);
    }
    query.done();
    return true;
}

void Reader::run(const Query& query) {
    try {
        if (sql_) return query.run(*sql_);
    } catch (const Outage&) {
        // The connection may have been cut long ago, by an outage that is over.
        sql_.reset();
    }
    connect();
    query.run(*sql_);
}

}  // namespace inarow
