#include "server/lobby/waits.hpp"

#include <algorithm>

#include "server/players/tables.hpp"

namespace inarow::lobby {
namespace {

std::optional<Wait> decode_wait(std::string_view bytes) {
    try {
        return stored::decode<Wait>(bytes);
    } catch (const Damaged& damage) {
        report_failure("a wait is left out", damage);
        return std::nullopt;
    }
}

/// Counts no further than is needed to put a crowd from one address behind the others.
std::int64_t queued_from(Transaction& transaction, const std::string& address) {
    return std::ssize(
        transaction.run("SELECT 1 FROM waits WHERE address = $1 AND crowding IS NOT NULL LIMIT 32", {address}));
}

/// Gives the place and the role of each wait that the connection had.
SqlRows remove_waits(Transaction& transaction, const Link& link) {
    SqlRows waits = transaction.run("DELETE FROM waits WHERE server = $1 AND connection = $2 RETURNING place, role",
                                    {link.server, link.connection});
    if (!waits.empty() && waits[0][1].as<Wait::Role>() == Wait::Role::Stranger) publish(transaction, lobby_topic);
    return waits;
}

}  // namespace

Tables wait_tables() {
    // Only a wait in a queue has `crowding`: how many others from its address were in queues when it began.
    return {.transient = R"sql(
        CREATE TABLE waits (place text, server bigint, connection bigint, player bigint, role bigint, address text,
                            crowding bigint, since_us bigint, record bytea);
        CREATE INDEX waits_by_place ON waits (place, crowding, since_us);
        CREATE INDEX waits_by_link ON waits (server, connection);
        CREATE INDEX waits_by_address ON waits (address) WHERE crowding IS NOT NULL;
        CREATE INDEX waits_in_queues ON waits (crowding, since_us) WHERE crowding IS NOT NULL;
    )sql"};
}

message::Error explain(WaitEnded::Cause cause) {
    switch (cause) {
        case WaitEnded::Cause::HostLeft:
            return {ErrorCode::NoSuchRoom, "The host of that table has left."};
        case WaitEnded::Cause::InvitationClosed:
            return {ErrorCode::NoSuchRoom, "That invitation is no longer open."};
        case WaitEnded::Cause::MakerBusy:
            return {ErrorCode::TooManyGames, "Whoever made that invitation has too many unfinished games."};
        case WaitEnded::Cause::Outage:
            break;
    }
    return {ErrorCode::Unavailable, "The server lost its database, and your wait with it; ask again."};
}

std::vector<Wait> waits_at(Transaction& transaction, const Place& place) {
    transaction.lock({place.lock()});
    std::vector<Wait> waits;
    bool has_ended_any = false;
    for (const SqlRow& row : transaction.run(
             "SELECT record, server, connection FROM waits WHERE place = $1 ORDER BY crowding, since_us LIMIT $2",
             {place.key, most_waits_read})) {
        const Link link{row[1].as<ServerId>(), row[2].as<ConnectionId>()};
        // The players on a server that has just died have gone.
        if (auto wait = decode_wait(row[0].bytes); wait && transaction.is_reachable(link.server)) {
            waits.push_back(std::move(*wait));
            continue;
        }
        if (!cancel_wait(transaction, link)) continue;
        transaction.send(link.server, WaitEnded{link.connection, WaitEnded::Cause::Outage});
        has_ended_any = true;
    }
    if (has_ended_any) return waits_at(transaction, place);
    return waits;
}

void add_wait(Transaction& transaction, const Wait& wait) {
    std::optional<std::int64_t> crowding;
    if (wait.role == Wait::Role::Stranger) {
        crowding = queued_from(transaction, wait.ticket.address);
        publish(transaction, lobby_topic);
    }
    const Link& link = wait.who.link;
    transaction.run(
        "INSERT INTO waits (place, server, connection, player, role, address, crowding, since_us, record)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        {wait.place.key, link.server, link.connection, wait.who.player, wait.role, wait.ticket.address, crowding,
         transaction.next_moment(), Blob{stored::encode(wait)}});
}

