#include "clients/match/child_process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <sstream>
#include <system_error>
#include <utility>

#include <boost/asio/connect_pipe.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/readable_pipe.hpp>
#include <boost/asio/writable_pipe.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>

#include "clients/match/errors.hpp"
#include "clients/match/supervisor.hpp"
#include "protocol/text.hpp"

namespace inarow::match {
namespace {

namespace asio = boost::asio;

constexpr std::size_t flood_bytes = std::size_t{4} << 20;
constexpr std::size_t pipe_bytes = std::size_t{64} << 10;
constexpr std::size_t errors_kept_at_each_end = std::size_t{512} << 10;

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

/// Boost.Process has no interface that is the same in Boost 1.81 and in today's, so this is posix_spawn.
pid_t spawn_self(Command arguments, Environment environment, const std::array<int, 3>& standard_streams) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int number = 0; number < 3; ++number)
        posix_spawn_file_actions_adddup2(&files, standard_streams.at(number), number);
    posix_spawn_file_actions_addclosefrom_np(&files, 3);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_setsigmask(&attributes, &all);
    // In a session of its own, a player never sees the terminal's Ctrl-C, which would look like its crash.
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
    pid_t child = 0;
    const int error = posix_spawn(&child, "/proc/self/exe", &files, &attributes, pointers_to(arguments).data(),
                                  pointers_to(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a process");
    return child;
}

/// Prefers the last line that speaks of an error to the very last, because Node ends a stack trace with its version.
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
        const bool is_secret = variable.starts_with("INAROW_TOKEN=") || variable.starts_with("INAROW_ADMIN_TOKEN=");
        if (!is_secret && std::ranges::none_of(prefixes, [&](auto prefix) { return variable.starts_with(prefix); })) {
            kept.emplace_back(variable);
        }
    }
    return kept;
}

struct ChildProcess::Reader {
    explicit Reader(asio::io_context& context) : pipe(context) {}

    asio::readable_pipe pipe;
    std::array<char, pipe_bytes> chunk{};
    std::string text;
    bool reading = false;
};

struct ChildProcess::Writer : asio::writable_pipe {
    using asio::writable_pipe::writable_pipe;
};

ChildProcess::ChildProcess(const Poller& poller, const Command& command, Environment environment,
                           const std::string& scratch_folder)
    : poller_(poller),
      input_(std::make_unique<Writer>(poller.context())),
      output_(std::make_shared<Reader>(poller.context())),
      errors_(std::make_shared<Reader>(poller.context())) {
    asio::readable_pipe input(poller.context());
    asio::writable_pipe output(poller.context());
    asio::writable_pipe errors(poller.context());
    asio::connect_pipe(input, *input_);
    asio::connect_pipe(output_->pipe, output);
    asio::connect_pipe(errors_->pipe, errors);
    fcntl(input_->native_handle(), F_SETFL, O_NONBLOCK);

    Command arguments{program_invocation_short_name, std::string(supervisor_flag), std::to_string(getpid()),
                      scratch_folder};
    arguments.insert(arguments.end(), command.begin(), command.end());
    supervisor_ = spawn_self(std::move(arguments), std::move(environment),
                             {input.native_handle(), output.native_handle(), errors.native_handle()});
    forget_output();
}

ChildProcess::~ChildProcess() {
    if (status_) return;
    kill(supervisor_, SIGTERM);
    reap();
}

void ChildProcess::reap() {
    while (waitpid(supervisor_, &status_.emplace(), 0) == -1 && errno == EINTR) {
    }
}

void ChildProcess::write(std::string_view text) {
    // A program that has died or stopped reading is found out by its silence.
    [[maybe_unused]] const ssize_t written = ::write(input_->native_handle(), text.data(), text.size());
}

void ChildProcess::let_end() {
    input_->close();
    const Instant deadline = now() + std::chrono::seconds(1);
    do {
        forget_output();
    } while (!ended() && poller_.wait(deadline));
}

void ChildProcess::stop() {
    if (!ended()) kill(supervisor_, SIGTERM);
    while (!ended()) {
        forget_output();
        poller_.context().run_one();
    }
}

/// Reading pauses during a flood, which bounds both the memory used and the time that one wait can take.
void ChildProcess::read_more(const std::shared_ptr<Reader>& reader) {
    if (!reader->pipe.is_open() || bytes_written_ > flood_bytes || std::exchange(reader->reading, true)) return;
    const auto on_read = [this, weak = std::weak_ptr(reader)](boost::system::error_code error, std::size_t count) {
        const auto reader = weak.lock();
        if (!reader) return;
        reader->reading = false;
        reader->text.append(reader->chunk.data(), count);
        bytes_written_ += count;
        trim_errors();
        if (!error) return read_more(reader);
        if (reader == output_) reader->text += '\n';
        reader->pipe.close();
        // The supervisor holds both pipes open until it exits.
        if (!output_->pipe.is_open() && !errors_->pipe.is_open()) reap();
    };
    reader->pipe.async_read_some(asio::buffer(reader->chunk), on_read);
}

void ChildProcess::trim_errors() {
    std::string& text = errors_->text;
    if (text.size() <= 2 * errors_kept_at_each_end) return;
    const std::size_t excess = text.size() - 2 * errors_kept_at_each_end;
    text.erase(errors_kept_at_each_end, excess);
    errors_dropped_ += excess;
}

std::string ChildProcess::errors() const {
    std::string text = errors_->text;
    if (errors_dropped_ > 0)
        text.insert(errors_kept_at_each_end, fmt::format("\n[{} bytes left out]\n", errors_dropped_));
    return text;
}

std::string ChildProcess::last_error() const {
    constexpr std::size_t recent_bytes = 4096;
    const std::string& text = errors_->text;
    return most_relevant_line(text.substr(text.size() - std::min(text.size(), recent_bytes)));
}

std::optional<std::string> ChildProcess::take_line() {
    const std::string& text = output_->text;
    for (; scanned_ < text.size(); ++scanned_) {
        if (text[scanned_] != '\r' && text[scanned_] != '\n') continue;
        const std::size_t start = std::exchange(line_start_, scanned_ + 1);
        if (start < scanned_) return text.substr(start, scanned_++ - start);
    }
    return std::nullopt;
}

void ChildProcess::forget_output() {
    output_->text.clear();
    line_start_ = scanned_ = bytes_written_ = 0;
    read_more(output_);
    read_more(errors_);
}

bool ChildProcess::never_started() const {
    constexpr int not_executable_status = 126;
    if (!status_ || !WIFEXITED(*status_)) return false;
    if (WEXITSTATUS(*status_) == cannot_start_status || WEXITSTATUS(*status_) == not_executable_status) return true;
    // Python and Node have no exit status for a script that they cannot load.
    constexpr std::array signs{"No module named", "ImportError",        "SyntaxError",        "IndentationError",
                               "can't open file", "Cannot find module", "Cannot find package"};
    const std::string line = last_error();
    return std::ranges::any_of(signs, [&](const char* sign) { return line.find(sign) != std::string::npos; });
}

std::string ChildProcess::describe_end() const {
    const int status = status_.value();
    const char* signal_name = WIFSIGNALED(status) ? sigdescr_np(WTERMSIG(status)) : nullptr;
    const std::string how = WIFEXITED(status) ? fmt::format("exit status {}", WEXITSTATUS(status))
                                              : fmt::format("signal {}, {}", WTERMSIG(status),
                                                            signal_name != nullptr ? signal_name : "unnamed");
    const std::string line = last_error();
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
