#include "clients/match/worker.hpp"

#include <algorithm>
#include <utility>

#include "clients/match/built_in.hpp"

namespace inarow::match {
namespace {

/// Servers take 32 characters, and the end of a command says the most.
std::string seat_name(const std::string& name) {
    constexpr std::size_t longest = 32;
    std::string tail = name.substr(name.size() - std::min(name.size(), longest));
    std::ranges::replace_if(tail, [](char c) { return c <= ' ' || c > '~'; }, '_');
    return tail;
}

/// This is SplitMix64's finaliser, so neighbouring inputs give unrelated seeds.
std::uint64_t mix(std::uint64_t seed, std::uint64_t value) {
    std::uint64_t bits = seed + value * 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

}  // namespace

Worker::Worker(const Plan& plan, connection::ServerAddress server, connection::EventLoop& loop, std::stop_token stop)
    : plan_(plan), server_(std::move(server)), loop_(loop), poller_(std::move(stop)) {}

connection::ClientOptions Worker::options(std::string name) const {
    return {.servers = {server_}, .ca_file = plan_.ca_file, .name = std::move(name)};
}

BlockingClient& Worker::host() {
    if (!host_) host_.emplace(loop_, options("inarow-match"), poller_);
    return *host_;
}

BlockingClient& Worker::seat(std::size_t entrant) {
    if (const auto open = seats_.find(entrant); open != seats_.end()) return open->second;
    return seats_.try_emplace(entrant, loop_, options(seat_name(plan_.entrants[entrant].name)), poller_).first->second;
}

void Worker::make_room_for(const Pairing& pairing) {
    constexpr std::size_t connection_budget = 200;
    if ((plan_.entrants.size() + 1) * plan_.concurrency <= connection_budget) return;
    std::erase_if(
        seats_, [&](const auto& seat) { return seat.first != pairing.entrants.x && seat.first != pairing.entrants.o; });
}

void Worker::clear() {
    host_.reset();
    seats_.clear();
}

OpeningAction Worker::bot_action(std::size_t entrant, std::size_t game, const GameView& view) {
    const Position& position = view.position();
    const Level level = plan_.entrants[entrant].level;
    // The seed depends on nothing that another worker does, so concurrency does not change the games.
    std::uint64_t seed = mix(mix(plan_.seed, game), position.moves().size() + 1);
    if (!view.opening().options().empty()) seed = mix(seed, 1);  // A choice and the stone after it share a ply.
    return built_in_action(bots_[entrant], level, view, seed, plan_.timing.thinking_time(view.time_left()), poller_);
}

}  // namespace inarow::match
