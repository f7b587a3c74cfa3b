#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>

#include "server/application.hpp"
#include "server/platform/log.hpp"

namespace inarow {

/// The user's mistake, in one line.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Invocation {
    enum class Job : std::uint8_t { Serve, Health, Backup, Check, Import, Admin };

    Job job = Job::Serve;
    net::NetConfig net;
    ApplicationConfig features;
    std::filesystem::path data;
    std::string database_url;
    std::filesystem::path backup_file;
    AdminRequest admin_request;
    log::Severity log_level = log::Severity::Info;
    log::Format log_format = log::Format::Text;
};

/// Reads the flags and their environment variables. Gives none if it has printed the help or the version instead.
std::optional<Invocation> read_command_line(int argc, char** argv);

}  // namespace inarow
