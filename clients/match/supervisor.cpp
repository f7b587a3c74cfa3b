#include "clients/match/supervisor.hpp"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <system_error>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace inarow::match {
namespace {

void unblock_signals() {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
}

[[noreturn]] void exec_program(char** command) {
    setpgid(0, 0);
    unblock_signals();
    std::signal(SIGPIPE, SIG_DFL);
    execvp(command[0], command);
    std::perror(command[0]);
    _exit(cannot_start_status);
}

/// Returns the program's wait status, and kills the program first if a signal asks for that.
int await_program(pid_t program) {
    sigset_t awaited;
    sigemptyset(&awaited);
    for (const int number : {SIGCHLD, SIGHUP, SIGINT, SIGTERM}) sigaddset(&awaited, number);
    for (int number = 0, status = 0;;) {
        sigwait(&awaited, &number);
        if (number != SIGCHLD) {
            kill(-program, SIGKILL);
            kill(program, SIGKILL);
        }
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

int supervise(char** arguments) {
    if (prctl(PR_SET_CHILD_SUBREAPER, 1) == -1 || prctl(PR_SET_PDEATHSIG, SIGTERM) == -1) {
        throw std::system_error(errno, std::generic_category(), "cannot supervise a process");
    }
    if (std::to_string(getppid()) != arguments[0]) raise(SIGTERM);  // The match has died already.
    const pid_t program = fork();
    if (program == -1) throw std::system_error(errno, std::generic_category(), "cannot start a process");
    if (program == 0) exec_program(arguments + 2);

    const int status = await_program(program);
    kill_descendants();
    std::error_code ignored;
    if (*arguments[1] != '\0') std::filesystem::remove_all(arguments[1], ignored);
    if (WIFSIGNALED(status)) {
        prctl(PR_SET_DUMPABLE, 0);  // A core dump would overwrite the program's own.
        std::signal(WTERMSIG(status), SIG_DFL);
        unblock_signals();
        raise(WTERMSIG(status));
    }
    return WEXITSTATUS(status);
}

}  // namespace inarow::match
