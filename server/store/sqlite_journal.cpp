#include "server/store/sqlite_journal.hpp"

#include <algorithm>
#include <utility>

#include "server/store/stored_form.hpp"

namespace inarow {

void SqliteJournal::Log::add(std::string_view event) {
    stored::put_bytes(bytes, event);
    length = next(length);
    saved = false;
}

SqliteJournal::Log SqliteJournal::parse(std::string_view bytes) {
    Log log{.bytes = std::string(bytes)};
    for (; !bytes.empty(); log.length = next(log.length)) stored::take_bytes(bytes);
    return log;
}

void SqliteJournal::reload() {
    open_.clear();
    unflushed_.clear();
    journal_bytes_ = 0;
    for (const SqlRow& row : sql_.run("SELECT id, log FROM games WHERE finished_us IS NULL")) {
        open_.emplace(row[0].as<GameId>(), parse(row[1].bytes));
    }
    for (const SqlRow& row : sql_.run("SELECT events FROM journal ORDER BY number")) {
        journal_bytes_ += row[0].bytes.size();
        for (std::string_view rest = row[0].bytes; !rest.empty();) {
            const auto log = open_.find(GameId{stored::take_number(rest)});
            const std::string_view event = stored::take_bytes(rest);
            if (log != open_.end()) log->second.add(event);
        }
    }
}

void SqliteJournal::flush() {
    if (unflushed_.empty()) return;
    journal_bytes_ += unflushed_.size();
    // Start-up reads the whole journal, and emptying it writes every open game: both follow the games in play.
    constexpr std::size_t least_bytes = 256 << 10;
    constexpr std::size_t bytes_for_each_game = 4 << 10;
    if (journal_bytes_ < std::max(least_bytes, open_.size() * bytes_for_each_game)) {
        sql_.run("INSERT INTO journal (events) VALUES ($1)", {Blob{unflushed_}});
    } else {
        for (auto& [game, log] : open_) save(game, log);
        sql_.run("DELETE FROM journal");
        journal_bytes_ = 0;
    }
    unflushed_.clear();
}

void SqliteJournal::start(GameId game, std::string_view first_event) {
    add_to_open(game, open_[game], first_event);
}

bool SqliteJournal::add(const Append& append) {
    const auto open = open_.find(append.game);
    Log finished;
    if (open == open_.end()) finished = read_row(append.game);
    Log& log = open == open_.end() ? finished : open->second;
    if (log.length != append.position) return false;
    if (open != open_.end() && !append.ends_game) {
        add_to_open(append.game, log, append.bytes);
    } else {
        log.add(append.bytes);
        save(append.game, log);
        open_.erase(append.game);
    }
    return true;
}

std::vector<std::string> SqliteJournal::read(GameId game, LogPosition from) {
    const auto open = open_.find(game);
    const Log log = open == open_.end() ? read_row(game) : open->second;
    std::vector<std::string> events;
    std::string_view rest = log.bytes;
    for (LogPosition position{0}; !rest.empty(); position = next(position)) {
        const std::string_view event = stored::take_bytes(rest);
        if (position >= from) events.emplace_back(event);
    }
    return events;
}

std::vector<GameId> SqliteJournal::unfinished() const {
    std::vector<GameId> games;
    games.reserve(open_.size());
    for (const auto& entry : open_) games.push_back(entry.first);
    return games;
}

SqliteJournal::Log SqliteJournal::read_row(GameId game) {
    const SqlRows rows = sql_.run("SELECT log FROM games WHERE id = $1", {game});
    return rows.empty() ? Log{} : parse(rows[0][0].bytes);
}

void SqliteJournal::save(GameId game, Log& log) {
    if (!std::exchange(log.saved, true)) sql_.run("UPDATE games SET log = $2 WHERE id = $1", {game, Blob{log.bytes}});
}

void SqliteJournal::add_to_open(GameId game, Log& log, std::string_view event) {
    log.add(event);
    stored::put_number(unflushed_, static_cast<std::uint64_t>(game));
    stored::put_bytes(unflushed_, event);
}

}  // namespace inarow
