#include "clients/match/archive.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

#include "clients/match/errors.hpp"
#include "protocol/text.hpp"

namespace inarow::match {

Archive::Archive(std::filesystem::path folder) : folder_(std::move(folder)) {
    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    if (!error && access(folder_.c_str(), R_OK | W_OK | X_OK) != 0) error.assign(errno, std::generic_category());
    if (error) throw UsageError(fmt::format("cannot save games in {}: {}", folder_.string(), error.message()));

    constexpr std::string_view prefix = "game-";
    for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
        const std::string name = entry.path().filename().string();
        std::uint32_t number = 0;
        if (name.starts_with(prefix)) std::from_chars(name.data() + prefix.size(), name.data() + name.size(), number);
        last_before_ = std::max<std::size_t>(last_before_, number);
    }
}

void Archive::save(std::size_t number, const Record& record) const {
    write(number, "sgf", to_sgf(record));
}

void Archive::save_errors(std::size_t number, const Plan& plan, std::size_t entrant, std::string_view text) const {
    constexpr std::size_t longest_name = 48;
    const Entrant& player = plan.entrants[entrant];
    std::string name =
        player.named ? std::string(first_code_points(player.name, longest_name)) : fmt::format("player{}", entrant + 1);
    std::ranges::replace_if(name, [](char c) { return c == '/' || c == ' '; }, '_');
    write(number, name + ".stderr", text);
}

void Archive::write(std::size_t number, const std::string& ending, std::string_view text) const {
    // Another match may be writing to the same folder.
    for (int attempt = 1;; ++attempt) {
        const auto path = folder_ / fmt::format("game-{:04}{}.{}", last_before_ + number,
                                                attempt > 1 ? fmt::format("-{}", attempt) : "", ending);
        std::FILE* file = std::fopen(path.c_str(), "wxe");
        if (file == nullptr && errno == EEXIST) continue;
        const bool written = file != nullptr && std::fwrite(text.data(), 1, text.size(), file) == text.size();
        if (file != nullptr && std::fclose(file) == 0 && written) return;
        const int error = errno;
        if (file != nullptr) std::remove(path.c_str());
        throw std::system_error(error, std::generic_category(), "cannot save " + path.string());
    }
}

}  // namespace inarow::match
