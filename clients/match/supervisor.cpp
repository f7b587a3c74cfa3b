#include "clients/match/supervisor.hpp"

#include <array>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "clients/match/descriptor.hpp"

namespace inarow::match {
namespace {

[[noreturn]] void become_program(char** command) {
    setpgid(0, 0);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    std::signal(SIGPIPE, SIG_DFL);
    execvp(command[0], command);
    std::perror(command[0]);
    _exit(cannot_start_status);
}

/// The program's wait status, or none if the keeper was dismissed first.
std::optional<int> await_program(pid_t program, int signals) {
    for (;;) {
        std::array<pollfd, 2> watched{{{keeper_socket, POLLIN, 0}, {signals, POLLIN, 0}}};
        if (poll(watched.data(), watched.size(), -1) == -1) continue;
        signalfd_siginfo caught{};
        if (watched[0].revents != 0 || read(signals, &caught, sizeof caught) <= 0 || caught.ssi_signo != SIGCHLD) {
            return std::nullopt;
        }
        int status = 0;
        for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended == program) return status;
        }
    }
}

void kill_children() {
    std::error_code ignored;
    for (std::filesystem::directory_iterator entry("/proc", ignored), end; entry != end; entry.increment(ignored)) {
        // The line is "pid (name) state parent ...", and the name can hold anything.
        std::string line;
        std::getline(std::ifstream(entry->path() / "stat"), line, '\0');
        std::istringstream after_name(line.substr(line.rfind(')') + 1));
        char state = 0;
        pid_t parent = 0;
        if (after_name >> state >> parent && parent == getpid()) kill(std::stoi(line), SIGKILL);
    }
}

/// Orphans become children of a subreaper, so this works down the generations.
void kill_descendants() {
    for (pid_t reaped = 0; (reaped = waitpid(-1, nullptr, WNOHANG)) != -1;) {
        if (reaped > 0) continue;
        kill_children();
        waitpid(-1, nullptr, 0);
    }
}

}  // namespace

void run_keeper(char** arguments) {
    checked(fcntl(keeper_socket, F_SETFD, FD_CLOEXEC), "the keeper has no socket");
    checked(prctl(PR_SET_CHILD_SUBREAPER, 1), "cannot adopt orphans");
    sigset_t handled;
    sigemptyset(&handled);
    for (const int number : {SIGCHLD, SIGHUP, SIGINT, SIGTERM}) sigaddset(&handled, number);
    sigprocmask(SIG_BLOCK, &handled, nullptr);
    const Descriptor signals(checked(signalfd(-1, &handled, SFD_CLOEXEC), "cannot watch signals"));

    const pid_t program = checked(fork(), "cannot start a process");
    if (program == 0) become_program(arguments + 1);

    std::optional<int> status = await_program(program, signals.get());
    if (!status) {
        kill(-program, SIGKILL);
        kill(program, SIGKILL);
        waitpid(program, &status.emplace(), 0);
    }
    kill_descendants();
    std::error_code ignored;
    if (*arguments[0] != '\0') std::filesystem::remove_all(arguments[0], ignored);
    send(keeper_socket, &*status, sizeof(int), MSG_NOSIGNAL);
}

}  // namespace inarow::match
