#include "tests/engine/naive.hpp"

#include <algorithm>
#include <array>

namespace inarow::test {
namespace {

constexpr std::array<Cell, 4> line_steps{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};

Cell along(Cell cell, Cell line_step, int count) {
    return {cell.row + count * line_step.row, cell.col + count * line_step.col};
}

}  // namespace

char NaiveBoard::get(Cell cell) const {
    const bool inside = cell.row >= 0 && cell.row < rules_.rows && cell.col >= 0 && cell.col < rules_.cols;
    return inside ? cells_[cell.row * rules_.cols + cell.col] : ' ';
}

void NaiveBoard::put(Cell cell, char mark) {
    cells_[cell.row * rules_.cols + cell.col] = mark;
}

std::vector<std::vector<Cell>> NaiveBoard::winning_runs(char mark) const {
    const char enemy = mark == 'x' ? 'o' : 'x';
    const bool exact = rules_.variant == Variant::Standard || rules_.variant == Variant::Caro ||
                       (rules_.variant == Variant::Renju && mark == 'x');
    std::vector<std::vector<Cell>> runs;
    for (int index = 0; index < rules_.rows * rules_.cols; ++index) {
        const Cell start{index / rules_.cols, index % rules_.cols};
        for (const Cell line_step : line_steps) {
            const char before = get(along(start, line_step, -1));
            if (before == mark) continue;
            int length = 0;
            while (get(along(start, line_step, length)) == mark) ++length;
            if (exact ? length != rules_.k : length < rules_.k) continue;
            if (rules_.variant == Variant::Caro && before == enemy && get(along(start, line_step, length)) == enemy)
                continue;
            auto& run = runs.emplace_back();
            for (int i = 0; i < length; ++i) run.push_back(along(start, line_step, i));
        }
    }
    return runs;
}

int NaiveBoard::run_through(Cell cell, Cell line_step) const {
    while (get(along(cell, line_step, -1)) == 'x') cell = along(cell, line_step, -1);
    int length = 0;
    while (get(along(cell, line_step, length)) == 'x') ++length;
    return length;
}

bool NaiveBoard::in_five(Cell cell) const {
    return std::ranges::any_of(line_steps, [&](Cell line_step) { return run_through(cell, line_step) == 5; });
}

std::vector<NaiveBoard::Four> NaiveBoard::fours_through(Cell cell, Cell line_step) const {
    std::vector<Four> fours;
    for (int start = -4; start <= 0; ++start) {
        int marks = 0;
        for (int i = start; i < start + 5; ++i) marks += int{get(along(cell, line_step, i)) == 'x'};
        if (marks != 4) continue;
        if (get(along(cell, line_step, start - 1)) == 'x' || get(along(cell, line_step, start + 5)) == 'x') continue;
        std::vector<Cell> stones;
        int gaps = 0;
        for (int i = start; i < start + 5; ++i) {
            if (get(along(cell, line_step, i)) == 'x') stones.push_back(along(cell, line_step, i));
            if (get(along(cell, line_step, i)) == '.') ++gaps;
        }
        if (gaps != 1) continue;
        const auto same = std::ranges::find(fours, stones, &Four::stones);
        ++(same != fours.end() ? *same : fours.emplace_back(Four{stones})).completions;
    }
    return fours;
}

bool NaiveBoard::is_three(Cell cell, Cell line_step) {
    for (int offset = -4; offset <= 4; ++offset) {
        const Cell fourth = along(cell, line_step, offset);
        if (get(fourth) != '.') continue;
        put(fourth, 'x');
        const bool straight = std::ranges::any_of(fours_through(cell, line_step), [&](const Four& four) {
            return four.completions == 2 && std::ranges::count(four.stones, fourth) == 1;
        });
        const bool extends = straight && !in_five(fourth);
        put(fourth, '.');
        if (extends && !foul(fourth)) return true;
    }
    return false;
}

std::optional<Foul> NaiveBoard::foul(Cell cell) {
    put(cell, 'x');
    std::size_t fours = 0;
    for (const Cell line_step : line_steps) fours += fours_through(cell, line_step).size();
    std::optional<Foul> found;
    if (in_five(cell)) {
        found = std::nullopt;
    } else if (std::ranges::any_of(line_steps, [&](Cell line_step) { return run_through(cell, line_step) > 5; })) {
        found = Foul::Overline;
    } else if (fours >= 2) {
        found = Foul::DoubleFour;
    } else if (std::ranges::count_if(line_steps, [&](Cell line_step) { return is_three(cell, line_step); }) >= 2) {
        found = Foul::DoubleThree;
    }
    put(cell, '.');
    return found;
}

std::set<Cell> naive_images(const Position& position, Cell from) {
    // The picture is the stones in playing order and then `from`. Its first cell must slide onto some stone.
    std::set<Cell> images;
    std::vector<Cell> picture = position.moves();
    picture.push_back(from);
    for (int turn = 0; turn < 8; ++turn) {
        for (Cell& cell : picture) cell = {cell.col, -cell.row};
        if (turn == 4) {
            for (Cell& cell : picture) cell.col = -cell.col;
        }
        for (const Cell anchor : position.moves()) {
            const auto slid = [&](Cell cell) {
                return Cell{cell.row - picture.front().row + anchor.row, cell.col - picture.front().col + anchor.col};
            };
            bool covers = position.contains(slid(picture.back()));
            for (std::size_t i = 0; i + 1 < picture.size(); ++i) {
                const Cell image = slid(picture[i]);
                covers = covers && position.contains(image) && position.at(image) == position.at(position.moves()[i]);
            }
            if (covers) images.insert(slid(picture.back()));
        }
    }
    return images;
}

}  // namespace inarow::test
