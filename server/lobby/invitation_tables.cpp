#include "server/lobby/invitation_tables.hpp"

#include "server/lobby/waits.hpp"
#include "server/platform/db/checker.hpp"
#include "server/players/tables.hpp"

namespace inarow::lobby {
namespace {

/// For so long, a link in last week's chat still says what became of its invitation.
constexpr Millis kept_when_closed = std::chrono::days(7);

std::int64_t to_column(WallTime time) {
    return time.time_since_epoch().count();
}

/// Throws Damaged, also for a sound record of another room.
Invitation decode_invitation(std::string_view room, std::string_view bytes) {
    auto invitation = stored::decode<Invitation>(bytes);
    if (invitation.room != room) stored::throw_unreadable();
    return invitation;
}

/// The row holds a room and a record.
std::optional<Invitation> decode_row(const SqlRow& row) {
    try {
        return decode_invitation(row[0].bytes, row[1].bytes);
    } catch (const Damaged& damage) {
        report_failure("an invitation is left out", damage);
        return std::nullopt;
    }
}

void file_as_closed(Transaction& transaction, std::string_view room, std::string_view record) {
    transaction.run("UPDATE invitations SET maker = NULL, addressee = NULL, due_ms = $2, record = $3 WHERE room = $1",
                    {room, to_column(transaction.now() + kept_when_closed), Blob{record}});
    if (!transaction.run("DELETE FROM listed_invitations WHERE room = $1 RETURNING maker", {room}).empty())
        publish(transaction, lobby_topic);
    empty_room(transaction, room_named(room), WaitEnded::Cause::InvitationClosed);
}

void check_invitations(Checker& checker) {
    const auto verify = [](const SqlRow& row) {
        const Invitation invitation = decode_invitation(row[0].bytes, row[1].bytes);
        const bool is_filed_as_open = row[2].as<PlayerId>() == invitation.maker &&
                                      row[3].as<PlayerId>() == invitation.addressee.value_or(PlayerId{}) &&
                                      row[4].integer == to_column(invitation.expires_at);
        Checker::require(invitation.is_open() ? is_filed_as_open : row[2].is_null && row[3].is_null,
                         "its columns differ from its record");
    };
    checker.rows("invitations", "room, record, maker, addressee, due_ms", verify,
                 [](const SqlRow& row) { return codec::quote(row[0].bytes); });
}

}  // namespace

Tables invitation_tables() {
    // The plain columns only serve to find a row. The two players are null once it is closed, and `due_ms` is when
    // it expires or may be deleted. `crowding` is how many others its maker's address had in the lobby.
    return {.common = R"sql(
                CREATE TABLE invitations (room text PRIMARY KEY, maker bigint, addressee bigint,
                                          due_ms bigint NOT NULL, record bytea NOT NULL);
                CREATE INDEX invitations_by_maker ON invitations (maker, due_ms) WHERE maker IS NOT NULL;
                CREATE INDEX invitations_by_addressee ON invitations (addressee, due_ms) WHERE addressee IS NOT NULL;
                CREATE INDEX invitations_to_expire ON invitations (due_ms) WHERE maker IS NOT NULL;
                CREATE INDEX invitations_to_prune ON invitations (due_ms) WHERE maker IS NULL;
            )sql",
            .transient = R"sql(
                CREATE TABLE listed_invitations (room text PRIMARY KEY, maker bigint, address text, crowding bigint,
                                                 expires_ms bigint);
                CREATE INDEX listed_invitations_by_maker ON listed_invitations (maker);
                CREATE INDEX listed_invitations_by_address ON listed_invitations (address);
                CREATE INDEX listed_invitations_in_order ON listed_invitations (crowding, expires_ms DESC);
            )sql",
            .imported = {"invitations"},
            .check = check_invitations};
}

bool add_invitation(Transaction& transaction, const Invitation& invitation) {
    return !transaction
                .run(
                    "INSERT INTO invitations (room, maker, addressee, due_ms, record) VALUES ($1, $2, $3, $4, $5)"
                    " ON CONFLICT DO NOTHING RETURNING due_ms",
                    {invitation.room, invitation.maker, invitation.addressee, to_column(invitation.expires_at),
                     Blob{stored::encode(invitation)}})
                .empty();
}

void store_closed(Transaction& transaction, const Invitation& invitation) {
    file_as_closed(transaction, invitation.room, stored::encode(invitation));
}

std::optional<Invitation> read_invitation(Sql& sql, std::string_view room) {
    if (room.size() != invitation_code_length) return std::nullopt;
    const SqlRows rows = sql.run("SELECT room, record FROM invitations WHERE room = $1", {room});
    return rows.empty() ? std::nullopt : decode_row(rows[0]);
}

