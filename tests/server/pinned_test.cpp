// The bytes of every kind of stored record. Stores in use hold them, so a pin is never changed: a new field gets a new
// tag, and a new pin of its own.
#include <boost/algorithm/hex.hpp>

#include "server/games/mail.hpp"
#include "server/games/summary.hpp"
#include "server/lobby/invitation_tables.hpp"
#include "server/lobby/waits.hpp"
#include "server/platform/db/retention_clock.hpp"
#include "server/players/tables.hpp"
#include "server/ratings/tables.hpp"
#include "server/reviews/review.hpp"
#include "server/tournaments/tables.hpp"
#include "tests/server/simulation.hpp"

namespace inarow::games::pinned_test {
namespace {

using namespace std::chrono_literals;
using test::name_of_store;

constexpr WallTime noon(1'798'000'000'000ms);
constexpr GameId game{7};
constexpr PlayerId ann{5};
constexpr Link link{ServerId{2}, ConnectionId{300}};

std::string hex(const std::string& bytes) {
    return boost::algorithm::hex_lower(bytes);
}

/// The record is written as these bytes, and nothing is lost in reading them.
template <class Record>
void pin(const Record& record, const std::string& bytes, stored::Key key = {}) {
    ASSERT_EQ(hex(stored::encode(record, key)), bytes);
    EXPECT_EQ(hex(stored::encode(stored::decode<Record>(boost::algorithm::unhex(bytes), key), key)), bytes);
}

Settings all_settings() {
    return {.rules = {Variant::Renju, 15, 14, 5},
            .clock = TimeControl{5min, 2s},
            .opening = {{7, 6}},
            .rated = true,
            .opening_rule = OpeningRule::Taraguchi10};
}

BySeat<Participant> ann_and_a_bot() {
    return {{.id = ann, .has_token = true}, {.id = PlayerId{99}, .bot = Level::Max}};
}

players::Profile profile() {
    return {.name = "安", .handle = "Ann", .standing = players::Standing::Banned};
}

players::Presence presence() {
    return {.player = ann, .version = 9, .profile = {"Ann"}, .links = {link}, .away_since = noon, .is_lost = true};
}

TEST(PinnedBytes, OfEveryEvent) {
    const std::vector<std::pair<Event, std::string>> pins{
        {event::Started{all_settings(), ann_and_a_bot(), true, 42, GameId{6}, true, BySeat<int>{1500, 1662}},
         "0280f89a89aa34053f033d031d03080204040f060e0805050702e0a71204d00f07040207040608010a02050c03040205"
         "06010504026304040601082a0a060c010f0602dc0b04fe0c4686ec70"},
        {event::Moved{{14, 3}, 1234ms}, "0280f89a89aa34050b05090304020e040304d209c09e56c2"},
        {event::Ended{Seat::Second, Reason::Timeout, 5ms}, "0280f89a89aa34050807060201040306056a00fc35"},
        {event::Offered{Seat::Second, OfferKind::Rematch}, "0280f89a89aa340506090402010402547bc6c3"},
        {event::Declined{Seat::Second, OfferKind::Takeback}, "0280f89a89aa3405060b0402010401e58b0717"},
        {event::TookBack{Seat::Second, {9ms, 8ms}}, "0280f89a89aa34050a0d080201050402090408047af4cc"},
        {event::Rematched{GameId{42}}, "0280f89a89aa3405040f02022ad49e4edd"},
        {event::OffersWithdrawn{}, "0280f89a89aa3405021100446fd5d0"},
        {event::Interrupted{{false, true}}, "0280f89a89aa3405061304030204012fd27842"},
        {event::Resumed{Seat::Second}, "0280f89a89aa340504150202016fd0564e"},
        {event::Chose{OpeningOption::Propose, 7ms}, "0280f89a89aa3405061704020304075e38f489"},
        {event::Proposed{{{0, 0}, {1, 2}}, 7ms}, "0280f89a89aa34050c190a03000304020104020407f8dbcb9b"}};
    ASSERT_EQ(pins.size(), std::variant_size_v<Event>);
    for (std::size_t kind = 0; const auto& [event, bytes] : pins) {
        EXPECT_EQ(event.index(), kind++);
        EXPECT_EQ(hex(encode_event({noon, event}, game, LogPosition{3})), bytes);
        EXPECT_EQ(decode_event(boost::algorithm::unhex(bytes), game, LogPosition{3}), (StampedEvent{noon, event}));
    }
}

template <class Word>
void pin_words(std::string_view first_words) {
    std::string words;
    for (const std::string_view word : codec::words_of<Word>.words) words += std::string(word) + ' ';
    EXPECT_EQ(words.substr(0, first_words.size()), first_words);
}

/// Records hold these as numbers, so a new word goes at the end.
TEST(PinnedBytes, OfEveryWord) {
    pin_words<Variant>("tictactoe gomoku freestyle standard renju caro ");
    pin_words<OpeningRule>("none swap2 taraguchi10 ");
    pin_words<OpeningOption>("x o place_two propose ");
    pin_words<Side>("x o ");
    pin_words<Level>("random easy medium hard max ");
    pin_words<Reason>("line full resign timeout abandoned agreed aborted ");
    pin_words<OfferKind>("draw takeback rematch ");
    pin_words<InvitationState>("open started withdrawn declined expired ");
    pin_words<PairingSystem>("swiss round_robin ladder ");
    pin_words<TournamentState>("open running paused finished ");
    pin_words<EntrantStatus>("playing absent left removed ");
}

TEST(PinnedBytes, OfASummary) {
    const Summary summary{.game = game,
                          .rules = all_settings().rules,
                          .is_rated = true,
                          .opening_rule = OpeningRule::Swap2,
                          .is_listed = true,
                          .players = ann_and_a_bot(),
                          .colours = {Side::O},
                          .ply = {31},
                          .started_at = noon,
                          .ending = Ending{Seat::Second, Reason::Resign, noon + 1min},
                          .ratings = BySeat<int>{1500, 1662},
                          .rating_change = BySeat<int>{-162, 162}};
    pin(summary,
        "03080204040f060e080504010601090c0304020506010504026304040b0202010d02021f0e80f89a89aa34110b020104"
        "0206e0cc9e89aa341201150602dc0b04fe0c170e02defeffffffffffffff0104a201e30f3a24",
        {7});
    EXPECT_EQ(encode_summary(summary), stored::encode(summary, {7}));
}

TEST(PinnedBytes, OfMail) {
    pin(Begun{game, {.seed = 42}, noon, {presence(), {}}, {link}, link},
        "0207051203080306040306030803050403000500082a0680f89a89aa340921031b0205040907050303416e6e09050202"
        "04ac020a80f89a89aa340c01050207000b05020204ac020d05020204ac029c505c47");
    pin(PresenceChanged{presence(), {game, GameId{8}}, {game}},
        "031b0205040907050303416e6e0905020204ac020a80f89a89aa340c01040704080607473b805e");
    pin(Letter{game, LogPosition{3}, link.connection, "{}"}, "0207040306ac0209027b7d73279498");
    pin(players::Told{link.connection, "{}", true}, "02ac0205027b7d0601be4c0346");
    pin(lobby::WaitEnded{link.connection, lobby::WaitEnded::Cause::Outage}, "02ac020401aa11962c");
    EXPECT_EQ(
        (std::vector{Begun::kind, PresenceChanged::kind, Letter::kind, players::Told::kind, lobby::WaitEnded::kind}),
        (std::vector<std::string_view>{"game begun", "presence changed", "letter", "told", "wait ended"}));
}

TEST(PinnedBytes, OfAWait) {
    pin(lobby::Wait{lobby::Wait::Role::Guest,
                    {"room a"},
                    {ann, link, true, true, true},
                    all_settings(),
                    Side::O,
                    {"room b"},
                    {"192.0.2.1", true, 1662, noon}},
        "020305080306726f6f6d2061070f02050505020204ac02060108010a01091d03080204040f060e0805050702e0a71204"
        "d00f07040207040608010a020a010d080306726f6f6d20620f1703093139322e302e322e31040106fe0c0880f89a89aa"
        "345a858f5a");
}

TEST(PinnedBytes, OfTheRetentionClock) {
    pin(RetentionClock::State{noon, 1h}, "0280f89a89aa340480dddb0194158dff");
}

/// These go through their tables, since the row decides the key of the checksum.
TEST(PinnedBytes, OfAPlayersRows) {
    test::Simulation simulation;
    Sql& sql = simulation.sql();
    std::int64_t last_moment = 0;
    Transaction transaction(sql, nullptr, last_moment, noon);
    players::add_player(sql, ann, profile(), std::nullopt);
    players::add_account(transaction, ann, "Ann", "$argon2id$");
    players::write_token(sql, ann, {"hash", "phone", noon, noon + 1h, true});
    ratings::write_rating(sql, ann, Variant::Renju, {{1662.25, 290.5, 0.0625}, 1, noon}, true);
    EXPECT_EQ(hex(sql.run("SELECT record FROM ratings").at(0)[0].bytes),
              "0280bdc8aeb0300480f29899ba0806a0d9e61d08010a80f89a89aa345f529560");
    EXPECT_EQ(hex(sql.run("SELECT profile FROM players").at(0)[0].bytes), "0303e5ae890503416e6e0601311665d1");
    EXPECT_EQ(hex(sql.run("SELECT record FROM accounts").at(0)[0].bytes),
              "032049915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1050a246172676f6e326964240680"
              "f89a89aa34073d9f3d");
    EXPECT_EQ(hex(sql.run("SELECT record FROM tokens").at(0)[0].bytes),
              "030468617368050570686f6e650680f89a89aa340880d5f68aaa340a01e2be3061");
}

TEST(PinnedBytes, OfAnInvitation) {
    test::Simulation simulation;
    std::int64_t last_moment = 0;
    Transaction transaction(simulation.sql(), nullptr, last_moment, noon);
    const lobby::Invitation invitation{
        "abcdefghjk", InvitationState::Started, ann, PlayerId{6}, true, Side::O, {}, noon, game};
    lobby::add_invitation(transaction, invitation);
    EXPECT_EQ(hex(transaction.run("SELECT record FROM invitations").at(0)[0].bytes),
              "030a61626364656667686a6b0401060508060a010c010f0803060403060308031080f89a89aa3412077130d402");
    pin(lobby::NamedInvitation{{.room = "a"}, {"Ann"}, {"Bo"}},
        "030d0301610f08030604030603080305050303416e6e07040302426ff1346c8a");
}

TEST(PinnedBytes, OfAReviewAndItsId) {
    const PlayedMoves played{{Variant::Renju, 15, 14, 5}, {{7, 6}, {0, 1}}};
    const reviews::Review review{
        played.rules, played.moves, OpeningRule::Swap2, {{625, "\x07\x05", MoveVerdict::MissedWin, -3}}};
    pin(review, "03080204040f060e0805050402070406050204010601091402f10405020705060008fdffffffffffffffff0117ca3622",
        {7});
    EXPECT_EQ(reviews::encode_review(review, reviews::id_of(game)), stored::encode(review, {7}));
    EXPECT_EQ(reviews::to_text(reviews::id_of(played)), "5ntjb0msryq02");
}

TEST(PinnedBytes, OfATournamentsGame) {
    pin(event::Started{.tournament = TournamentId{7}}, "030803060403060308030504030005001007caed7567");
    pin(event::Ended{.is_no_show = true}, "0801d375c5d8");
    pin(Summary{.tournament = TournamentId{7}}, "03060403060308030904030005000b000d0018077bd0fbc6");
}

TEST(PinnedBytes, OfATournamentsRows) {
    using namespace tournaments;
    test::Simulation simulation;
    Sql& sql = simulation.sql();
    std::int64_t last_moment = 0;
    Transaction transaction(sql, nullptr, last_moment, noon);
    constexpr PlayerId bo{6};
    const Tournament cup{TournamentId{7},
                         Version{1},
                         "Cup",
                         PairingSystem::Ladder,
                         {},
                         ann,
                         3,
                         2,
                         true,
                         true,
                         noon,
                         30s,
                         noon + 1ms,
                         TournamentState::Paused,
                         noon + 2ms,
                         4,
                         noon + 3ms,
                         6,
                         7,
                         8,
                         9,
                         10,
                         11,
                         12};
    add_tournament(transaction, cup, "192.0.2.1");
    write_entrant(sql, cup,
                  {ann, 2, Level::Max, EntrantStatus::Removed, true, LadderForm{1, 2, 3, noon, -1, {bo, PlayerId{8}}}});
    write_pairing(sql, cup, {9, 2, 8, {bo, ann}, 1, GameId{42}, BySeat<Points>{one_point, no_points}, true});
    write_meeting(sql, cup, {{ann, bo}, 6, {{2 * one_point, 1, 2, 3}, {}}});
    write_draw(sql, cup.id, {{{ann, bo}}});
    write_entry_list(sql, cup.id, {"Ann"});
    const auto record_in = [&](const std::string& table) {
        return hex(sql.run("SELECT record FROM " + table).at(0)[0].bytes);
    };
    EXPECT_EQ(record_in("tournaments"),
              "030343757004020708030604030603080308050a030c020e0110011280f89a89aa3414b0ea011681f89a89aa3418021a"
              "82f89a89aa341c041e83f89a89aa342006220724082609280a2a0b2c0ce8002c85");
    EXPECT_EQ(record_in("entrants"),
              "02050402060408030a010d1c0201040206030880f89a89aa340affffffffffffffffff010c060c08bc95af70");
    EXPECT_EQ(record_in("pairings"), "0209040206080904020604050a010c2a0f060302020405001001cb5a3069");
    EXPECT_EQ(record_in("meetings"), "03040205040604060710030a0302020804010602080305020300367aeb0e");
    EXPECT_EQ(record_in("draws"), "0304020504069f31299f");
    EXPECT_EQ(record_in("entry_lists"), "030c49915e0d7d4b402e3017d010105f01c5");
    pin(PartTaken{link.connection, cup.id}, "02ac0204079fb4f5c5");
    EXPECT_EQ(PartTaken::kind, "part taken");
}

TEST(PinnedBytes, OfSqlitesLogAndJournal) {
    test::Simulation simulation;
    std::int64_t last_moment = 0;
    Transaction transaction(simulation.sql(), nullptr, last_moment, noon);
    const auto logs = make_sqlite_logs();
    logs->start(transaction, game, "start", {});
    logs->start(transaction, GameId{300}, "start", {});
    Append first{.game = game, .position = LogPosition{1}, .bytes = "a"};
    Append second{.game = GameId{300}, .position = LogPosition{1}, .bytes = "bb"};
    logs->append(transaction, std::array{&first, &second});
    const SqlRow row = transaction.run("SELECT games, events, games_again FROM journal").at(0);
    EXPECT_EQ(hex(row[0].bytes), "07ac02234dfb33");
    EXPECT_EQ(hex(row[1].bytes), "0161026262");
    EXPECT_EQ(row[2].bytes, row[0].bytes);
    EXPECT_EQ(hex(pack_log(std::vector<std::string>{"a", "bb"})), "0161026262");
}

using PinnedMail = test::StoreTest;
ON_POSTGRES(PinnedMail);

/// These two kinds are private to their files, so they are caught on their way to another server.
TEST_P(PinnedMail, ThatClosesAConnectionOrTellsOfAnInvitation) {
    test::Simulation simulation({.dialect = GetParam(), .servers = 2});
    test::TestClient older(simulation, 1);
    test::TestClient newer(simulation, 0);
    const auto mail_after = [&](const Request& request, std::string_view kind) {
        newer.submit(request);
        simulation.server(0).step_store();
        const SqlRows rows = simulation.sql().run("SELECT bytes FROM mail WHERE kind = $1 ORDER BY number", {kind});
        simulation.settle();
        return rows.at(0)[0].bytes;
    };
    const std::string token = older.hello().token;
    EXPECT_EQ(hex(mail_after(request::Hello{.token = token, .shared = true}, "dismissed")), "020204a11fe176d0ac");

    test::TestClient tab(simulation, 1);
    tab.ask<message::Welcome>(request::Hello{.token = token, .shared = true});
    // The invitation's own bytes, with its made-up code, are pinned above.
    const std::string changed = mail_after(request::Invite{}, "invitation changed");
    std::string_view fields = stored::verify_checksum(changed, {});
    EXPECT_EQ(stored::take_number(fields), 3U);
    stored::take_bytes(fields);
    EXPECT_EQ(hex(std::string(fields)), "0404");
}

}  // namespace
}  // namespace inarow::games::pinned_test
