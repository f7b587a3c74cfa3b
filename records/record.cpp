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
