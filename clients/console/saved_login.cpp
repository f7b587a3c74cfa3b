#include "clients/console/saved_login.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>

#include "clients/console/state_folder.hpp"
#include "protocol/text.hpp"

namespace inarow::console {
namespace {

/// The whole URL names the file, so that a token never goes to another server, nor to the same one without TLS.
std::string token_file_name(const connection::ServerAddress& server) {
    std::string name;
    for (const char c : to_string(server)) {
        const bool plain = c == '.' || is_ascii_word({&c, 1});
        name += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return name + ".token";
}

std::optional<std::string> trimmed_token(std::string_view text) {
    text = trim_spaces(text);
    return text.empty() ? std::nullopt : std::optional<std::string>(text);
}

}  // namespace

std::optional<std::string> environment_token() {
    const char* token = std::getenv("INAROW_TOKEN");
    return trimmed_token(token ? token : "");
}

std::optional<std::string> saved_token(const connection::ServerAddress& server) {
    if (state_folder().empty()) return std::nullopt;
    std::ifstream file(state_folder() / token_file_name(server));
    std::string line;
    std::getline(file, line);
    return trimmed_token(line);
}

std::optional<std::string> lasting_token(const connection::ServerAddress& server) {
    auto token = environment_token();
    return token ? token : saved_token(server);
}

void save_token(const connection::ServerAddress& server, const std::string& token) {
    const auto path = make_state_folder() / token_file_name(server);
    auto draft = (path.parent_path() / "token-XXXXXX").string();
    const int file = mkstemp(draft.data());
    const bool saved = file >= 0 && dprintf(file, "%s\n", token.c_str()) > 0 && fsync(file) == 0 &&
                       std::rename(draft.c_str(), path.c_str()) == 0;
    const int error = errno;
    if (file >= 0) close(file);
    if (saved) return;
    unlink(draft.c_str());
    throw std::system_error(error, std::generic_category(), path.string());
}

void delete_token(const connection::ServerAddress& server) {
    std::filesystem::remove(state_folder() / token_file_name(server));
}

}  // namespace inarow::console
