#include "server/lobby/matching.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/words.hpp"

namespace inarow::lobby {
namespace {

const Wait* find_role(std::span<const Wait> waits, Wait::Role role) {
    const auto found = std::ranges::find(waits, role, &Wait::role);
    return found == waits.end() ? nullptr : &*found;
}

void seat(games::GameSpec& spec, const Visitor& person, Side side) {
    spec.start.players[games::starting_seat(side)] = {.id = person.player, .has_token = person.has_token};
    spec.requesters.push_back(person.link);
}

games::GameSpec pair_up(const Wait& first, Side first_side, const Visitor& second) {
    games::GameSpec spec{{.settings = first.settings, .is_listed = first.role == Wait::Role::Stranger}};
    seat(spec, first.who, first_side);
    seat(spec, second, other(first_side));
    return spec;
}

message::Error side_taken(Side side) {
    return {ErrorCode::SettingsDiffer, fmt::format("The side {} is not free in that room.", word_for(side))};
}

Meeting sit_at_table(const Ask& ask, const Wait& host, std::span<const Wait> across) {
    if (ask.side && ask.side != host.side) return side_taken(*ask.side);
    if (const Wait* guest = find_role(across, Wait::Role::Guest)) {
        games::GameSpec spec = pair_up(*guest, *guest->side, ask.who);
        spec.referee = host.who.link;
        spec.requesters.push_back(host.who.link);
        return spec;
    }
    return Wait{Wait::Role::Guest, ask.place, ask.who, host.settings, host.side, host.across};
}

}  // namespace

Place queue_for(const Settings& settings) {
    const Rules& rules = settings.rules;
    const TimeControl clock = settings.clock.value_or(TimeControl{});
    return {fmt::format("queue {} {} {} {} {} {}", word_for(rules.variant), rules.rows, rules.cols, rules.k,
                        clock.initial.count(), clock.increment.count())};
}

Place room_named(std::string_view name) {
    return {fmt::format("room {}", name)};
}

Meeting meet(const Ask& ask, std::span<const Wait> here, std::span<const Wait> across) {
    if (here.empty()) {
        if (ask.kind == Ask::Kind::Join) {
            return message::Error{ErrorCode::NoSuchRoom, fmt::format("Nobody waits in {}.", ask.place.key)};
        }
        return Wait{ask.kind == Ask::Kind::Queue ? Wait::Role::Stranger : Wait::Role::Friend, ask.place, ask.who,
                    ask.settings.value_or(Settings{}), ask.side};
    }
    if (ask.kind == Ask::Kind::NewRoom) return code_in_use();
    if (find_role(here, Wait::Role::Guest) != nullptr) {
        return message::Error{ErrorCode::NoSuchRoom, "Somebody has taken that seat."};
    }
    // Two strangers or friends never wait at one place: the second would have met the first.
    const Wait& first = here.front();
    if (ask.settings && *ask.settings != first.settings) {
        return message::Error{ErrorCode::SettingsDiffer,
                              "Whoever waits in that room chose other settings; name none to take theirs."};
    }
    if (first.role == Wait::Role::Host) return sit_at_table(ask, first, across);
    if (ask.side && ask.side == first.side) return side_taken(*ask.side);
    return pair_up(first, first.side.value_or(other(ask.side.value_or(Side::O))), ask.who);
}

games::GameSpec against_bot(const Visitor& person, Side side, const Settings& settings, const games::Participant& bot) {
    games::GameSpec spec{{.settings = settings}};
    seat(spec, person, side);
    spec.start.players[games::starting_seat(other(side))] = bot;
    return spec;
}

message::Error code_in_use() {
    return {ErrorCode::Unavailable, "The room code that the server made up is in use; ask again."};
}

}  // namespace inarow::lobby
