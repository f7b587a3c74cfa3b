#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace inarow {

/// Disk space set aside in a file, since even deleting rows has to be written down first.
class DiskReserve {
public:
    /// Only a server that deletes old games may spend it: any other would be left with nothing to try.
    DiskReserve(const std::filesystem::path& folder, bool may_spend);

    void take_if_plenty() const;
    void spend_if_full() const;
    /// While the space is spent, the database may take only so many more bytes, and the rest is for its log.
    [[nodiscard]] std::optional<std::uintmax_t> room_to_grow() const;
    /// A write-ahead log that is emptied at this size fits into the space.
    [[nodiscard]] std::uintmax_t longest_log() const { return size_ / 2; }

private:
    [[nodiscard]] bool is_held() const;
    [[nodiscard]] std::uintmax_t free_space() const;

    std::filesystem::path file_;
    std::uintmax_t size_;
    bool may_spend_;
};

}  // namespace inarow
