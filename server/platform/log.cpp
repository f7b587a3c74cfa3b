#include "server/platform/log.hpp"

#include <array>
#include <string>

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "protocol/text.hpp"

namespace inarow::log {
namespace {

struct Output {
    spdlog::logger logger{"inarow", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
    Format format = Format::Text;
};

Output& output() {
    static Output instance;
    return instance;
}

spdlog::level::level_enum level_of(Severity severity) {
    using namespace spdlog::level;
    return std::array{spdlog::level::debug, spdlog::level::info, warn, err, off}.at(static_cast<std::size_t>(severity));
}

/// Printable text has no control characters, so only these two need escaping.
std::string inside_json_string(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

}  // namespace

void configure(Severity least, Format format) {
    output().format = format;
    output().logger.set_level(level_of(least));
    output().logger.set_pattern(format == Format::Json
                                    ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":"%v"})"
                                    : "%Y-%m-%dT%H:%M:%S.%eZ %l %v",
                                spdlog::pattern_time_type::utc);
}

bool shows(Severity severity) {
    return output().logger.should_log(level_of(severity));
}

void write(Severity severity, std::string_view text) {
    if (!shows(severity)) return;
    std::string line = printable(text);
    if (output().format == Format::Json) line = inside_json_string(line);
    output().logger.log(level_of(severity), spdlog::string_view_t(line));
}

}  // namespace inarow::log
