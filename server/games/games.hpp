// Playing, watching and listing games. This class joins the feature's parts.
#pragma once

#include "server/games/listings.hpp"
#include "server/games/pruner.hpp"
#include "server/platform/http/routes.hpp"
#include "server/players/players.hpp"

namespace inarow::games {

class Games {
public:
    Games(const Config& config, const Limits& limits, const EventLoops& loops, Router& router, HttpRouter& routes,
          Store& store, Reader& reader, Metrics& metrics, players::Players& players);

    // The features that build on games take the parts that they need.
    Repository& repository() { return repository_; }
    Sessions& sessions() { return sessions_; }
    Hosts& hosts() { return hosts_; }

private:
    Config config_;
    GameQuota quota_;
    Repository repository_;
    Hosts hosts_;
    Sessions sessions_;
    Listings listings_;
    std::optional<Pruner> pruner_;
};

}  // namespace inarow::games
