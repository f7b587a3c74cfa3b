#include "server/service/service.hpp"

#include "protocol/overloaded.hpp"
#include "server/service/client.hpp"
#include "server/service/game_host.hpp"

namespace inarow {
namespace {

std::deque<Worker> make_workers(Service& service, const std::vector<Loop*>& loops) {
    std::deque<Worker> workers;
    for (Loop* loop : loops) workers.emplace_back(service, Lane{workers.size()}, *loop);
    return workers;
}

template <class Action>
void post_to_client(Worker& worker, ConnectionId connection, Action action) {
    worker.post([&worker, connection, action] {
        if (Client* client = worker.find_client(connection)) action(*client);
    });
}

void deliver_letter(Worker& worker, const notice::Letter& letter) {
    if (!worker.if_game(letter.game, [&](GameHost& host) { host.relay(letter); })) {
        worker.deliver(letter.to, delivery_of(letter));
    }
}

}  // namespace

message::Error store_unavailable() {
    return {.code = ErrorCode::Unavailable,
            .message = "The server cannot store games just now; try again shortly.",
            .retry_after = Millis(500)};
}

Service::Service(const ServiceConfig& config, Admission& admission, const std::vector<Loop*>& loops,
                 std::unique_ptr<Backend> backend, StoreOptions store_options, Task dismissed)
    : config_(config),
      admission_(admission),
      dismissed_(std::move(dismissed)),
      workers_(make_workers(*this, loops)),
      bots_(config.bot_threads),
      store_(std::move(backend), std::move(store_options), *this) {}

ConnectionId Service::connection_id(Lane lane, std::int64_t number) const {
    return ConnectionId{(number * std::ssize(workers_)) + static_cast<std::int64_t>(lane)};
}

std::int64_t Service::total(std::atomic<std::int64_t> Worker::Figures::* figure) {
    std::int64_t sum = 0;
    for (Worker& worker : workers_) sum += worker.figures().*figure;
    return sum;
}

void Service::post(Lane lane, Task task) {
    worker(lane).post(std::move(task));
}

void Service::appended(Lane lane, std::vector<Append> appends) {
    Worker& owner = worker(lane);
    owner.post([&owner, appends = std::move(appends)] { owner.appended(appends); });
}

void Service::notify(Notice notice) {
    std::visit(Overloaded{[this](Mail& mail) { route(std::move(mail)); },
                          [this](notice::Grew& grew) {
                              Worker& owner = worker_of(grew.game);
                              owner.post([&owner, grew = std::move(grew)] {
                                  owner.if_game(grew.game, [&](GameHost& host) { host.hear(grew); });
                              });
                          },
                          [this](const notice::Adopted& adopted) {
                              Worker& owner = worker_of(adopted.game);
                              owner.post([&owner, adopted] {
                                  owner.with_game(adopted.game, [&](GameHost& host) { host.adopt(*adopted.roster); });
                              });
                          },
                          [this](notice::Restored) {
                              for (Worker& worker : workers_) worker.post([&worker] { worker.resume_games(); });
                          },
                          [this](notice::Dismissed) { dismissed_(); }},
               notice);
}

void Service::route(Mail mail) {
    std::visit(Overloaded{[this](notice::Begun& begun) {
                              Worker& owner = worker_of(begun.game);
                              owner.post([&owner, begun = std::move(begun)] {
                                  owner.with_game(begun.game, [&](GameHost& host) { host.begin(begun); });
                              });
                          },
                          [this](notice::Replaced replaced) {
                              post_to_client(worker_of(replaced.connection), replaced.connection,
                                             [](Client& client) { client.give_way(); });
                          },
                          [this](notice::WaitEnded ended) {
                              post_to_client(worker_of(ended.connection), ended.connection,
                                             [ended](Client& client) { client.end_wait(ended.cause); });
                          },
                          [this](notice::Letter& letter) {
                              Worker& owner = worker_of(letter.game);
                              owner.post([&owner, letter = std::move(letter)] { deliver_letter(owner, letter); });
                          }},
               mail);
}

}  // namespace inarow
