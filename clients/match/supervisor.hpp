// Every program that a match runs is the child of a supervisor, which is this executable again. When the program ends,
// SIGTERM comes or the match dies, the supervisor kills all that the program started, and then ends as the program did.
// So nothing is left even if the match is killed outright, or a grandchild has put itself in a session of its own.
#pragma once

#include <string_view>

namespace inarow::match {

inline constexpr std::string_view supervisor_flag = "--supervise";

/// A shell exits with this for a command that it cannot find, and so does the supervisor.
inline constexpr int cannot_start_status = 127;

/// Runs `inarow-match --supervise PARENT FOLDER PROGRAM ARGUMENT...`, given the arguments from PARENT on, and returns
/// the exit status. PARENT is the match's process id. FOLDER, unless empty, is removed at the end.
/// The process must have been started with all signals blocked, so that none comes too early.
int supervise(char** arguments);

}  // namespace inarow::match
