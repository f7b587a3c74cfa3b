#include "clients/connection/tournament_link.hpp"

#include <stdexcept>

#include <gtest/gtest.h>

namespace inarow::connection {
namespace {

std::string read_link(std::string_view text) {
    const auto link = parse_tournament_link(text);
    return to_string(link.id) + (link.server ? " at " + to_string(*link.server) : "");
}

TEST(TournamentLink, GivesTheIdAndAnyServer) {
    EXPECT_EQ(read_link(" 01234ABCDE\r\n"), "01234abcde");
    EXPECT_EQ(read_link("０１２３４abcde"), "01234abcde");
    EXPECT_EQ(read_link("http://localhost:8080/#tournament=01234abcde"), "01234abcde at ws://localhost:8080/ws");
    EXPECT_EQ(read_link("HTTPS://A.org/Club/?from=mail#tournament=01234ABCDE&x=1"),
              "01234abcde at wss://a.org/Club/ws");
    EXPECT_EQ(read_link("a.org/#tournament=01234abcde)."), "01234abcde at ws://a.org:8080/ws");
    EXPECT_EQ(read_link("https://a.org/tournaments/01234abcde.csv"), "01234abcde at wss://a.org/ws");
}

TEST(TournamentLink, RefusesAnythingElse) {
    for (const auto* text : {"", "...", "01234", "https://a.org/#room=01234abcde", "https://a.org/#tournament=01234",
                             "ftp://a.org/#tournament=01234abcde"}) {
        EXPECT_THROW(parse_tournament_link(text), std::invalid_argument) << text;
    }
}

}  // namespace
}  // namespace inarow::connection
