#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include "clients/match/command.hpp"
#include "clients/match/poller.hpp"

namespace inarow::match {

/// Holds "NAME=value" for each variable.
using Environment = std::vector<std::string>;

/// Returns this process's environment, less inarow's two tokens and the variables that start with any of `prefixes`.
Environment environment_without(const std::vector<std::string_view>& prefixes);

/// Runs a program under a supervisor, and reads its output whenever the poller waits. It must be destroyed before the
/// thread that made it ends. The destructor returns when the program and all that it started have been killed.
class ChildProcess {
public:
    /// `scratch_folder` is removed when the program has ended.
    ChildProcess(const Poller& poller, const Command& command, Environment environment,
                 const std::string& scratch_folder = "");
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Never blocks: what the program has no room for is lost.
    void write(std::string_view text);
    /// Closes the program's input, and gives it a second to end by itself and save what it may have learnt.
    void let_end();
    /// Kills the program if it is running, and reads what it wrote last.
    void stop();

    /// Returns the next line of standard output that is not empty. It may have ended with CR, LF or both.
    std::optional<std::string> take_line();
    /// Drops the unread output, and starts `bytes_written` from zero.
    void forget_output();
    /// Counts standard output and standard error together.
    [[nodiscard]] std::size_t bytes_written() const { return bytes_written_; }

    /// Returns all of standard error or, past 1 MiB, its start and its end.
    [[nodiscard]] std::string errors() const;

    [[nodiscard]] bool ended() const { return status_.has_value(); }
    /// It ended like a command that could not be run, or a script that could not be loaded.
    [[nodiscard]] bool never_started() const;
    /// Returns "exit status 1" or the signal's name, and the most relevant line of standard error. It must have ended.
    [[nodiscard]] std::string describe_end() const;

private:
    struct Reader;
    struct Writer;

    void read_more(const std::shared_ptr<Reader>& reader);
    void trim_errors();
    [[nodiscard]] std::string last_error() const;
    void reap();

    const Poller& poller_;
    std::unique_ptr<Writer> input_;
    std::shared_ptr<Reader> output_, errors_;
    pid_t supervisor_ = 0;
    std::size_t line_start_ = 0;
    std::size_t scanned_ = 0;
    std::size_t bytes_written_ = 0;
    std::size_t errors_dropped_ = 0;
    std::optional<int> status_;
};

/// Cuts a program's line short, and makes it safe to print.
std::string quote_output(std::string_view line);

/// Throws PlayerFault for a player that has written too much since its last turn began.
void check_flooding(const ChildProcess& player);

/// Returns the cause to give when a player is out of time. `missing` is what it failed to do: "no move in 100 ms".
std::string describe_timeout(const ChildProcess& player, std::string_view missing);

}  // namespace inarow::match
