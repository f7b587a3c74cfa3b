#pragma once

#include <filesystem>

#include "server/secrets.hpp"

namespace inarow::test {

struct ScratchFolder {
    ScratchFolder() = default;
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    std::filesystem::path path = std::filesystem::temp_directory_path() / ("inarow-test-" + new_room_code());
};

}  // namespace inarow::test
