#include "clients/match/child_process.hpp"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <sstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "clients/match/errors.hpp"
#include "clients/match/supervisor.hpp"
#include "protocol/text.hpp"

namespace inarow::match {
namespace {

constexpr std::size_t flood_bytes = std::size_t{4} << 20;
constexpr std::size_t pipe_bytes = std::size_t{64} << 10;

/// Keeps in `ours` an end that does not block, and returns the other.
Descriptor open_pipe(Descriptor& ours, bool we_read) {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "cannot open a pipe");
    ours = Descriptor(ends[we_read ? 0 : 1]);
    fcntl(ours.get(), F_SETFL, O_NONBLOCK);
    return Descriptor(ends[we_read ? 1 : 0]);
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

std::size_t append_available(Descriptor& from, std::string& text) {
    if (from.get() < 0) return 0;
    std::array<char, pipe_bytes> chunk;
    const ssize_t count = read(from.get(), chunk.data(), chunk.size());
    if (count == 0) from.close();
    if (count <= 0) return 0;
    text.append(chunk.data(), static_cast<std::size_t>(count));
    return static_cast<std::size_t>(count);
}

/// The last line that speaks of an error, else the last: Node ends a stack trace with its version.
std::string most_relevant_line(const std::string& errors) {
    std::string last;
    std::string last_error;
    std::istringstream lines(errors);
    for (std::string line; std::getline(lines, line);) {
        if (line.find("Error:") != std::string::npos || line.starts_with("Error [")) last_error = line;
        if (!fold_typed(line).empty()) last = line;
    }
    return last_error.empty() ? last : last_error;
}

}  // namespace

Environment environment_without(const std::vector<std::string_view>& prefixes) {
    Environment kept;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view variable = *entry;
        if (std::ranges::none_of(prefixes, [&](auto prefix) { return variable.starts_with(prefix); })) {
            kept.emplace_back(variable);
        }
    }
    return kept;
}

ChildProcess::ChildProcess(const Command& command, Environment environment, const std::string& scratch_folder) {
    const Descriptor input = open_pipe(input_, false);
    const Descriptor output = open_pipe(output_, true);
    const Descriptor errors = open_pipe(errors_, true);
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends.data()), "cannot open a socket");
    keeper_ = Descriptor(ends[0]);
    const Descriptor socket(ends[1]);

    Command arguments{"inarow-match", std::string(keeper_flag), scratch_folder};
    arguments.insert(arguments.end(), command.begin(), command.end());
    const std::vector<char*> argument_pointers = pointers_to(arguments);
    const std::vector<char*> environment_pointers = pointers_to(environment);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, errors.get(), STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&files, socket.get(), keeper_socket);
    posix_spawn_file_actions_addclosefrom_np(&files, keeper_socket + 1);
    // In a session of its own, a player never sees the terminal's Ctrl-C, which would look like its crash.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    const int error = posix_spawn(&keeper_id_, "/proc/self/exe", &files, &attributes, argument_pointers.data(),
                                  environment_pointers.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a process");
}

ChildProcess::~ChildProcess() {
    shutdown(keeper_.get(), SHUT_RDWR);
    while (waitpid(keeper_id_, nullptr, 0) == -1 && errno == EINTR) {
    }
}

void ChildProcess::write(std::string_view text) {
    // A program that has died or stopped reading is found out by its silence.
    [[maybe_unused]] const ssize_t written = ::write(input_.get(), text.data(), text.size());
}

bool ChildProcess::read_output() {
    constexpr std::size_t errors_kept = 4096;
    const std::size_t count = append_available(output_, unread_) + append_available(errors_, last_errors_);
    if (last_errors_.size() > errors_kept) last_errors_.erase(0, last_errors_.size() - errors_kept);
    bytes_written_ += count;
    return count > 0;
}

void ChildProcess::collect() {
    read_output();
    if (status_) return;
    int status = SIGKILL;  // A keeper that closes without a word was killed.
    if (read(keeper_.get(), &status, sizeof status) == -1) return;
    status_ = status;
    keeper_.close();
    while (bytes_written_ <= flood_bytes && read_output()) {
    }
    unread_ += '\n';
}

std::optional<std::string> ChildProcess::take_line() {
    for (; scanned_ < unread_.size(); ++scanned_) {
        if (unread_[scanned_] != '\r' && unread_[scanned_] != '\n') continue;
        const std::size_t start = std::exchange(line_start_, scanned_ + 1);
        if (start < scanned_) return unread_.substr(start, scanned_++ - start);
    }
    return std::nullopt;
}

void ChildProcess::forget_output() {
    unread_.clear();
    line_start_ = scanned_ = bytes_written_ = 0;
}

bool ChildProcess::never_started() const {
    constexpr int not_executable_status = 126;
    if (!status_ || !WIFEXITED(*status_)) return false;
    if (WEXITSTATUS(*status_) == cannot_start_status || WEXITSTATUS(*status_) == not_executable_status) return true;
    // Python and Node have no exit status for a script that they cannot load.
    constexpr std::array signs{"No module named", "ImportError",        "SyntaxError",        "IndentationError",
                               "can't open file", "Cannot find module", "Cannot find package"};
    const std::string line = most_relevant_line(last_errors_);
    return std::ranges::any_of(signs, [&](const char* sign) { return line.find(sign) != std::string::npos; });
}

std::string ChildProcess::describe_end() const {
    const int status = status_.value();
    const char* signal_name = WIFSIGNALED(status) ? sigdescr_np(WTERMSIG(status)) : nullptr;
    const std::string how = WIFEXITED(status) ? fmt::format("exit status {}", WEXITSTATUS(status))
                                              : fmt::format("signal {}, {}", WTERMSIG(status),
                                                            signal_name != nullptr ? signal_name : "unnamed");
    const std::string line = most_relevant_line(last_errors_);
    return line.empty() ? how : fmt::format("{}, after {}", how, quote_output(line));
}

std::string quote_output(std::string_view line) {
    constexpr std::size_t shown = 160;
    return fmt::format("\"{}{}\"", printable(line.substr(0, shown)), line.size() > shown ? "..." : "");
}

void check_flooding(const ChildProcess& player) {
    if (player.bytes_written() > flood_bytes) {
        throw PlayerFault(fmt::format("flooded its output with over {} MiB in one turn", flood_bytes >> 20));
    }
}

std::string describe_timeout(const ChildProcess& player, std::string_view missing) {
    if (player.bytes_written() > pipe_bytes) return fmt::format("flooded its output until a timeout: {}", missing);
    return fmt::format("timeout, it hangs or is too slow: {}", missing);
}

}  // namespace inarow::match
