#include "server/tournaments/mirrors.hpp"

#include "server/players/tables.hpp"
#include "server/tournaments/tables.hpp"

namespace inarow::tournaments {
namespace {

/// A new name raises the versions of only the player's latest tournaments, so names are read again after this time.
constexpr Millis names_kept = std::chrono::minutes(1);

bool catch_up_in_snapshot(Sql& sql, TournamentId id, Contest& contest) {
    sql.run(sql.dialect() == Dialect::Sqlite ? "BEGIN" : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
    try {
        const bool exists = catch_up(sql, id, contest);
        sql.run("COMMIT");
        return exists;
    } catch (...) {
        sql.run("ROLLBACK");
        throw;
    }
}

Profiles read_profiles(Sql& sql, const Tournament& tournament) {
    Profiles profiles{{tournament.organizer, players::read_profile(sql, tournament.organizer)}};
    for (const SqlRow& row : sql.run(
             "SELECT id, profile FROM entrants JOIN players ON id = player WHERE tournament = $1", {tournament.id})) {
        profiles[row[0].as<PlayerId>()] = players::decode_profile(row[0].as<PlayerId>(), row[1].bytes);
    }
    return profiles;
}

}  // namespace

const Contest* Mirrors::contest(Sql& sql, TournamentId id, Instant now) {
    const Mirror* mirror = refresh(sql, id, now);
    return mirror == nullptr ? nullptr : &mirror->contest;
}

std::shared_ptr<const Snapshot> Mirrors::snapshot(Sql& sql, TournamentId id, Instant now) {
    Mirror* mirror = refresh(sql, id, now);
    if (mirror == nullptr) return nullptr;
    if (!mirror->encoded.snapshot || now > mirror->encoded_at + names_kept) {
        const Contest& contest = mirror->contest;
        mirror->encoded.snapshot = std::make_shared<const Snapshot>(contest, read_profiles(sql, contest.tournament));
        mirror->encoded_at = now;
    }
    return mirror->encoded.snapshot;
}

std::optional<Mirrors::Whole> Mirrors::whole(Sql& sql, TournamentId id, Instant now) {
    if (!snapshot(sql, id, now)) return std::nullopt;
    Mirror& mirror = mirrors_.at(id);
    if (!mirror.encoded.pairings)
        mirror.encoded.pairings = std::make_shared<const std::string>(encode_all_pairings(mirror.contest));
    return mirror.encoded;
}

Mirrors::Mirror* Mirrors::refresh(Sql& sql, TournamentId id, Instant now) {
    // After a failover a version may be given again, to another change.
    if (const Era era = store_.era(); std::exchange(era_, era) != era) mirrors_.clear();
    const auto version = read_version(sql, id);
    // While it is out of the map, a failure cannot leave half a change in it.
    auto node = mirrors_.extract(id);
    if (!version) return nullptr;
    if (!node) make_room(now);
    Mirror mirror = node ? std::move(node.mapped()) : Mirror{};
    if (mirror.contest.tournament.version != *version) {
        if (!catch_up_in_snapshot(sql, id, mirror.contest)) return nullptr;
        mirror.encoded = {};
    }
    mirror.used_at = now;
    return &(mirrors_[id] = std::move(mirror));
}

void Mirrors::make_room(Instant now) {
    constexpr std::size_t most_mirrors = 256;
    constexpr std::size_t most_rows = 300'000;
    const auto rows_in = [](const Mirror& mirror) {
        return mirror.contest.entrants.size() + mirror.contest.pairings.size() + mirror.contest.meetings.size();
    };
    std::erase_if(mirrors_, [&](const auto& entry) { return now > entry.second.used_at + std::chrono::hours(1); });
    std::size_t rows = 0;
    for (const auto& [id, mirror] : mirrors_) rows += rows_in(mirror);
    while (mirrors_.size() >= most_mirrors || (rows > most_rows && mirrors_.size() > 1)) {
        const auto oldest =
            std::ranges::min_element(mirrors_, {}, [](const auto& entry) { return entry.second.used_at; });
        rows -= rows_in(oldest->second);
        mirrors_.erase(oldest);
    }
}

}  // namespace inarow::tournaments
