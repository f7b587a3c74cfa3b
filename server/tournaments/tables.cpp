#include "server/tournaments/tables.hpp"

#include <fmt/format.h>

#include "server/platform/db/checker.hpp"
#include "server/players/tables.hpp"

namespace inarow::tournaments {
namespace {

/// The column `listing` orders the public tournaments.
enum class Listing : std::uint8_t { Private, Finished, Unfinished };

stored::Key key_of(TournamentId id) {
    return {static_cast<std::uint64_t>(id)};
}

template <class Record>
Record decode(const SqlField& field, TournamentId id) {
    return stored::decode<Record>(field.bytes, key_of(id));
}

/// Decodes the first column of the first row. `belongs` repeats the query's condition, since an index has no checksum.
template <class Record>
std::optional<Record> decode_first(const SqlRows& rows, TournamentId id, const auto& belongs) {
    if (rows.empty()) return std::nullopt;
    auto record = decode<Record>(rows[0][0], id);
    Checker::require(belongs(record), "a tournament's record was found where it does not belong");
    return record;
}

/// The row begins with its id, version and record.
Tournament decode_tournament(const SqlRow& row) {
    auto tournament = decode<Tournament>(row[2], row[0].as<TournamentId>());
    tournament.id = row[0].as<TournamentId>();
    tournament.version = row[1].as<Version>();
    return tournament;
}

std::int64_t ms_column(WallTime time) {
    return time.time_since_epoch().count();
}

std::string short_hash(std::string_view handle) {
    constexpr std::size_t bytes_kept = 12;
    return players::hash_of_handle(handle).substr(0, bytes_kept);
}

void merge_changes(Sql& sql, Contest& contest, Version since) {
    const TournamentId id = contest.tournament.id;
    const auto changed_in = [&](std::string_view table) {
        return sql.run(fmt::format("SELECT record FROM {} WHERE tournament = $1 AND version > $2", table), {id, since});
    };
    for (const SqlRow& row : changed_in("entrants")) {
        const auto entrant = decode<Entrant>(row[0], id);
        contest.entrants[entrant.player] = entrant;
    }
    for (const SqlRow& row : changed_in("meetings")) {
        const auto meeting = decode<Meeting>(row[0], id);
        contest.meetings[{meeting.players.first, meeting.players.second}] = meeting;
    }
    for (const SqlRow& row : changed_in("pairings")) {
        const auto pairing = decode<Pairing>(row[0], id);
        contest.pairings[pairing.number] = pairing;
        contest.undecided.erase(pairing.number);
        if (!pairing.points) contest.undecided.insert(pairing.number);
    }
    if (contest.tournament.boards_left > 0) {
        const auto is_long_enough = [&](const Draw& draw) {
            return std::ssize(draw.boards) >= contest.tournament.boards_left;
        };
        auto draw = decode_first<Draw>(sql.run("SELECT record FROM draws WHERE id = $1", {id}), id, is_long_enough);
        Checker::require(draw.has_value(), "a tournament's draw is missing");
        contest.draw = std::move(*draw);
    }
    if (!contest.tournament.is_ladder()) return;
    const std::int64_t first_kept = contest.tournament.pairings_made - ladder_pairings_kept;
    for (auto old = contest.pairings.begin(); old != contest.pairings.end() && old->first < first_kept;)
        old = old->second.points ? contest.pairings.erase(old) : std::next(old);
}

/// A row that was deleted does not show among the changes, but it does in these counts.
bool is_whole(const Contest& contest) {
    const Tournament& tournament = contest.tournament;
    return std::ssize(contest.entrants) == tournament.entrants_stored &&
           std::ssize(contest.undecided) == tournament.games_waiting + tournament.games_in_play;
}

void check_contest(Sql& sql, const SqlRow& row) {
    Contest contest;
    catch_up(sql, row[0].as<TournamentId>(), contest);
    const Tournament& tournament = contest.tournament;
    Checker::require(row[1].is_null == tournament.is(TournamentState::Finished), "its columns and its record differ");
    // A ladder's older pairings are gone, so its crosstable cannot be worked out again.
    if (tournament.is_ladder() && tournament.pairings_made > ladder_pairings_kept) return;
    Checker::require(std::ssize(contest.pairings) == tournament.pairings_made, "some of its pairings are missing");
    std::map<Opponents, Meeting> meetings;
    for (const auto& [number, pairing] : contest.pairings) {
        if (pairing.points) meetings[opponents_in(pairing)].count(pairing);
    }
    Checker::require(meetings == contest.meetings, "its standings and its results differ");
}

void check_tournaments(Checker& checker) {
    checker.rows(
        "tournaments", "id, organizer, listing",
        [&](const SqlRow& row) {
            if (!row[2].is_null) check_contest(checker.sql(), row);
        },
        [](const SqlRow& row) { return to_string(row[0].as<TournamentId>()); });
    checker.records<Draw>("draws");
    checker.records<EntryList>("entry_lists");
}

}  // namespace

Tables tables() {
    // The plain columns only serve to find a row. A tournament's `organizer` and `address` are null once it has
    // finished, and its `listing` is null while it is being pruned.
    return {.common = R"sql(
                CREATE TABLE tournaments (id {key}, version bigint NOT NULL, organizer bigint, address text,
                                          listing bigint, created_ms bigint NOT NULL, finished_ms bigint,
                                          record bytea NOT NULL);
                CREATE INDEX tournaments_by_organizer ON tournaments (organizer) WHERE organizer IS NOT NULL;
                CREATE INDEX tournaments_by_address ON tournaments (address) WHERE address IS NOT NULL;
                CREATE INDEX tournaments_listed ON tournaments (listing, created_ms) WHERE listing > 0;
                CREATE INDEX tournaments_by_end ON tournaments (finished_ms) WHERE finished_ms IS NOT NULL;

                CREATE TABLE entrants (tournament bigint, player bigint, version bigint NOT NULL,
                                       record bytea NOT NULL, PRIMARY KEY (tournament, player));
                CREATE INDEX entrants_changed ON entrants (tournament, version);

                CREATE TABLE pairings (tournament bigint, number bigint, version bigint NOT NULL, game bigint,
                                       decided bigint NOT NULL, record bytea NOT NULL,
                                       PRIMARY KEY (tournament, number));
                CREATE INDEX pairings_changed ON pairings (tournament, version);
                CREATE INDEX pairings_by_game ON pairings (tournament, game) WHERE game IS NOT NULL;

                CREATE TABLE meetings (tournament bigint, low bigint, high bigint, version bigint NOT NULL,
                                       record bytea NOT NULL, PRIMARY KEY (tournament, low, high));
                CREATE INDEX meetings_changed ON meetings (tournament, version);

                CREATE TABLE draws (id {key}, record bytea NOT NULL);
                CREATE TABLE entry_lists (id {key}, record bytea NOT NULL);

                CREATE TABLE parts (tournament bigint, player bigint, active bigint NOT NULL, since_ms bigint NOT NULL,
                                    PRIMARY KEY (tournament, player));
                CREATE INDEX parts_by_player ON parts (player, active, since_ms);
            )sql",
            .imported = {"entrants", "pairings", "meetings", "draws", "entry_lists", "parts", "tournaments"},
            .check = check_tournaments};
}

