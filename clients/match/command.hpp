#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace inarow::match {

/// Holds a program and its arguments.
using Command = std::vector<std::string>;

/// Reads a command as a shell would; one that needs more than quoting is handed to /bin/sh. Throws CannotPlay if it is
/// plain already that the command cannot start.
Command parse_command(const std::string& text);

/// Returns the executable file of that name on PATH, or at that path if it has a slash.
std::optional<std::filesystem::path> find_program(const std::string& name);

}  // namespace inarow::match
