#include "server/games/events.hpp"

#include <utility>

namespace inarow::games {
namespace {

stored::Key key_of(GameId game, LogPosition position) {
    return {static_cast<std::uint64_t>(game), static_cast<std::uint64_t>(position)};
}

}  // namespace

std::string encode_event(const StampedEvent& event, GameId game, LogPosition position) {
    return stored::encode(event, key_of(game, position));
}

StampedEvent decode_event(std::string_view bytes, GameId game, LogPosition position) {
    return stored::decode<StampedEvent>(bytes, key_of(game, position));
}

std::vector<StampedEvent> decode_events(std::span<const std::string> log, GameId game, LogPosition first) {
    std::vector<StampedEvent> events;
    events.reserve(log.size());
    for (const std::string& bytes : log) events.push_back(decode_event(bytes, game, std::exchange(first, next(first))));
    return events;
}

}  // namespace inarow::games