void add_tournament(Transaction& transaction, const Tournament& tournament, const std::string& address) {
    transaction.run(
        "INSERT INTO tournaments (id, version, organizer, address, listing, created_ms, record)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7)",
        {tournament.id, tournament.version, tournament.organizer, address,
         tournament.is_public ? Listing::Unfinished : Listing::Private, ms_column(tournament.created_at),
         Blob{stored::encode(tournament, key_of(tournament.id))}});
}

void write_tournament(Sql& sql, const Tournament& tournament) {
    sql.run("UPDATE tournaments SET version = $2, record = $3 WHERE id = $1",
            {tournament.id, tournament.version, Blob{stored::encode(tournament, key_of(tournament.id))}});
}

void file_as_finished(Transaction& transaction, TournamentId id) {
    transaction.run(
        "UPDATE tournaments SET organizer = NULL, address = NULL, finished_ms = $2,"
        " listing = CASE WHEN listing > 0 THEN $3 ELSE listing END WHERE id = $1",
        {id, ms_column(transaction.now()), Listing::Finished});
    transaction.run("UPDATE parts SET active = 0 WHERE tournament = $1", {id});
}

std::optional<Tournament> read_tournament(Sql& sql, TournamentId id) {
    const SqlRows rows =
        sql.run("SELECT id, version, record FROM tournaments WHERE id = $1 AND listing IS NOT NULL", {id});
    return rows.empty() ? std::nullopt : std::optional(decode_tournament(rows[0]));
}

