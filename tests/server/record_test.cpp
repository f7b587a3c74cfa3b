// The codec of stored records, and the frozen decoder of format 1.
#include <gtest/gtest.h>

#include "server/games/events.hpp"
#include "server/migration/format1.hpp"
#include "server/platform/db/failures.hpp"
#include "tests/server/table.hpp"

namespace inarow::games::record_test {
namespace {

using namespace std::string_literals;

struct Older {
    std::string name;
    int count = 7;

    bool operator==(const Older&) const = default;
    static constexpr auto stored_fields() { return std::tuple(Tag{1, &Older::name}, Tag{3, &Older::count}); }
};

struct Newer {
    std::string name;
    std::vector<Older> parts;
    int count = 0;
    std::optional<std::int64_t> extra;

    bool operator==(const Newer&) const = default;
    static constexpr auto stored_fields() {
        return std::tuple(Tag{1, &Newer::name}, Tag{2, &Newer::parts}, Tag{3, &Newer::count}, Tag{300, &Newer::extra});
    }
};

std::string sealed(std::string fields) {
    stored::add_checksum(fields, {});
    return fields;
}

TEST(Records, AReaderSkipsTagsThatItDoesNotKnowAndReadsMissingOnesAsZero) {
    const Newer newer{"Ann", {{"part", 1}, {std::string(300, 'n'), 2}}, 5, -1};
    EXPECT_EQ(stored::decode<Newer>(stored::encode(newer)), newer);
    EXPECT_EQ(stored::decode<Older>(stored::encode(newer)), (Older{"Ann", 5}));
    EXPECT_EQ(stored::decode<Newer>(stored::encode(Older{"Bo", 2})), (Newer{.name = "Bo", .count = 2}));
    EXPECT_EQ(stored::decode<Older>(stored::encode(Older{"", 0})).count, 0) << "a default is not what was stored";
    EXPECT_EQ(stored::decode<Newer>(stored::encode(Newer{.extra = 0})).extra, 0);
}

TEST(Records, AnyFlippedBitOrLostOrAddedByteIsCaught) {
    const GameId game{7};
    const LogPosition position{3};
    const StampedEvent event{WallTime(1'798'000'000'000ms),
                             two_people({default_rules(Variant::Renju), TimeControl{5min, 2s}, {{7, 7}}})};
    const std::string bytes = encode_event(event, game, position);
    EXPECT_EQ(decode_event(bytes, game, position), event);
    for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
        std::string flipped = bytes;
        flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ (1 << bit % 8));
        EXPECT_THROW(decode_event(flipped, game, position), Damaged) << bit;
    }
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_THROW(decode_event(bytes.substr(0, size), game, position), Damaged) << size;
    }
    EXPECT_THROW(decode_event(bytes + '\0', game, position), Damaged);
}

TEST(Records, OneInTheWrongPlaceIsRefused) {
    const std::string bytes = encode_event({{}, event::Moved{{1, 1}}}, GameId{7}, LogPosition{3});
    EXPECT_THROW(decode_event(bytes, GameId{8}, LogPosition{3}), Damaged);
    EXPECT_THROW(decode_event(bytes, GameId{7}, LogPosition{4}), Damaged);
    EXPECT_THROW(decode_event(bytes, GameId{3}, LogPosition{7}), Damaged);
}

TEST(Records, ASoundChecksumDoesNotExcuseNonsense) {
    const auto decode = [](const std::string& fields) { return stored::decode<StampedEvent>(sealed(fields)).event; };
    EXPECT_EQ(decode("\x05\x04\x15\x02\x02\x01"s), Event(event::Resumed{Seat::Second}));
    EXPECT_THROW(decode("\x05\x04\x15\x02\x02\x02"s), Damaged) << "there is no third seat";
    EXPECT_THROW(decode("\x05\x02\x7F\x00"s), Damaged) << "there is no such kind of event";
    EXPECT_THROW(decode("\x05\x09\x15\x00"s), Damaged) << "the length runs past the end";
    EXPECT_THROW(decode("\x02\xFF\xFF\xFF\xFF\xFF\xFF\x7F"s), Damaged) << "the time would overflow";
}

