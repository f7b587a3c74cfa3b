// Every program that a match runs is the child of a keeper: this executable again, started as
// `inarow-match --keeper FOLDER PROGRAM ARGUMENT...`. When the program ends, or the socket that leads to the match
// closes, the keeper kills everything that the program started and removes FOLDER, if that is not empty.
// So nothing is left even if the match is killed outright, or a grandchild has put itself in a session of its own.
#pragma once

#include <string_view>

namespace inarow::match {

inline constexpr std::string_view keeper_flag = "--keeper";

/// The keeper's last act is to write the program's wait status here, as an int.
inline constexpr int keeper_socket = 3;

/// A shell's exit status for a command that it cannot find, which the keeper uses too.
inline constexpr int cannot_start_status = 127;

/// `arguments` begin at FOLDER, and end with a null.
void run_keeper(char** arguments);

}  // namespace inarow::match
