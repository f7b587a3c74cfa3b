// The operator's powers: POST /admin, and the ban on chat.
#pragma once

#include <string>

#include "server/platform/http/routes.hpp"
#include "server/players/passwords.hpp"
#include "server/players/players.hpp"

namespace inarow::games {
class Hosts;
}  // namespace inarow::games

namespace inarow::admin {

struct Config {
    /// Without one, every request is refused.
    std::string secret;
    bool forbids_chat = false;
};

class Admin {
public:
    /// Make it after the games, since it may take over their route for `say`.
    Admin(Config config, Router& router, HttpRouter& routes, Store& store, players::Passwords& passwords,
          players::Players& players, games::Hosts& hosts);

private:
    using Change = std::function<Message(Transaction&, PlayerId, players::Profile)>;

    Async<HttpResponse> serve(const HttpRequest& request);
    std::optional<HttpResponse> check_secret(const HttpRequest& request);

    Async<Message> carry_out(EventLoop& loop, const request::admin::Create& request);
    Async<Message> carry_out(EventLoop& loop, const request::admin::ResetPassword& request);
    Async<Message> carry_out(EventLoop& loop, const request::admin::Rename& request);
    Async<Message> carry_out(EventLoop& loop, const request::admin::Ban& request);
    Async<Message> carry_out(EventLoop& loop, const request::admin::Unban& request);
    Async<Message> carry_out(EventLoop& loop, const request::admin::Erase& request);
    Async<Message> carry_out(EventLoop& loop, const request::admin::Abort& request);
    /// Runs `change` on the player who has that handle or id, under their lock.
    Async<Message> change_player(EventLoop& loop, const std::string& handle_or_id, Change change);

    Config config_;
    Store& store_;
    players::Passwords& passwords_;
    players::Players& players_;
    games::Hosts& hosts_;
    AddressRate wrong_secrets_;
};

}  // namespace inarow::admin
