#include "records/record.hpp"

namespace inarow {

Record record_of(const message::Game& game) {
    Record record{.rules = game.rules,
                  .names = {game.players.x.name, game.players.o.name},
                  .moves = game.moves,
                  .opening_rule = game.opening_rule};
    if (game.result) record.ending = Conclusion{game.result->winner, game.result->reason};
    for (const auto& moment : {game.started_at, game.finished_at}) {
        if (!moment) continue;
        const std::string time = to_rfc3339(*moment);
        const std::string day = time.substr(0, time.find('T'));
        if (day != record.dates) record.dates.append(record.dates.empty() ? "" : ",").append(day);
    }
    return record;
}

std::string forfeit_comment(std::optional<Side> loser, std::string_view cause) {
    std::string comment = "Both lose: ";
    if (loser) comment = loser == Side::X ? "Black loses: " : "White loses: ";
    return comment.append(cause);
}

std::optional<std::string_view> forfeit_cause(const Record& record) {
    if (!record.ending) return std::nullopt;
    const auto& [winner, reason] = *record.ending;
    if (!winner && reason != Reason::Aborted) return std::nullopt;
    const std::string start = forfeit_comment(winner ? std::optional(other(*winner)) : std::nullopt, "");
    if (!record.comment.starts_with(start)) return std::nullopt;
    return std::string_view(record.comment).substr(start.size());
}

Position final_position(const Record& record) {
    Position position(record.rules);
    for (const Cell move : record.moves) position.play(move);
    return position;
}

std::string_view verdict(const Record& record) {
    if (!record.ending || record.ending->reason == Reason::Aborted) return "Unfinished";
    if (!record.ending->winner) return "Draw";
    return record.ending->winner == Side::X ? "x wins" : "o wins";
}

}  // namespace inarow
