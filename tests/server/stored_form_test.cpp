#include "server/store/stored_form.hpp"

#include <gtest/gtest.h>

#include "server/store/failures.hpp"
#include "server/store/hints.hpp"
#include "tests/server/table.hpp"

namespace inarow::test {
namespace {

using namespace std::string_literals;

std::vector<Event> one_of_each() {
    event::Started start = two_people({default_rules(Variant::Renju), TimeControl{5min, 2s}, {{7, 7}}});
    start.players.o = {PlayerId{99}, "机器", Level::Max};
    start.rematch_of = GameId{1234567};
    return {start,
            event::Moved{{14, 3}, 1234ms},
            event::Ended{Side::O, Reason::Resign, 5ms},
            event::Offered{Side::O, OfferKind::Rematch, start.links},
            event::Declined{Side::O, OfferKind::Takeback},
            event::TookBack{Side::O, 9ms},
            event::Rematched{GameId{42}},
            event::Left{Side::O, 3ms},
            event::Returned{Side::O, link_of(Side::O, 3), "Bo"},
            event::Interrupted{{false, true}}};
}

TEST(StoredForm, EveryEventComesBackAndNoPartOfOneDoes) {
    ASSERT_EQ(one_of_each().size(), std::variant_size_v<Event>);
    for (const Event& event : one_of_each()) {
        const StampedEvent stamped{WallTime(1'798'000'000'000ms), event};
        const std::string bytes = stored::encode(stamped);
        EXPECT_EQ(stored::decode_event(bytes), stamped);
        EXPECT_THROW(stored::decode_event(bytes + '\0'), Damaged);
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            EXPECT_THROW(stored::decode_event(bytes.substr(0, size)), Damaged);
        }
    }
}

TEST(StoredForm, FormatOneKeepsItsBytes) {
    EXPECT_EQ(stored::encode(StampedEvent{WallTime(300ms), event::Moved{{2, 5}, 128ms}}),
              "\xAC\x02\x01\x02\x05\x80\x01"s);
    EXPECT_EQ(stored::encode(StampedEvent{{}, event::Ended{Side::O, Reason::Timeout}}), "\x00\x02\x01\x01\x03\x00"s);
}

TEST(StoredForm, RefusesAnUnknownEventOrSide) {
    EXPECT_THROW(stored::decode_event("\x00\x63"s), Damaged);
    EXPECT_THROW(stored::decode_event("\x00\x07\x02\x00"s), Damaged);
}

TEST(Hints, AnyNumberArriveInPayloadsThatPostgresTakes) {
    const Event event = event::Returned{Side::X, link_of(Side::X), std::string(128, ';')};
    std::vector<std::string> payloads;
    add_hint(payloads, mail_hint);
    for (int game = 0; game < 500; ++game) {
        add_hint(payloads, growth_hint({GameId(game), LogPosition{game + 1}, stored::encode(StampedEvent{{}, event})}));
    }
    EXPECT_TRUE(parse_hints(payloads.front()).mail);
    int game = 0;
    for (const std::string& payload : payloads) {
        EXPECT_LT(payload.size(), 8000U);
        for (const notice::Grew& grew : parse_hints(payload).growth) {
            EXPECT_EQ(grew.game, GameId(game));
            EXPECT_EQ(grew.position, LogPosition{++game});
            EXPECT_EQ(grew.event, event);
        }
    }
    EXPECT_EQ(game, 500);
    EXPECT_TRUE(parse_hints("nonsense;1 2 zz;1 2 00;;").growth.empty());
}

}  // namespace
}  // namespace inarow::test
