#include "clients/match/command.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>

#include <fmt/format.h>
#include <unistd.h>
#include <wordexp.h>

#include "clients/match/errors.hpp"

namespace inarow::match {
namespace {

bool is_program(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

bool file_exists(const std::string& path) {
    return access(path.c_str(), F_OK) == 0;
}

/// Returns none if the command needs a shell.
std::optional<Command> split_words(const std::string& text) {
    // Variables must be expanded when the command runs, for it may name $INAROW_ROOM.
    if (text.find('$') != std::string::npos) return std::nullopt;
    wordexp_t words{};
    const int problem = wordexp(text.c_str(), &words, WRDE_NOCMD);
    if (problem == WRDE_SYNTAX) throw CannotPlay(fmt::format("cannot start {}: a quote is not closed", text));
    if (problem != 0) return std::nullopt;
    Command command(words.we_wordv, words.we_wordv + words.we_wordc);
    wordfree(&words);
    if (command.empty()) throw CannotPlay("a player's command is empty");
    if (command[0] == "exec" || command[0].find('=') != std::string::npos) return std::nullopt;
    return command;
}

bool names_source_file(const std::string& word) {
    constexpr std::array endings{".py", ".js", ".mjs", ".cjs", ".sh", ".rb", ".pl"};
    return !word.starts_with('-') && std::ranges::any_of(endings, [&](auto ending) { return word.ends_with(ending); });
}

}  // namespace

std::optional<std::filesystem::path> find_program(const std::string& name) {
    if (name.find('/') != std::string::npos) return is_program(name) ? std::optional(name) : std::nullopt;
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "/usr/bin:/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        auto candidate = std::filesystem::path(folder) / name;
        if (is_program(candidate)) return candidate;
    }
    return std::nullopt;
}

Command parse_command(const std::string& text) {
    if (find_program(text)) return {text};  // Its path may hold spaces.
    const auto command = split_words(text);
    if (!command) return {"/bin/sh", "-c", text};

    const std::string& program = command->front();
    if (!find_program(program)) {
        const std::string cause = is_program(program)    ? fmt::format("it is not on PATH; write ./{}", program)
                                  : file_exists(program) ? "it is not executable"
                                                         : "no such program";
        throw CannotPlay(fmt::format("cannot start {}: {}", program, cause));
    }
    // An interpreter would start, and only then fail to find its script.
    if (command->size() > 1 && names_source_file((*command)[1]) && !file_exists((*command)[1])) {
        throw CannotPlay(fmt::format("cannot start {}: no such file as {}", text, (*command)[1]));
    }
    return *command;
}

}  // namespace inarow::match
