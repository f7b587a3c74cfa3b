// The requests that take a password: register, login, change_password and erase_me.
#pragma once

#include "server/platform/db/reader.hpp"
#include "server/players/password_limits.hpp"
#include "server/players/passwords.hpp"
#include "server/players/players.hpp"

namespace inarow::players {

class Accounts {
public:
    Accounts(const Limits& limits, Router& router, Reader& reader, Metrics& metrics, Passwords& passwords,
             Players& players);

private:
    struct Credentials;

    Async<Reply> register_account(Connection& connection, request::Register request);
    Async<Reply> login(Connection& connection, request::Login request);
    Async<Reply> change_password(Connection& connection, request::ChangePassword request);
    Async<Reply> erase_me(Connection& connection, request::EraseMe request);

    Async<Credentials> own_credentials(Connection& connection);
    /// Gives whether it is the right one. Throws Refusal if it may not be tried.
    Async<bool> check_password(Connection& connection, const Credentials& credentials, const std::string& password);
    void make_room_for_token(Transaction& transaction, PlayerId player);

    Reader& reader_;
    Passwords& passwords_;
    Players& players_;
    PasswordLimits limits_;
    std::atomic<std::int64_t> logins_accepted_ = 0;
    std::atomic<std::int64_t> logins_wrong_ = 0;
};

}  // namespace inarow::players
