#include "server/lobby/waits.hpp"

#include "protocol/overloaded.hpp"

namespace inarow::lobby {
namespace {

/// Leaves out, and ends, the waits on a server that has just died, since its players have gone.
std::vector<Wait> waits_at(Transaction& transaction, const Place& place) {
    std::vector<Wait> waits;
    for (const SqlRow& row : transaction.run("SELECT record FROM waits WHERE place = $1", {place.key})) {
        const Link link = waits.emplace_back(stored::decode<Wait>(row[0].bytes)).who.link;
        if (transaction.is_reachable(link.server)) continue;
        cancel_wait(transaction, link);
        transaction.send(link.server, WaitEnded{link.connection, WaitEnded::Cause::Outage});
        return waits_at(transaction, place);
    }
    return waits;
}

void add_wait(Transaction& transaction, const Wait& wait) {
    const Link& link = wait.who.link;
    transaction.run("INSERT INTO waits (place, server, connection, role, record) VALUES ($1, $2, $3, $4, $5)",
                    {wait.place.key, link.server, link.connection, wait.role, Blob{stored::encode(wait)}});
}

}  // namespace

Tables tables() {
    return {.transient = R"sql(
        CREATE TABLE waits (place text, server bigint, connection bigint, role bigint, record bytea);
        CREATE INDEX waits_by_place ON waits (place);
        CREATE INDEX waits_by_link ON waits (server, connection);
    )sql"};
}

Seating seek(Transaction& transaction, games::Repository& games, const Ask& ask) {
    if (auto refusal = players::Players::admit(transaction, ask.who)) return *refusal;
    const std::vector<Wait> here = waits_at(transaction, ask.place);
    const bool at_table = !here.empty() && !here.front().across.key.empty();
    const std::vector<Wait> across = at_table ? waits_at(transaction, here.front().across) : std::vector<Wait>{};
    return std::visit(Overloaded{[](const message::Error& refusal) -> Seating { return refusal; },
                                 [&](const Wait& wait) -> Seating {
                                     add_wait(transaction, wait);
                                     return wait;
                                 },
                                 [&](const games::GameSpec& spec) -> Seating {
                                     transaction.run("DELETE FROM waits WHERE place = $1", {ask.place.key});
                                     if (at_table)
                                         transaction.run("DELETE FROM waits WHERE place = $1",
                                                         {here.front().across.key});
                                     games.create(transaction, spec);
                                     return Seated{};
                                 }},
                      meet(ask, here, across));
}

Seating open_table(Transaction& transaction, const Visitor& host, const Settings& settings,
                   const BySide<Place>& seats) {
    if (auto refusal = players::Players::admit(transaction, host)) return *refusal;
    if (seats.x == seats.o || !waits_at(transaction, seats.x).empty() || !waits_at(transaction, seats.o).empty()) {
        return code_in_use();
    }
    Wait wait;
    for (const Side side : both_sides) {
        wait = {Wait::Role::Host, seats[side], host, settings, side, seats[other(side)]};
        add_wait(transaction, wait);
    }
    return wait;
}

bool cancel_wait(Transaction& transaction, const Link& link) {
    transaction.lock();
    const SqlRows waits = transaction.run("SELECT place, role FROM waits WHERE server = $1 AND connection = $2",
                                          {link.server, link.connection});
    if (waits.empty()) return false;
    transaction.run("DELETE FROM waits WHERE server = $1 AND connection = $2", {link.server, link.connection});
    for (const SqlRow& wait : waits) {
        if (wait[1].as<Wait::Role>() != Wait::Role::Host) continue;
        // A table goes with its host.
        for (const SqlRow& guest :
             transaction.run("DELETE FROM waits WHERE place = $1 RETURNING server, connection", {wait[0].bytes})) {
            transaction.send(guest[0].as<ServerId>(),
                             WaitEnded{guest[1].as<ConnectionId>(), WaitEnded::Cause::HostLeft});
        }
    }
    return true;
}

void cancel_all_waits(Transaction& transaction) {
    const ServerId here = transaction.here();
    for (const SqlRow& row : transaction.run("SELECT connection FROM waits WHERE server = $1", {here})) {
        cancel_wait(transaction, {here, row[0].as<ConnectionId>()});
    }
}

}  // namespace inarow::lobby
