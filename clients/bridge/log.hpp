// Writes whole lines that are safe to print, from any thread.
#pragma once

#include <string>
#include <string_view>

namespace inarow::bridge {

/// Writes an event to standard output.
void tell(std::string_view line);

/// Writes a problem to standard error.
void warn(std::string_view line);

/// Returns "@handle", or a guest's name.
std::string name_of(const auto& person) {
    return person.handle ? "@" + *person.handle : person.name;
}

}  // namespace inarow::bridge
