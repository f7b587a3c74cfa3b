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

Meeting sit_at_table(const Ask& ask, const Wait& host, std::span<const Wait> across) {
    if (auto refusal = find_mismatch(ask, host.settings, other(*host.side))) return *refusal;
    const Wait* guest = find_role(across, Wait::Role::Guest);
    if (host.who.player == ask.who.player || (guest != nullptr && guest->who.player == ask.who.player)) {
        return message::Error{ErrorCode::OwnInvitation, "You are at that table already, on another connection."};
    }
    if (guest == nullptr) return Wait{Wait::Role::Guest, host.place, ask.who, host.settings, host.side, host.across};
    games::GameSpec spec = pair_up(*guest, *guest->side, ask.who);
    spec.referee = host.who.link;
    spec.requesters.push_back(host.who.link);
    return spec;
}

}  // namespace

Place queue_for(const Settings& settings) {
    const Rules& rules = settings.rules;
    const TimeControl clock = settings.clock.value_or(TimeControl{});
    return {fmt::format("queue {} {} {} {} {} {} {} {}", word_for(rules.variant), rules.rows, rules.cols, rules.k,
                        clock.initial.count(), clock.increment.count(), settings.rated ? "rated" : "casual",
                        word_for(settings.opening_rule))};
}

Place room_named(std::string_view name) {
    return {fmt::format("room {}", name)};
}

std::string link_to_room(std::string_view site, std::string_view name) {
    return fmt::format("{}/#room={}", site, name);
}

Meeting meet(const Ask& ask, std::span<const Wait> here, std::span<const Wait> across) {
    if (ask.kind == Ask::Kind::NewRoom && !here.empty()) return code_in_use();
    if (find_role(here, Wait::Role::Guest) != nullptr) {
        return message::Error{ErrorCode::NoSuchRoom, "Somebody has taken that seat."};
    }
    if (const Wait* host = find_role(here, Wait::Role::Host)) return sit_at_table(ask, *host, across);

    // Several who wait in one room are one player's connections, and each may have chosen differently.
    std::optional<message::Error> refusal;
    for (const Wait& wait : here) {
        if (wait.who.player == ask.who.player) continue;
        refusal = find_mismatch(ask, wait.settings, wait.side);
        if (!refusal) return pair_up(wait, wait.side.value_or(other(ask.side.value_or(Side::O))), ask.who);
    }
    if (refusal) return *refusal;
    if (ask.kind != Ask::Kind::Join) {
        return Wait{Wait::Role::Friend, room_named(ask.room), ask.who, ask.settings.value_or(Settings{}), ask.side};
    }
    if (here.empty()) return message::Error{ErrorCode::NoSuchRoom, fmt::format("Nobody waits in room {}.", ask.room)};
    return message::Error{ErrorCode::OwnInvitation, "Only you wait in that room, on another connection."};
}

std::optional<message::Error> find_mismatch(const Ask& ask, const Settings& settings, std::optional<Side> taken) {
    if (ask.settings && *ask.settings != settings) {
        return message::Error{ErrorCode::SettingsDiffer,
                              "Whoever waits in that room chose other settings; name none to take theirs."};
    }
    if (!ask.settings && settings.opening_rule != OpeningRule::None && !ask.plays_opening_rules) {
        return message::Error{
            ErrorCode::SettingsDiffer,
            fmt::format("That game has the opening rule {}; a client that can play it says opening_rules: true.",
                        word_for(settings.opening_rule))};
    }
    if (ask.side && ask.side == taken) {
        return message::Error{ErrorCode::SettingsDiffer,
                              fmt::format("The side {} is not free in that room.", word_for(*ask.side))};
    }
    return std::nullopt;
}

void seat(games::GameSpec& spec, const Visitor& person, Side side) {
    spec.start.players[games::starting_seat(side)] = {.id = person.player, .has_token = person.has_token};
    spec.requesters.push_back(person.link);
}

games::GameSpec pair_up(const Wait& first, Side first_side, const Visitor& second) {
    games::GameSpec spec{{.settings = first.settings,
                          .is_listed = first.role == Wait::Role::Stranger,
                          .limits_first_moves = first.settings.rated}};
    seat(spec, first.who, first_side);
    seat(spec, second, other(first_side));
    return spec;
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
