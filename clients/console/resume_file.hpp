#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "clients/connection/address.hpp"
#include "protocol/ids.hpp"

namespace inarow::console {

/// A game, the room code of the player's own invitation, or a tournament.
using Unfinished = std::variant<GameId, std::string, TournamentId>;

/// This is what --resume needs to return to a game.
struct SavedGame {
    connection::ServerAddress server;
    std::string ca_file;
    std::string token;
    Unfinished subject;
    bool from_menu = false;
    bool signed_in = false;  ///< The token came from a login or from INAROW_TOKEN.
    bool operator==(const SavedGame&) const = default;
};

/// Keeps a SavedGame on disk, for its owner alone. It is locked for as long as this object lives, which is how a
/// running console's file is told from one that a closed or crashed console left.
class ResumeFile {
public:
    /// Throws std::system_error.
    static ResumeFile save(const SavedGame& saved_game);
    /// Opens those that no running console holds, newest first. Given a `server`, it takes only tokens from there.
    static std::vector<ResumeFile> claim_all(const std::optional<connection::ServerAddress>& server);

    [[nodiscard]] const SavedGame& saved_game() const { return saved_game_; }
    void remove();

private:
    struct Closer {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    /// Opens and locks, or leaves `file_` null.
    ResumeFile(std::filesystem::path path, int flags);
    bool read();

    std::filesystem::path path_;
    std::unique_ptr<std::FILE, Closer> file_;
    SavedGame saved_game_;
};

}  // namespace inarow::console