NamedInvitation with_names(Sql& sql, const Invitation& invitation) {
    return {invitation, players::read_profile(sql, invitation.maker),
            invitation.addressee ? players::read_profile(sql, *invitation.addressee) : players::Profile{}};
}

std::vector<Invitation> open_invitations(Transaction& transaction, PlayerId player) {
    std::vector<Invitation> open;
    for (const SqlRow& row : transaction.run(
             "SELECT room, record, 0 AS received, due_ms FROM invitations WHERE maker = $1 AND due_ms > $2 UNION ALL"
             " SELECT * FROM (SELECT room, record, 1, due_ms FROM invitations WHERE addressee = $1 AND due_ms > $2"
             "                ORDER BY due_ms DESC LIMIT 50) AS newest ORDER BY received, due_ms",
             {player, to_column(transaction.now())})) {
        auto invitation = decode_row(row);
        if (invitation && invitation->is_open() && (invitation->maker == player || invitation->addressee == player))
            open.push_back(std::move(*invitation));
    }
    return open;
}

bool expire_invitations(Transaction& transaction, const std::function<void(const Invitation&)>& expire) {
    constexpr std::size_t portion = 20;
    const SqlRows due = transaction.run(
        "SELECT room FROM invitations WHERE maker IS NOT NULL AND due_ms <= $1 ORDER BY due_ms LIMIT $2",
        {to_column(transaction.now()), portion});
    for (const SqlRow& room : due) {
        transaction.lock({room_named(room[0].bytes).lock()});
        for (const SqlRow& row : transaction.run(
                 "SELECT room, record FROM invitations WHERE room = $1 AND maker IS NOT NULL", {room[0].bytes})) {
            if (const auto invitation = decode_row(row); invitation && invitation->is_open()) {
                expire(*invitation);
            } else {
                file_as_closed(transaction, row[0].bytes, row[1].bytes);
            }
        }
    }
    return due.size() == portion;
}

bool prune_invitations(Transaction& transaction, const PruningRound& round) {
    transaction.lock({all_locks});
    const SqlRows due = transaction.run(
        "SELECT room, record FROM invitations WHERE maker IS NULL AND due_ms <= $1 ORDER BY due_ms LIMIT $2",
        {to_column(round.now), round.portion});
    for (const SqlRow& row : due) {
        const auto invitation = decode_row(row);
        if (invitation && !transaction.run("SELECT 1 FROM games WHERE id = $1", {invitation->game}).empty()) {
            // Its link leads to its game for as long as that is kept.
            store_closed(transaction, *invitation);
        } else {
            transaction.run("DELETE FROM invitations WHERE room = $1", {row[0].bytes});
        }
    }
    return due.size() == round.portion;
}

void list_invitation(Transaction& transaction, const Invitation& invitation, const std::string& address) {
    const SqlRows crowd = transaction.run("SELECT 1 FROM listed_invitations WHERE address = $1 LIMIT 50", {address});
    transaction.run(
        "INSERT INTO listed_invitations (room, maker, address, crowding, expires_ms) VALUES ($1, $2, $3, $4, $5)"
        " ON CONFLICT DO NOTHING",
        {invitation.room, invitation.maker, address, crowd.size(), to_column(invitation.expires_at)});
    // One that is there already may have a maker who has just said hello under a new name.
    publish(transaction, lobby_topic);
}

void unlist_invitations(Transaction& transaction, PlayerId maker) {
    if (!transaction.run("DELETE FROM listed_invitations WHERE maker = $1 RETURNING maker", {maker}).empty())
        publish(transaction, lobby_topic);
}

bool has_listed_invitation(Transaction& transaction, PlayerId maker) {
    return !transaction.run("SELECT 1 FROM listed_invitations WHERE maker = $1 LIMIT 1", {maker}).empty();
}

std::vector<message::Invitation> listed_invitations(Transaction& transaction) {
    // Long openings must not make the message so large that its followers fall behind, and are closed.
    std::size_t cells_left = 1000;
    std::vector<message::Invitation> listed;
    for (const SqlRow& row :
         transaction.run("SELECT room, (SELECT record FROM invitations WHERE room = listed.room)"
                         " FROM listed_invitations AS listed ORDER BY crowding, expires_ms DESC LIMIT 50")) {
        const auto invitation = decode_row(row);
        if (!invitation || invitation->settings.opening.size() > cells_left) continue;
        cells_left -= invitation->settings.opening.size();
        listed.push_back(with_names(transaction.sql(), *invitation).view());
    }
    return listed;
}

}  // namespace inarow::lobby
