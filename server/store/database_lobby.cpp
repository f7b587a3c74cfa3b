#include "protocol/overloaded.hpp"
#include "server/secrets.hpp"
#include "server/store/cluster.hpp"
#include "server/store/database.hpp"
#include "server/store/stored_form.hpp"

namespace inarow {

Seating Database::seat(const Ask& ask) {
    if (auto refusal = admit(ask.who)) return *refusal;
    std::vector<Wait> here = waits_at(ask.place);
    const bool at_table = !here.empty() && !here.front().across.key.empty();
    const std::vector<Wait> across = at_table ? waits_at(here.front().across) : std::vector<Wait>{};
    return std::visit(Overloaded{[](const message::Error& refusal) -> Seating { return refusal; },
                                 [&](const Wait& wait) -> Seating {
                                     record_wait(wait);
                                     return wait;
                                 },
                                 [&](const Match& match) -> Seating {
                                     sql_.run("DELETE FROM waits WHERE place IN ($1, $2)",
                                              {ask.place.key, here.front().across.key});
                                     create_game({new_game_id(), match.start}, match.referee);
                                     return Seated{};
                                 }},
                      meet(ask, here, across));
}

Seating Database::seat_with_bot(const Visitor& visitor, Side side, const Settings& settings, const Player& bot) {
    if (auto refusal = admit(visitor)) return *refusal;
    create_game({new_game_id(), against_bot(visitor, side, settings, bot)});
    return Seated{};
}

Seating Database::open_table(const Visitor& host, const Settings& settings, const BySide<Place>& seats) {
    if (auto refusal = admit(host)) return *refusal;
    if (seats.x == seats.o || !waits_at(seats.x).empty() || !waits_at(seats.o).empty()) return code_in_use();
    Wait wait;
    for (const Side side : both_sides) {
        wait = {Wait::Role::Host, seats[side], host, settings, side, seats[other(side)]};
        record_wait(wait);
    }
    return wait;
}

bool Database::cancel_wait(PlayerId player, const Link& link) {
    lock_lobby();
    const SqlRows deleted =
        sql_.run("DELETE FROM waits WHERE player = $1 AND server = $2 AND connection = $3 RETURNING record",
                 {player, link.server, link.connection});
    end_waits(deleted);
    return !deleted.empty();
}

void Database::send_in_bot(const Visitor& visitor, const Settings& settings, const Player& bot) {
    if (cancel_wait(visitor.player.id, visitor.link)) {
        create_game({new_game_id(), against_bot(visitor, Side::X, settings, bot)});
    }
}

/// Leaves out, and ends, the waits on a server that has just died: its players have gone.
std::vector<Wait> Database::waits_at(const Place& place) {
    std::vector<Wait> waits;
    for (const SqlRow& row : sql_.run("SELECT record FROM waits WHERE place = $1", {place.key})) {
        const Visitor& who = waits.emplace_back(stored::decode_wait(row[0].bytes)).who;
        if (cluster_ != nullptr && !cluster_->is_reachable(who.link.server)) {
            cancel_wait(who.player.id, who.link);
            send(who.link.server, notice::WaitEnded{who.link.connection, notice::WaitEnded::Cause::Outage});
            return waits_at(place);
        }
    }
    return waits;
}

void Database::record_wait(const Wait& wait) {
    const Visitor& who = wait.who;
    sql_.run("INSERT INTO waits (place, player, server, connection, record) VALUES ($1, $2, $3, $4, $5)",
             {wait.place.key, who.player.id, who.link.server, who.link.connection, Blob{stored::encode(wait)}});
}

/// A table goes with its host.
void Database::end_waits(const SqlRows& deleted) {
    for (const SqlRow& row : deleted) {
        const Wait wait = stored::decode_wait(row[0].bytes);
        if (wait.role != Wait::Role::Host) continue;
        for (const SqlRow& guest :
             sql_.run("DELETE FROM waits WHERE place = $1 RETURNING server, connection", {wait.place.key})) {
            send(guest[0].as<ServerId>(),
                 notice::WaitEnded{guest[1].as<ConnectionId>(), notice::WaitEnded::Cause::HostLeft});
        }
    }
}

}  // namespace inarow