std::optional<Version> read_version(Sql& sql, TournamentId id) {
    const SqlRows rows = sql.run("SELECT version FROM tournaments WHERE id = $1 AND listing IS NOT NULL", {id});
    return rows.empty() ? std::nullopt : std::optional(rows[0][0].as<Version>());
}

std::vector<Tournament> read_public_tournaments(Sql& sql, std::size_t most) {
    std::vector<Tournament> listed;
    for (const SqlRow& row : sql.run("SELECT id, version, record FROM tournaments WHERE listing > 0"
                                     " ORDER BY listing DESC, created_ms DESC LIMIT $1",
                                     {most})) {
        try {
            if (Tournament tournament = decode_tournament(row); tournament.is_public)
                listed.push_back(std::move(tournament));
        } catch (const Damaged& damage) {
            report_failure("a tournament is left out", damage);
        }
    }
    return listed;
}

int count_unfinished_by(Sql& sql, PlayerId organizer) {
    return sql.run("SELECT count(*) FROM tournaments WHERE organizer = $1", {organizer})[0][0].as<int>();
}

int count_unfinished_from(Sql& sql, const std::string& address) {
    return sql.run("SELECT count(*) FROM tournaments WHERE address = $1", {address})[0][0].as<int>();
}

std::optional<Entrant> read_entrant(Sql& sql, TournamentId id, PlayerId player) {
    return decode_first<Entrant>(
        sql.run("SELECT record FROM entrants WHERE tournament = $1 AND player = $2", {id, player}), id,
        [&](const Entrant& entrant) { return entrant.player == player; });
}

void write_entrant(Sql& sql, const Tournament& tournament, const Entrant& entrant) {
    sql.run(
        "INSERT INTO entrants (tournament, player, version, record) VALUES ($1, $2, $3, $4)"
        " ON CONFLICT (tournament, player) DO UPDATE SET version = $3, record = $4",
        {tournament.id, entrant.player, tournament.version, Blob{stored::encode(entrant, key_of(tournament.id))}});
}

void delete_entrant(Sql& sql, const Tournament& tournament, PlayerId player) {
    sql.run("DELETE FROM entrants WHERE tournament = $1 AND player = $2", {tournament.id, player});
    if (player != tournament.organizer)
        sql.run("DELETE FROM parts WHERE tournament = $1 AND player = $2", {tournament.id, player});
}

std::optional<Pairing> read_pairing(Sql& sql, TournamentId id, std::int64_t number) {
    return decode_first<Pairing>(
        sql.run("SELECT record FROM pairings WHERE tournament = $1 AND number = $2", {id, number}), id,
        [&](const Pairing& pairing) { return pairing.number == number; });
}

std::optional<Pairing> find_pairing(Sql& sql, TournamentId id, GameId game) {
    return decode_first<Pairing>(sql.run("SELECT record FROM pairings WHERE tournament = $1 AND game = $2", {id, game}),
                                 id, [&](const Pairing& pairing) { return pairing.game == game; });
}

void write_pairing(Sql& sql, const Tournament& tournament, const Pairing& pairing) {
    sql.run(
        "INSERT INTO pairings (tournament, number, version, game, decided, record) VALUES ($1, $2, $3, $4, $5, $6)"
        " ON CONFLICT (tournament, number) DO UPDATE SET version = $3, game = $4, decided = $5, record = $6",
        {tournament.id, pairing.number, tournament.version, pairing.game, pairing.points.has_value(),
         Blob{stored::encode(pairing, key_of(tournament.id))}});
}

void forget_old_pairings(Sql& sql, const Tournament& ladder) {
    if (ladder.pairings_made <= ladder_pairings_kept) return;
    sql.run("DELETE FROM pairings WHERE tournament = $1 AND number < $2 AND decided = 1",
            {ladder.id, ladder.pairings_made - ladder_pairings_kept});
}

Meeting read_meeting(Sql& sql, TournamentId id, const Opponents& opponents) {
    const SqlRows rows = sql.run("SELECT record FROM meetings WHERE tournament = $1 AND low = $2 AND high = $3",
                                 {id, opponents.first, opponents.second});
    const auto is_theirs = [&](const Meeting& meeting) {
        return Opponents(meeting.players.first, meeting.players.second) == opponents;
    };
    return decode_first<Meeting>(rows, id, is_theirs).value_or(Meeting{});
}

