#include "tests/engine/shared_data.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>

#include <nlohmann/json.hpp>

namespace inarow::test {
namespace {

using nlohmann::json;

std::vector<json> read_lines(const std::string& name) {
    std::ifstream file("../shared/data/" + name);
    std::vector<json> lines;
    for (std::string line; std::getline(file, line);) lines.push_back(json::parse(line));
    return lines;
}

std::vector<Cell> cells_of(const json& names) {
    std::vector<Cell> cells;
    for (const json& name : names) cells.push_back(parse_cell(name.get<std::string>()).value());
    return cells;
}

Rules rules_of(const json& line, Variant variant) {
    return {variant, line.value("rows", 15), line.value("cols", 15), 5};
}

Foul first_foul(const json& names) {
    // A single name iterates as a list of one.
    const auto lists = [&](const char* name) { return std::find(names.begin(), names.end(), name) != names.end(); };
    if (lists("overline")) return Foul::Overline;
    return lists("double_four") ? Foul::DoubleFour : Foul::DoubleThree;
}

}  // namespace

std::vector<FoulCase> foul_cases() {
    std::vector<FoulCase> cases;
    for (const json& line : read_lines("renju-forbidden.jsonl")) {
        FoulCase found{position_after(rules_of(line, Variant::Renju), cells_of(line.at("moves"))), {}};
        for (const auto& item : line.at("forbidden").items()) {
            found.fouls.emplace_back(parse_cell(item.key()).value(), first_foul(item.value()));
        }
        std::ranges::sort(found.fouls);
        cases.push_back(std::move(found));
    }
    return cases;
}

std::vector<FinishedGame> finished_games() {
    const std::map<std::string, Variant> variants{
        {"freestyle", Variant::Freestyle}, {"standard", Variant::Standard}, {"caro", Variant::Caro}};
    std::vector<FinishedGame> games;
    for (const json& line : read_lines("results.jsonl")) {
        FinishedGame game{rules_of(line, variants.at(line.at("variant").get<std::string>())),
                          cells_of(line.at("moves"))};
        if (!line.at("winner").is_null()) game.winner = line.at("winner") == "x" ? Side::X : Side::O;
        games.push_back(std::move(game));
    }
    return games;
}

std::vector<Tactic> tactics() {
    std::vector<Tactic> found;
    for (const json& line : read_lines("tactics.jsonl")) {
        found.push_back({position_after(rules_of(line, Variant::Freestyle), cells_of(line.at("moves"))),
                         line.at("win_in").get<int>(), cells_of(line.at("best"))});
    }
    return found;
}

std::vector<Position> costly_renju_positions() {
    std::vector<Position> found;
    for (const json& line : read_lines("costly-renju.json")) {
        found.push_back(position_after(rules_of(line, Variant::Renju), cells_of(line.at("moves"))));
    }
    return found;
}

std::vector<Cell> parse_cells(const std::string& text) {
    std::istringstream words(text);
    std::vector<Cell> cells;
    for (std::string word; words >> word;) cells.push_back(parse_cell(word).value());
    return cells;
}

Position position_after(const Rules& rules, const std::vector<Cell>& moves) {
    Position position(rules);
    for (const Cell cell : moves) {
        if (position.legality(cell) != Legality::Legal) throw std::invalid_argument(to_string(cell) + " is not legal");
        position.play(cell);
    }
    return position;
}

}  // namespace inarow::test
