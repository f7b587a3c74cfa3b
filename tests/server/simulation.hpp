// Whole servers on a real store, without threads or sockets: their loops, the time and the store's failures are in the
// test's hands. A test makes a Simulation, connects a TestClient or two, and asks.
#pragma once

#include <array>
#include <deque>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

#include "protocol/codec.hpp"
#include "server/application.hpp"
#include "tests/server/faulty_database.hpp"
#include "tests/server/scratch_store.hpp"

namespace inarow::test {

using namespace std::chrono_literals;

class HandLoop final : public EventLoop {
public:
    HandLoop(std::size_t index, const Millis& elapsed) : EventLoop(index), elapsed_(elapsed) {}

    [[nodiscard]] Instant now() const override { return Instant{} + std::chrono::days(10'000) + elapsed_; }
    [[nodiscard]] WallTime wall_now() const override { return WallTime(std::chrono::days(20'000) + elapsed_); }
    void post(Task task) override { tasks_.push_back(std::move(task)); }
    /// Gives false if there was no task.
    bool run_one();

private:
    void set_alarm(Instant at, Task task) override { alarm_ = {at, std::move(task)}; }

    const Millis& elapsed_;
    std::deque<Task> tasks_;
    std::optional<std::pair<Instant, Task>> alarm_;
};

struct Scenario {
    Dialect dialect = Dialect::Sqlite;
    std::size_t servers = 1;  ///< More than one needs PostgreSQL.
    Limits limits{.requests_per_second = 0};
    ApplicationConfig config;
    unsigned seed = 1;  ///< Of the ids and tokens.
};

class Simulation;

/// One run of one server. Only the random bot may play, since the others need threads.
struct SimulatedServer {
    explicit SimulatedServer(Simulation& simulation);

    /// Runs one transaction and one query, or tries once to end an outage.
    void step_store() { application->step(loops[0].now()); }
    /// Gives false if none was waiting.
    bool hear_hint();
    /// The value of one line of /metrics.
    std::int64_t metric(std::string_view name);

    ClusterView& cluster;
    AddressQuota sockets{0};
    std::array<HandLoop, 2> loops;
    Faults faults;
    FaultyDatabase* database = nullptr;
    bool is_expelled = false;
    std::optional<Application> application;
};

class Simulation {
public:
    explicit Simulation(Scenario scenario = {});

    SimulatedServer& server(std::size_t index = 0) { return *servers[index]; }
    /// Runs everything until nothing is left to do at this moment.
    void settle();
    void pass(Millis time);
    /// As kill -9 does, and then another takes its place after `downtime`. Its clients are gone without a word.
    void crash(std::size_t index = 0, Millis downtime = {});
    /// The other servers find out that the crashed ones are dead, as they do some seconds later.
    void declare_deaths() { cluster.dead = cluster.unreachable; }

    Sql& sql() { return server().database->real_sql(); }
    /// It is read from the tables.
    const std::vector<games::StampedEvent>& stored_log(GameId game);

    Scenario scenario;
    Millis elapsed{0};
    ScratchStore store;
    ClusterView cluster;
    std::vector<std::shared_ptr<SimulatedServer>> servers;

private:
    std::uint64_t logs_read_at_ = 0;
    std::unique_ptr<games::Logs> sqlite_logs_;
    std::map<GameId, std::vector<games::StampedEvent>> logs_;
};

/// A connection that speaks JSON, and fails the test unless each request gets one reply before the next is read.
class TestClient : public Transport {
public:
    explicit TestClient(Simulation& simulation, std::size_t server = 0, std::size_t loop = 0,
                        const std::string& address = "192.0.2.1");
    TestClient(const TestClient&) = delete;
    TestClient& operator=(const TestClient&) = delete;
    ~TestClient() override { hang_up(); }

    /// These two leave it to the test to run the servers.
    void submit(const Request& request);
    void hang_up();

    /// Settles, and gives the reply. Throws if there is none, or if it is of another kind.
    template <class Kind>
    Kind ask(const Request& request) {
        submit(request);
        simulation_.settle();
        if (const Kind* content = reply ? std::get_if<Kind>(&*reply) : nullptr) return *content;
        throw std::logic_error(encode_request(request) + " got " + (reply ? encode_message(*reply) : "no reply"));
    }
    ErrorCode refusal_of(const Request& request) { return ask<message::Error>(request).code; }
    message::Moved move(std::string_view cell) { return ask<message::Moved>(request::Move{.at = *parse_cell(cell)}); }
    /// Without a token it becomes a new player.
    message::Welcome hello(std::optional<std::string> token = {}) {
        return ask<message::Welcome>(request::Hello{.token = std::move(token)});
    }

    /// The latest message of that kind. Throws if there has been none.
    template <class Kind>
    [[nodiscard]] Kind last() const {
        for (const Message& message : heard | std::views::reverse) {
            if (const Kind* content = std::get_if<Kind>(&message)) return *content;
        }
        throw std::logic_error("no " + std::string(Kind::type) + " has come");
    }

    [[nodiscard]] bool is_open() const { return connection_ != nullptr && !closed_with && !server_.expired(); }
    [[nodiscard]] bool may_send() const { return is_open() && is_read_; }
    [[nodiscard]] const Link& link() const { return link_; }

    std::vector<Message> heard;
    std::optional<Message> reply;  ///< To the latest request.
    std::optional<CloseCode> closed_with;
    /// It is called while the server is sending.
    std::function<void(const Message&)> on_message;

private:
    void send(std::string_view text, Urgency urgency) override;
    void read_next() override;
    void close(CloseCode code, std::string_view /*reason*/) override { closed_with = code; }

    Simulation& simulation_;
    std::weak_ptr<SimulatedServer> server_;
    Connection* connection_;
    Link link_;
    int requests_ = 0;
    std::optional<RequestId> awaited_;
    bool is_read_ = true;
};

/// Both must be without a wait. The first plays x.
GameId start_game(TestClient& x, TestClient& o, const Settings& settings = {});

}  // namespace inarow::test
