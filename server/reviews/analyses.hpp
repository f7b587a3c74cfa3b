// The request `analyse`. Nothing of it is stored.
#pragma once

#include "server/games/bot_pool.hpp"
#include "server/platform/limits/tickets.hpp"
#include "server/platform/router/router.hpp"
#include "server/reviews/askers.hpp"

namespace inarow::reviews {

class Analyses {
public:
    Analyses(const Limits& limits, Router& router, Reader& reader, games::BotPool& pool);

private:
    Async<Reply> analyse(Connection& connection, request::Analyse request);

    Reader& reader_;
    games::BotPool& pool_;
    AskerRate seconds_;
    Tickets players_;
    Tickets addresses_;
};

}  // namespace inarow::reviews
