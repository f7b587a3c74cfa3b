#include "tests/server/simulation.hpp"

#include <algorithm>
#include <random>

namespace inarow::test {
namespace {

std::mt19937& secret_bits() {
    static std::mt19937 generator;
    return generator;
}

}  // namespace

// The linker puts this in the place of OpenSSL's generator, and fixes its name.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __wrap_RAND_bytes(unsigned char* bytes, int count) {
    std::generate_n(bytes, count, std::ref(secret_bits()));
    return 1;
}

bool HandLoop::run_one() {
    if (alarm_ && alarm_->first <= now()) post(std::exchange(alarm_, std::nullopt)->second);
    if (tasks_.empty()) return false;
    const Task task = std::move(tasks_.front());
    tasks_.pop_front();
    task();
    return true;
}

SimulatedServer::SimulatedServer(Simulation& simulation)
    : cluster(simulation.cluster), loops{HandLoop(0, simulation.elapsed), HandLoop(1, simulation.elapsed)} {
    auto faulty = std::make_unique<FaultyDatabase>(simulation.store.open(), faults, cluster);
    database = faulty.get();
    application.emplace(
        simulation.scenario.config, simulation.scenario.limits, EventLoops{&loops[0], &loops[1]}, std::move(faulty),
        [this] { return loops[0].wall_now(); }, [this] { is_expelled = true; });
}

bool SimulatedServer::hear_hint() {
    std::deque<std::string>& hints = cluster.hints[database->here()];
    if (hints.empty()) return false;
    cluster.listeners.at(database->here())(hints.front());
    hints.pop_front();
    return true;
}

std::int64_t SimulatedServer::metric(std::string_view name) {
    const HttpRequest request{.loop = &loops[0], .method = "GET", .path = "/metrics"};
    auto answer = application->routes().find(request).handler(request);
    answer.start([] {});
    const std::string text = answer.result().body;
    const std::size_t line = text.find('\n' + std::string(name) + ' ');
    if (line == std::string::npos) throw std::logic_error("there is no metric " + std::string(name));
    return std::stoll(text.substr(line + name.size() + 2));
}

Simulation::Simulation(Scenario wanted) : scenario(std::move(wanted)), store(scenario.dialect) {
    secret_bits().seed(scenario.seed);
    while (servers.size() < scenario.servers) servers.push_back(std::make_shared<SimulatedServer>(*this));
    settle();
}

void Simulation::settle() {
    // A step that only ends an outage, or only answers a hint, leaves no task behind.
    constexpr int quiet_rounds_needed = 3;
    for (int rounds = 0, quiet_rounds = 0; quiet_rounds < quiet_rounds_needed; ++rounds) {
        if (rounds > 10'000) throw std::logic_error("the servers never come to rest");
        const std::uint64_t commits = cluster.commits;
        ++quiet_rounds;
        for (const auto& server : servers) {
            while (server->hear_hint() || server->loops[0].run_one() || server->loops[1].run_one()) quiet_rounds = 0;
            for (HandLoop& loop : server->loops) loop.end_turn();
            server->step_store();
        }
        if (cluster.commits != commits) quiet_rounds = 0;
    }
}

void Simulation::pass(Millis time) {
    elapsed += time;
    settle();
}

void Simulation::crash(std::size_t index, Millis downtime) {
    if (scenario.dialect == Dialect::Postgres) cluster.unreachable.insert(servers[index]->database->here());
    servers[index].reset();
    elapsed += downtime;
    servers[index] = std::make_shared<SimulatedServer>(*this);
}

const std::vector<games::StampedEvent>& Simulation::stored_log(GameId game) {
    if (std::exchange(logs_read_at_, cluster.commits) != cluster.commits) {
        logs_.clear();
        sqlite_logs_ = games::make_sqlite_logs();
    }
    const auto [log, is_new] = logs_.try_emplace(game);
    if (!is_new) return log->second;
    const games::LogPosition start{0};
    std::int64_t last_moment = 0;
    Transaction reading(sql(), nullptr, last_moment, {});
    return log->second =
               games::decode_events(scenario.dialect == Dialect::Sqlite ? sqlite_logs_->read(reading, game, start)
                                                                        : games::select_events(sql(), game, start),
                                    game, start);
}

TestClient::TestClient(Simulation& simulation, std::size_t server, std::size_t loop, const std::string& address)
    : simulation_(simulation), server_(simulation.servers[server]) {
    SimulatedServer& host = simulation.server(server);
    connection_ =
        &host.application->router().connect(host.loops[loop], *this, host.sockets.claim(address), "http://here");
    link_ = connection_->link();
}

void TestClient::submit(const Request& request) {
    if (!may_send()) throw std::logic_error("the server is not reading " + encode_request(request));
    is_read_ = false;
    reply.reset();
    awaited_ = RequestId{std::to_string(++requests_)};
    connection_->receive(encode_request(request, awaited_));
}

void TestClient::hang_up() {
    Connection* connection = std::exchange(connection_, nullptr);
    if (connection != nullptr && !server_.expired()) connection->disconnect();
}

void TestClient::send(std::string_view text, Urgency /*urgency*/) {
    if (closed_with) return;
    SCOPED_TRACE(text);
    const auto decoded = decode_message(text);
    ASSERT_TRUE(decoded);
    if (decoded->id) {
        EXPECT_EQ(decoded->id, std::exchange(awaited_, std::nullopt)) << "this reply was not awaited";
        reply = decoded->content;
    }
    heard.push_back(decoded->content);
    if (on_message) on_message(decoded->content);
}

void TestClient::read_next() {
    if (closed_with) return;
    EXPECT_FALSE(awaited_) << "reading went on without a reply";
    EXPECT_FALSE(std::exchange(is_read_, true)) << "two reads are in hand";
}

GameId start_game(TestClient& x, TestClient& o, const Settings& settings) {
    x.ask<message::Waiting>(request::Play{.settings = settings, .opponent = Opponent::Human});
    return o.ask<message::Game>(request::Play{.settings = settings, .opponent = Opponent::Human}).game;
}

}  // namespace inarow::test