/// Each is a stamp, the kind and then the kind's fields.
std::vector<std::string> format1_events() {
    return {
        "\x05\x00"
        "\x04\x0F\x0E\x05"
        "\x01\xE8\x07\x02"
        "\x01\x07\x06"
        "\x09\x03"
        "Ann"
        "\x00\x01"
        "\x63\x00\x01\x04\x00"
        "\x01\x01\x02\x03\x00"
        "\x01\x2A\x01\x4D"s,
        "\xAC\x02\x01\x02\x05\x80\x01"s,
        "\x00\x02\x01\x01\x03\x09"s,
        "\x00\x03\x01\x02\x00\x01\x01\x02\x03"s,
        "\x00\x04\x00\x01"s,
        "\x00\x05\x01\x09"s,
        "\x00\x06\x2A"s,
        "\x00\x07\x01\x03"s,
        "\x00\x08\x01\x01\x02\x03\x02"
        "Bo"s,
        "\x00\x09\x00\x01"s};
}

TEST(FormatOne, EveryKindOfEventStillReads) {
    std::vector<format1::Event> events;
    for (const std::string& bytes : format1_events()) {
        const auto kind = static_cast<format1::Kind>(events.size());
        EXPECT_EQ(events.emplace_back(format1::decode_event(bytes)).kind, kind);
    }
    const format1::Start& start = events[0].start;
    EXPECT_EQ(std::tuple(start.variant, start.rows, start.cols, start.k), std::tuple(4, 15, 14, 5));
    EXPECT_EQ(start.initial_and_increment, (std::array<std::int64_t, 2>{1000, 2}));
    EXPECT_EQ(std::tuple(start.opening.size(), start.opening.at(0).row, start.opening[0].col), std::tuple(1U, 7, 6));
    EXPECT_EQ(std::tuple(start.players[0].id, start.players[0].bot, start.players[0].can_return),
              std::tuple(9U, std::nullopt, true));
    EXPECT_EQ(std::tuple(start.players[1].id, start.players[1].bot, start.players[1].can_return),
              std::tuple(99U, 4, false));
    EXPECT_EQ(std::tuple(start.listed, start.seed, start.rematch_of), std::tuple(true, 42U, 77U));
    EXPECT_EQ(std::tuple(events[1].stamp, events[1].at.row, events[1].at.col, events[1].left),
              std::tuple(300, 2, 5, 128));
    EXPECT_EQ(std::tuple(events[2].side, events[2].reason, events[2].left), std::tuple(1, 3, 9));
    EXPECT_EQ(std::tuple(events[3].side, events[3].offer_kind), std::tuple(1, 2));
    EXPECT_EQ(std::tuple(events[4].side, events[4].offer_kind), std::tuple(0, 1));
    EXPECT_EQ(std::tuple(events[5].side, events[5].left), std::tuple(1, 9));
    EXPECT_EQ(events[6].next_game, 42U);
    EXPECT_EQ(std::tuple(events[7].side, events[7].left), std::tuple(1, 3));
    EXPECT_EQ(events[8].side, 1);
    EXPECT_EQ(events[9].lost, (std::array{false, true}));
}

TEST(FormatOne, RefusesAPartOfAnEventOrAnUnknownKindOrSide) {
    for (const std::string& bytes : format1_events()) {
        EXPECT_THROW(format1::decode_event(bytes + '\0'), Damaged);
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            EXPECT_THROW(format1::decode_event(bytes.substr(0, size)), Damaged);
        }
    }
    EXPECT_THROW(format1::decode_event("\x00\x63"s), Damaged);
    EXPECT_THROW(format1::decode_event("\x00\x07\x02\x00"s), Damaged);
}

}  // namespace
}  // namespace inarow::games::record_test
