#include "clients/match/script.hpp"

#include <cstdlib>

#include <fmt/format.h>

namespace inarow::match {

Environment script_environment(const connection::ServerAddress& server, const std::string& room) {
    // The referee uses no proxy, but some libraries would send even a loopback connection to one.
    std::string no_proxy;
    for (const char* name : {"NO_PROXY", "no_proxy"}) {
        if (const char* hosts = std::getenv(name); hosts != nullptr && *hosts != '\0') no_proxy = hosts;
    }
    if (no_proxy != "*") no_proxy += (no_proxy.empty() ? "" : ",") + server.host;
    Environment environment = environment_without({"INAROW_SERVER=", "INAROW_ROOM=", "no_proxy=", "NO_PROXY="});
    environment.insert(environment.end(), {"INAROW_SERVER=" + to_string(server), "INAROW_ROOM=" + room,
                                           "no_proxy=" + no_proxy, "NO_PROXY=" + no_proxy});
    return environment;
}

std::string describe_illegal_move(const message::Refused& refused) {
    const char* why = refused.code == ErrorCode::OffBoard    ? "off the board"
                      : refused.code == ErrorCode::Occupied  ? "occupied"
                      : refused.code == ErrorCode::Forbidden ? "forbidden"
                                                             : "not allowed";
    return fmt::format("illegal move: {} is {}", refused.at ? to_string(*refused.at) : "its cell", why);
}

}  // namespace inarow::match
