#pragma once

#include <cstddef>
#include <filesystem>

#include "records/record.hpp"

namespace inarow::match {

/// Saves games in a folder as game-0001.sgf and so on. It numbers on from those already there, and overwrites nothing.
class Archive {
public:
    /// Makes the folder, or throws UsageError.
    explicit Archive(std::filesystem::path folder);

    void save(std::size_t number, const Record& record) const;

private:
    std::filesystem::path folder_;
    std::size_t last_before_ = 0;
};

}  // namespace inarow::match
