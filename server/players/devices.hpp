// The requests that guests and accounts alike manage themselves with: rename, new_token, tokens and revoke.
#pragma once

#include "server/players/players.hpp"

namespace inarow::players {

class Devices {
public:
    Devices(const Limits& limits, Router& router, Players& players);

private:
    Async<Reply> rename(Connection& connection, request::Rename request);
    Async<Reply> issue_token(Connection& connection, request::NewToken request);
    Async<Reply> list_tokens(Connection& connection, request::Tokens request);
    Async<Reply> revoke(Connection& connection, request::Revoke request);

    /// Throws Refusal if the address has stored too much lately.
    void charge(Connection& connection);

    Players& players_;
    AddressRate changes_;
};

}  // namespace inarow::players
