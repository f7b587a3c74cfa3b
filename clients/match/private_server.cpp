#include "clients/match/private_server.hpp"

#include <cstdlib>
#include <filesystem>

#include "clients/match/errors.hpp"

namespace inarow::match {
namespace {

ChildProcess launch_server(const Poller& poller) {
    auto program = find_program(std::filesystem::read_symlink("/proc/self/exe").replace_filename("inarow-server"));
    if (!program) program = find_program("inarow-server");
    if (!program)
        throw UsageError("inarow-server is neither beside inarow-match nor on PATH: install it, or give --server");

    std::string folder = std::filesystem::temp_directory_path() / "inarow-match-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr)
        throw std::system_error(errno, std::generic_category(), "cannot make " + folder);
    // The server takes flags from INAROW_ variables too, and the user's could lead it to a real database.
    return {poller,
            {*program, "--host", "127.0.0.1", "--port", "0", "--data", folder, "--rate-limit", "0", "--max-per-address",
             "0", "--turn-limit", "0"},
            environment_without({"INAROW_"}),
            folder};
}

}  // namespace

PrivateServer::PrivateServer(const Poller& poller) : child_(launch_server(poller)) {
    constexpr std::string_view announcement = "listening on ";
    const Instant deadline = now() + std::chrono::minutes(1);
    while (poller.wait(deadline)) {
        while (const auto line = child_.take_line()) {
            if (!line->starts_with(announcement)) continue;
            address_ = connection::parse_address(line->substr(announcement.size()));
            return;
        }
        if (child_.ended()) throw std::runtime_error("the private server did not start: " + child_.describe_end());
    }
    throw std::runtime_error("the private server did not start within a minute");
}

void PrivateServer::check() {
    child_.forget_output();
    if (child_.ended()) throw std::runtime_error("the private server died: " + child_.describe_end());
}

}  // namespace inarow::match
