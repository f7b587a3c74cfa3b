// Joins the workers to the store and the bots. It knows no sockets, so a test can drive all of it by hand.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "server/service/bot_pool.hpp"
#include "server/service/worker.hpp"

namespace inarow {

class Service final : private StoreListener {
public:
    /// One worker for each loop. `dismissed` is called, from any thread, if the cluster gives this server up.
    Service(const ServiceConfig& config, Admission& admission, const std::vector<Loop*>& loops,
            std::unique_ptr<Backend> backend, StoreOptions store_options, Task dismissed);

    [[nodiscard]] const ServiceConfig& config() const { return config_; }
    Admission& admission() { return admission_; }
    Store& store() { return store_; }
    BotPool& bots() { return bots_; }
    std::deque<Worker>& workers() { return workers_; }

    Worker& worker(Lane lane) { return workers_[static_cast<std::size_t>(lane)]; }
    Worker& worker_of(GameId game) { return workers_[static_cast<std::size_t>(game) % workers_.size()]; }
    Worker& worker_of(ConnectionId id) { return workers_[static_cast<std::size_t>(id) % workers_.size()]; }
    [[nodiscard]] ConnectionId connection_id(Lane lane, std::int64_t number) const;

    std::int64_t total(std::atomic<std::int64_t> Worker::Figures::* figure);

private:
    void post(Lane lane, Task task) override;
    void appended(Lane lane, std::vector<Append> appends) override;
    void notify(Notice notice) override;
    void route(Mail mail);

    ServiceConfig config_;
    Admission& admission_;
    Task dismissed_;
    // The threads of the last two post to the workers, so they end first.
    std::deque<Worker> workers_;
    BotPool bots_;
    Store store_;
};

}  // namespace inarow