void write_meeting(Sql& sql, const Tournament& tournament, const Meeting& meeting) {
    sql.run(
        "INSERT INTO meetings (tournament, low, high, version, record) VALUES ($1, $2, $3, $4, $5)"
        " ON CONFLICT (tournament, low, high) DO UPDATE SET version = $4, record = $5",
        {tournament.id, meeting.players.first, meeting.players.second, tournament.version,
         Blob{stored::encode(meeting, key_of(tournament.id))}});
}

void write_draw(Sql& sql, TournamentId id, const Draw& draw) {
    sql.run("INSERT INTO draws (id, record) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET record = $2",
            {id, Blob{stored::encode(draw, key_of(id))}});
}

void write_entry_list(Sql& sql, TournamentId id, const std::vector<std::string>& handles) {
    EntryList list;
    for (const std::string& handle : handles) list.hashes.push_back(short_hash(handle));
    sql.run("INSERT INTO entry_lists (id, record) VALUES ($1, $2)", {id, Blob{stored::encode(list, key_of(id))}});
}

bool is_on_entry_list(Sql& sql, TournamentId id, std::string_view handle) {
    const SqlRows rows = sql.run("SELECT record FROM entry_lists WHERE id = $1", {id});
    Checker::require(!rows.empty(), "a tournament's list of handles is missing");
    return std::ranges::count(decode<EntryList>(rows[0][0], id).hashes, short_hash(handle)) > 0;
}

bool catch_up(Sql& sql, TournamentId id, Contest& contest) {
    const auto tournament = read_tournament(sql, id);
    if (!tournament) return false;
    const Version since = std::exchange(contest.tournament, *tournament).version;
    if (since <= tournament->version) {
        merge_changes(sql, contest, since);
        if (is_whole(contest)) return true;
    }
    contest = {*tournament};
    merge_changes(sql, contest, Version{0});
    Checker::require(is_whole(contest), "some of a tournament's entrants or pairings are missing");
    return true;
}

void set_part(Transaction& transaction, TournamentId id, PlayerId player, bool is_active) {
    transaction.run(
        "INSERT INTO parts (tournament, player, active, since_ms) VALUES ($1, $2, $3, $4)"
        " ON CONFLICT (tournament, player) DO UPDATE SET active = $3",
        {id, player, is_active, ms_column(transaction.now())});
}

std::vector<TournamentId> active_parts(Sql& sql, PlayerId player) {
    return first_column<TournamentId>(
        sql.run("SELECT tournament FROM parts WHERE player = $1 AND active = 1 ORDER BY since_ms", {player}));
}

void touch_tournaments_of(Transaction& transaction, PlayerId player) {
    for (const SqlRow& row : transaction.run(
             "SELECT tournament FROM parts WHERE player = $1 ORDER BY active DESC, since_ms DESC LIMIT 50", {player})) {
        transaction.lock({lock_of(row[0].as<TournamentId>())});
        transaction.run("UPDATE tournaments SET version = version + 1 WHERE id = $1", {row[0].integer});
    }
}

bool prune_tournaments(Transaction& transaction, WallTime cutoff, std::size_t portion) {
    const SqlRows oldest = transaction.run(
        "SELECT id FROM tournaments WHERE finished_ms < $1 ORDER BY finished_ms LIMIT 1", {ms_column(cutoff)});
    if (oldest.empty()) return false;
    const auto id = oldest[0][0].as<TournamentId>();
    transaction.lock({lock_of(id)});
    transaction.run("UPDATE tournaments SET listing = NULL WHERE id = $1", {id});
    for (const auto& [table, key] : {std::pair("pairings", "number"), std::pair("meetings", "low, high"),
                                     std::pair("entrants", "player"), std::pair("parts", "player")}) {
        const std::string statement = fmt::format(
            "DELETE FROM {0} WHERE (tournament, {1}) IN (SELECT tournament, {1} FROM {0} WHERE tournament = $1"
            " LIMIT $2) RETURNING tournament",
            table, key);
        if (transaction.run(statement, {id, portion}).size() == portion) return true;
    }
    for (const char* table : {"draws", "entry_lists", "tournaments"})
        transaction.run(fmt::format("DELETE FROM {} WHERE id = $1", table), {id});
    return true;
}

}  // namespace inarow::tournaments
