#include "clients/console/state_folder.hpp"

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace inarow::console {

std::filesystem::path state_folder() {
    using std::filesystem::path;
    if (const char* state = std::getenv("XDG_STATE_HOME"); state && *state == '/') return path(state) / "inarow";
    const char* home = std::getenv("HOME");
    return home && *home ? path(home) / ".local/state/inarow" : path();
}

std::filesystem::path make_state_folder() {
    auto folder = state_folder();
    if (folder.empty()) throw std::system_error(ENOENT, std::generic_category(), "HOME is not set");
    if (create_directories(folder)) permissions(folder, std::filesystem::perms::owner_all);
    return folder;
}

}  // namespace inarow::console
