#include "server/platform/db/write_ahead_log.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <fstream>
#include <optional>
#include <span>
#include <vector>

#include <boost/endian/conversion.hpp>
#include <fmt/format.h>

#include "server/platform/db/failures.hpp"
#include "server/platform/log.hpp"

namespace inarow {
namespace {

using boost::endian::big_to_native;
using WordPair = std::array<std::uint32_t, 2>;

template <class Words>
bool read_words(std::istream& file, Words& words) {
    const auto bytes = std::as_writable_bytes(std::span(words));
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): streams read only into characters.
    return !file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)).fail();
}

struct RunningChecksum {
    void add(std::span<const std::uint32_t> words) {
        const auto value = [this](std::uint32_t word) {
            return order == std::endian::native ? word : boost::endian::endian_reverse(word);
        };
        for (std::size_t at = 0; at + 1 < words.size(); at += 2) {
            sums[0] += value(words[at]) + sums[1];
            sums[1] += value(words[at + 1]) + sums[0];
        }
    }

    std::endian order = std::endian::native;
    WordPair sums{};
};

struct LogIndex {
    WordPair salt{};  ///< It changes whenever the log starts again from its beginning.
    std::uint32_t frames = 0;
    std::uint32_t checkpointed = 0;

    bool operator==(const LogIndex&) const = default;
};

std::optional<LogIndex> read_log_index(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::array<std::uint32_t, 25> words{};
    if (!read_words(file, words)) return std::nullopt;
    RunningChecksum checksum;
    checksum.add(std::span(words).first(10));
    if (words[0] == 0 || checksum.sums != WordPair{words[10], words[11]}) return std::nullopt;
    return LogIndex{.salt = {words[8], words[9]}, .frames = words[4], .checkpointed = words[24]};
}

struct LogExtent {
    std::optional<WordPair> salt;
    std::uint32_t sound_frames = 0;
    /// What follows those frames is neither the file's end nor left over from an earlier round.
    bool is_broken = false;
};

LogExtent measure_log(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::array<std::uint32_t, 8> header{};
    if (!read_words(file, header)) return {.is_broken = file.gcount() > 0};
    RunningChecksum checksum{big_to_native(header[0]) % 2 == 0 ? std::endian::little : std::endian::big};
    const auto checksum_is = [&](std::uint32_t first, std::uint32_t second) {
        return checksum.sums == WordPair{big_to_native(first), big_to_native(second)};
    };
    checksum.add(std::span(header).first(6));
    const std::uint32_t page_size = big_to_native(header[2]);
    if (!checksum_is(header[6], header[7]) || page_size < 512 || page_size > 65536) return {.is_broken = true};

    LogExtent extent{.salt = WordPair{header[4], header[5]}};
    constexpr std::size_t frame_header = 6;
    for (std::vector<std::uint32_t> frame(frame_header + (page_size / 4)); read_words(file, frame);) {
        if (extent.salt != WordPair{frame[2], frame[3]}) return extent;
        checksum.add(std::span(frame).first(2));
        checksum.add(std::span(frame).subspan(frame_header));
        if (!checksum_is(frame[4], frame[5])) break;
        ++extent.sound_frames;
    }
    extent.is_broken = file.gcount() > 0;
    return extent;
}

}  // namespace

std::filesystem::path write_ahead_log_of(const std::filesystem::path& database) {
    return std::filesystem::weakly_canonical(database).string() + "-wal";
}

std::filesystem::path log_index_of(const std::filesystem::path& database) {
    return std::filesystem::weakly_canonical(database).string() + "-shm";
}

void verify_write_ahead_log(const std::filesystem::path& database) {
    const std::filesystem::path log_file = write_ahead_log_of(database);
    const std::filesystem::path index_file = log_index_of(database);
    const auto index = read_log_index(index_file);
    const LogExtent extent = measure_log(log_file);
    if (read_log_index(index_file) != index) return;  // A server is writing to it.

    // The index is never synced, so after a power cut it may describe an earlier round of the log.
    if (index && extent.salt.value_or(index->salt) == index->salt) {
        if (index->frames <= std::max(extent.sound_frames, index->checkpointed)) return;
        throw StoreFailure(fmt::format(
            "its write-ahead log {} is missing or damaged, with {} of {} pages left. Put that file back or restore a "
            "backup; to go on without the latest moves, delete {}",
            log_file.filename().string(), extent.sound_frames, index->frames, index_file.filename().string()));
    }
    if (extent.is_broken) {
        log::warning(
            fmt::format("{} breaks off after {} pages. A crash can do that harmlessly, but if the file was "
                        "cut or damaged, the latest moves are lost",
                        log_file.string(), extent.sound_frames));
    }
}

}  // namespace inarow
