#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "clients/connection/address.hpp"
#include "protocol/ids.hpp"

namespace inarow::console {

/// What --resume needs.
struct Seat {
    ServerAddress server;
    std::string ca_file;
    std::string token;
    GameId game{};
    bool from_menu = false;
};

/// A seat on disk, readable by its owner alone. It is locked for as long as this object lives, which is how a running
/// console's seat is told from one that a closed or crashed console left.
class SeatFile {
public:
    /// Throws std::system_error.
    static SeatFile save(const Seat& seat);
    /// The newest that no running console holds, on `server` if one is given: a token goes nowhere else.
    static std::optional<SeatFile> claim(const std::optional<ServerAddress>& server);

    [[nodiscard]] const Seat& seat() const { return seat_; }
    void remove();

private:
    struct Closer {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    /// Opens and locks, or leaves `file_` null.
    SeatFile(std::filesystem::path path, int flags);
    bool read();

    std::filesystem::path path_;
    std::unique_ptr<std::FILE, Closer> file_;
    Seat seat_;
};

}  // namespace inarow::console
