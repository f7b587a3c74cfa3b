// The server's log, on standard error. Whatever the text holds, an entry is one line.
#pragma once

#include <cstdint>
#include <string_view>

namespace inarow::log {

enum class Severity : std::uint8_t { Debug, Info, Warning, Error, Off };
enum class Format : std::uint8_t { Text, Json };

/// Call it before any other thread starts.
void configure(Severity least, Format format);

bool shows(Severity severity);
void write(Severity severity, std::string_view text);

inline void debug(std::string_view text) {
    write(Severity::Debug, text);
}

inline void info(std::string_view text) {
    write(Severity::Info, text);
}

inline void warning(std::string_view text) {
    write(Severity::Warning, text);
}

inline void error(std::string_view text) {
    write(Severity::Error, text);
}

}  // namespace inarow::log