void empty_room(Transaction& transaction, const Place& room, WaitEnded::Cause cause) {
    transaction.lock({room.lock()});
    for (const SqlRow& row :
         transaction.run("DELETE FROM waits WHERE place = $1 RETURNING server, connection", {room.key})) {
        transaction.send(row[0].as<ServerId>(), WaitEnded{row[1].as<ConnectionId>(), cause});
    }
}

bool cancel_wait(Transaction& transaction, const Link& link) {
    const SqlRows places = transaction.run("SELECT place FROM waits WHERE server = $1 AND connection = $2",
                                           {link.server, link.connection});
    if (places.empty()) return false;
    for (const SqlRow& row : places) transaction.lock({Place{row[0].bytes}.lock()});
    const SqlRows waits = remove_waits(transaction, link);
    for (const SqlRow& wait : waits) {
        // A table goes with its host.
        if (wait[1].as<Wait::Role>() == Wait::Role::Host)
            empty_room(transaction, {wait[0].bytes}, WaitEnded::Cause::HostLeft);
    }
    return !waits.empty();
}

GameId start_game(Transaction& transaction, games::Repository& games, const games::GameSpec& spec) {
    for (const Link& link : spec.requesters) remove_waits(transaction, link);
    return games.create(transaction, spec);
}

std::optional<message::Error> check_account(Transaction& transaction, PlayerId player, const Settings& settings) {
    if (!settings.rated || players::read_profile(transaction.sql(), player).handle) return std::nullopt;
    return message::Error{ErrorCode::NotRegistered, "A rated game needs an account: register or log in first."};
}

Seating enter_room(Transaction& transaction, games::Repository& games, const Ask& ask) {
    const std::vector<Wait> here = waits_at(transaction, room_named(ask.room));
    const bool at_table = !here.empty() && !here.front().across.key.empty();
    const std::vector<Wait> across = at_table ? waits_at(transaction, here.front().across) : std::vector<Wait>{};
    const Meeting meeting = meet(ask, here, across);
    if (const auto* refusal = std::get_if<message::Error>(&meeting)) return *refusal;

    if (const auto* wait = std::get_if<Wait>(&meeting)) {
        if (auto refusal = check_account(transaction, ask.who.player, wait->settings)) return *refusal;
        add_wait(transaction, *wait);
        return *wait;
    }
    const auto& spec = std::get<games::GameSpec>(meeting);
    if (auto refusal = check_account(transaction, ask.who.player, spec.start.settings)) return *refusal;
    start_game(transaction, games, spec);
    return Seated{};
}

Seating open_table(Transaction& transaction, const Visitor& host, const Settings& settings,
                   const BySide<Place>& seats) {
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

std::vector<message::Queue> list_queues(Transaction& transaction) {
    std::vector<message::Queue> queues;
    for (const SqlRow& row :
         transaction.run("SELECT record, (SELECT count(DISTINCT player) FROM waits WHERE place = earliest.place)"
                         " FROM (SELECT * FROM waits WHERE crowding IS NOT NULL ORDER BY crowding, since_us LIMIT 50)"
                         " AS earliest ORDER BY crowding, since_us")) {
        const auto wait = decode_wait(row[0].bytes);
        if (!wait) continue;
        const message::Queue queue{wait->settings, row[1].as<int>()};
        if (std::ranges::find(queues, queue) == queues.end()) queues.push_back(queue);
    }
    return queues;
}

void cancel_all_waits(Transaction& transaction) {
    const ServerId here = transaction.here();
    for (const SqlRow& row : transaction.run("SELECT connection FROM waits WHERE server = $1", {here})) {
        cancel_wait(transaction, {here, row[0].as<ConnectionId>()});
    }
}

}  // namespace inarow::lobby
