#pragma once

#include <array>

namespace inarow {

/// "inar", which marks the file as ours.
inline constexpr int sqlite_application_id = 0x696E6172;

/// Script N turns format N into format N + 1. Never change one that has been released.
inline constexpr std::array sqlite_migrations{R"sql(
    CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        name BLOB NOT NULL,
        token_hash BLOB NOT NULL UNIQUE,
        epoch INTEGER NOT NULL,
        forget_us INTEGER);
    CREATE INDEX players_to_forget ON players (forget_us) WHERE forget_us IS NOT NULL;

    -- Rows are in the order of starting, so the games in play share a few pages.
    CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        id INTEGER NOT NULL UNIQUE,
        listed INTEGER NOT NULL,
        x_player INTEGER,
        o_player INTEGER,
        started_us INTEGER NOT NULL,
        finished_us INTEGER,
        log BLOB NOT NULL DEFAULT x'');
    CREATE INDEX games_by_time ON games (finished_us, listed, started_us);
    CREATE INDEX games_by_x ON games (x_player, finished_us) WHERE x_player IS NOT NULL;
    CREATE INDEX games_by_o ON games (o_player, finished_us) WHERE o_player IS NOT NULL;

    CREATE TABLE journal (number INTEGER PRIMARY KEY, events BLOB NOT NULL);
    CREATE TABLE probe (padding BLOB);
)sql"};

/// Presence and waits end with their connections, so they stay in memory.
inline constexpr const char* sqlite_temporary_tables = R"sql(
    PRAGMA temp_store = MEMORY;
    CREATE TEMP TABLE presence (player INTEGER PRIMARY KEY, server INTEGER, connection INTEGER, epoch INTEGER);
    CREATE TEMP TABLE waits (place TEXT, player INTEGER, server INTEGER, connection INTEGER, record BLOB);
    CREATE INDEX waits_by_place ON waits (place);
    CREATE INDEX waits_by_player ON waits (player);
)sql";

}  // namespace inarow
