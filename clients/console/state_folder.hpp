// The folder where the console keeps tokens between runs.
#pragma once

#include <filesystem>

namespace inarow::console {

/// It is empty if neither XDG_STATE_HOME nor HOME is set.
std::filesystem::path state_folder();

/// Makes it for its owner alone, unless it exists. Throws std::system_error.
std::filesystem::path make_state_folder();

}  // namespace inarow::console
