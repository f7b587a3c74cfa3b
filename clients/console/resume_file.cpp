#include "clients/console/resume_file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <sstream>
#include <stdexcept>
#include <system_error>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "clients/console/state_folder.hpp"

namespace inarow::console {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::days keep_files_for{30};
constexpr std::string_view invitation_prefix = "invitation-";
constexpr std::string_view tournament_prefix = "tournament-";

using DatedPath = std::pair<fs::file_time_type, fs::path>;

std::vector<DatedPath> files_newest_first() {
    std::vector<DatedPath> files;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(state_folder(), ignored)) {
        if (entry.path().extension() == ".seat") files.emplace_back(entry.last_write_time(ignored), entry.path());
    }
    std::ranges::sort(files, std::greater{});
    return files;
}

std::string subject_text(const Unfinished& subject) {
    if (const auto* game = std::get_if<GameId>(&subject)) return to_string(*game);
    if (const auto* room = std::get_if<std::string>(&subject)) return std::string(invitation_prefix) + *room;
    return std::string(tournament_prefix) + to_string(std::get<TournamentId>(subject));
}

std::optional<Unfinished> parse_subject(const std::string& text) {
    if (text.starts_with(invitation_prefix)) return text.substr(invitation_prefix.size());
    if (text.starts_with(tournament_prefix)) return parse_tournament_id(text.substr(tournament_prefix.size()));
    return parse_game_id(text);
}

}  // namespace

ResumeFile::ResumeFile(fs::path path, int flags) : path_(std::move(path)) {
    const int descriptor = open(path_.c_str(), flags | O_RDWR | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (descriptor < 0) return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) file_.reset(fdopen(descriptor, "r+"));
    if (!file_) close(descriptor);
}

ResumeFile ResumeFile::save(const SavedGame& saved_game) {
    const auto folder = make_state_folder();
    for (const auto& [written, path] : files_newest_first()) {
        if (fs::file_time_type::clock::now() - written > keep_files_for) ResumeFile(path, 0).remove();
    }

    const auto subject = subject_text(saved_game.subject);
    ResumeFile saved(folder / fmt::format("{}-{}.seat", subject, getpid()), O_CREAT | O_EXCL);
    saved.saved_game_ = saved_game;
    const auto text = fmt::format("{}\n{}\n{}\n{}\n{}\n{}", to_string(saved_game.server), saved_game.token, subject,
                                  saved_game.from_menu ? "menu" : "once", saved_game.ca_file,
                                  saved_game.signed_in ? "signed-in\n" : "");
    if (!saved.file_ || std::fputs(text.c_str(), saved.file_.get()) < 0 || std::fflush(saved.file_.get()) != 0) {
        throw std::system_error(errno, std::generic_category(), saved.path_.string());
    }
    return saved;
}

std::vector<ResumeFile> ResumeFile::claim_all(const std::optional<connection::ServerAddress>& server) {
    std::vector<ResumeFile> claimed;
    for (const auto& [written, path] : files_newest_first()) {
        ResumeFile found(path, 0);
        if (found.file_ && found.read() && (!server || found.saved_game_.server == *server)) {
            claimed.push_back(std::move(found));
        }
    }
    return claimed;
}

bool ResumeFile::read() {
    std::array<char, 8192> buffer{};
    std::istringstream text(std::string(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file_.get())));
    std::string server;
    std::string game;
    std::string mode;
    for (auto* line : {&server, &saved_game_.token, &game, &mode, &saved_game_.ca_file}) std::getline(text, *line);
    const auto subject = parse_subject(game);
    if (!text || !subject) return false;
    saved_game_.subject = *subject;
    saved_game_.from_menu = mode == "menu";
    std::string mark;
    saved_game_.signed_in = std::getline(text, mark) && mark == "signed-in";
    try {
        saved_game_.server = connection::parse_address(server);
    } catch (const std::invalid_argument&) {
        return false;
    }
    return true;
}

void ResumeFile::remove() {
    if (file_) unlink(path_.c_str());
}

}  // namespace inarow::console
