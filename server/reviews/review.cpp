#include "server/reviews/review.hpp"

#include <algorithm>
#include <cmath>

#include "server/platform/db/failures.hpp"
#include "server/platform/secrets.hpp"

namespace inarow::reviews {
namespace {

constexpr double thousand = 1000;

MoveVerdict verdict_of(analysis::Verdict verdict) {
    if (verdict == analysis::Verdict::MissedWin) return MoveVerdict::MissedWin;
    return verdict == analysis::Verdict::Losing ? MoveVerdict::Losing : MoveVerdict::Mistake;
}

std::vector<Cell> unpack_line(std::string_view bytes) {
    std::vector<Cell> line;
    for (; bytes.size() >= 2; bytes.remove_prefix(2)) {
        line.push_back({static_cast<unsigned char>(bytes[0]), static_cast<unsigned char>(bytes[1])});
    }
    return line;
}

}  // namespace

ReviewId id_of(GameId game) {
    return ReviewId{static_cast<std::uint64_t>(game)};
}

ReviewId id_of(const PlayedMoves& played) {
    std::uint64_t bits = 0;
    for (const char byte : sha256(stored::encode(Review{played.rules, played.moves})).substr(0, sizeof bits)) {
        bits = (bits << 8) | static_cast<unsigned char>(byte);
    }
    return ReviewId{(bits >> 2) | static_cast<std::uint64_t>(first_id_of_bare_moves)};
}

std::optional<GameId> game_of(ReviewId id) {
    if (id >= first_id_of_bare_moves) return std::nullopt;
    return GameId{static_cast<std::uint64_t>(id)};
}

std::string to_text(ReviewId id) {
    const auto game = game_of(id);
    return game ? to_string(*game) : to_base32(static_cast<std::uint64_t>(id), 13);
}

void add_finding(Review& review, const analysis::ReviewedMove& move) {
    Finding& finding = review.findings.emplace_back();
    finding.win_thousandths = static_cast<int>(std::lround(move.win * thousand));
    for (const Cell cell : move.line) finding.line += {static_cast<char>(cell.row), static_cast<char>(cell.col)};
    finding.forced_in = move.forced_in;
    if (move.verdict && analysis::deserves_verdict(review.opening_rule, move.ply)) {
        finding.verdict = verdict_of(*move.verdict);
    }
}

message::Review review_view(ReviewId id, const Review& review) {
    message::Review view{to_text(id), game_of(id), review.is_done(), Ply{static_cast<int>(review.moves.size())}};
    for (const Finding& finding : review.findings) {
        const std::size_t index = view.moves.size();
        const std::vector<Cell> line = unpack_line(finding.line);
        view.moves.push_back({.ply = Ply{static_cast<int>(index) + 1},
                              .at = review.moves[index],
                              .win = finding.win_thousandths / thousand,
                              .best = line.front(),
                              .line = line,
                              .verdict = finding.verdict,
                              .forced_in = finding.forced_in});
    }
    return view;
}

std::string encode_review(const Review& review, ReviewId id) {
    return stored::encode(review, {static_cast<std::uint64_t>(id)});
}

Review decode_review(std::string_view bytes, ReviewId id) {
    auto review = stored::decode<Review>(bytes, {static_cast<std::uint64_t>(id)});
    const auto lacks_line = [](const Finding& finding) { return finding.line.size() < 2; };
    if (find_problem(review.rules) || review.findings.size() > review.moves.size() ||
        std::ranges::any_of(review.findings, lacks_line)) {
        throw Damaged("it is no review");
    }
    return review;
}

}  // namespace inarow::reviews
