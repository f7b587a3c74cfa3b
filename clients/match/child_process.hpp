#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include "clients/match/command.hpp"
#include "clients/match/descriptor.hpp"

namespace inarow::match {

/// "NAME=value" for each variable.
using Environment = std::vector<std::string>;

/// This process's own, less the variables that start with any of `prefixes`.
Environment environment_without(const std::vector<std::string_view>& prefixes);

/// A running program, under a keeper. Nothing here blocks, except that the destructor waits until the program and all
/// that it started have been killed.
class ChildProcess {
public:
    /// `scratch_folder` is removed when the program has ended.
    ChildProcess(const Command& command, Environment environment, const std::string& scratch_folder = "");
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// What the program has no room for is lost.
    void write(std::string_view text);
    void close_input() { input_.close(); }

    /// Call `collect` when any of these is readable.
    [[nodiscard]] std::array<int, 3> descriptors() const { return {output_.get(), errors_.get(), keeper_.get()}; }
    void collect();

    /// The next line of standard output that is not empty. It may have ended with CR, LF or both.
    std::optional<std::string> take_line();
    /// Drops the unread output, and starts `bytes_written` from zero.
    void forget_output();
    /// On standard output and standard error together.
    [[nodiscard]] std::size_t bytes_written() const { return bytes_written_; }

    [[nodiscard]] bool ended() const { return status_.has_value(); }
    /// Whether it ended as a command does that could not be run, or a script that could not be loaded.
    [[nodiscard]] bool never_started() const;
    /// Once ended: "exit status 1" or the signal's name, and the most telling line of its standard error.
    [[nodiscard]] std::string describe_end() const;

private:
    bool read_output();

    pid_t keeper_id_ = 0;
    Descriptor input_, output_, errors_, keeper_;
    std::string unread_;
    std::size_t line_start_ = 0;
    std::size_t scanned_ = 0;
    std::string last_errors_;
    std::size_t bytes_written_ = 0;
    std::optional<int> status_;
};

/// A program's line, cut short and made safe to print.
std::string quote_output(std::string_view line);

/// Throws PlayerFault for a player that has written too much since its last turn began.
void check_flooding(const ChildProcess& player);

/// The cause to give when a player is out of time. `missing` is what it failed to do, as in "no move in 100 ms".
std::string describe_timeout(const ChildProcess& player, std::string_view missing);

}  // namespace inarow::match
