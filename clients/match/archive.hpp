#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "clients/match/plan.hpp"
#include "records/record.hpp"

namespace inarow::match {

/// Saves games in a folder as game-0001.sgf and so on. It numbers on from those already there, and overwrites nothing.
class Archive {
public:
    /// Makes the folder, or throws UsageError.
    explicit Archive(std::filesystem::path folder);

    void save(std::size_t number, const Record& record) const;
    /// Saves a player's standard error as game-0001.NAME.stderr. One without a name goes by its place among the
    /// players.
    void save_errors(std::size_t number, const Plan& plan, std::size_t entrant, std::string_view text) const;

private:
    void write(std::size_t number, const std::string& ending, std::string_view text) const;

    std::filesystem::path folder_;
    std::size_t last_before_ = 0;
};

}  // namespace inarow::match
