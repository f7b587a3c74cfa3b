#include "tests/engine/naive.hpp"

#include <algorithm>
#include <array>

namespace inarow::test {
namespace {

constexpr std::array<Cell, 4> ways{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};

Cell along(Cell cell, Cell way, int count) {
    return {cell.row + count * way.row, cell.col + count * way.col};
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
        for (const Cell way : ways) {
            const char before = get(along(start, way, -1));
            if (before == mark) continue;
            int length = 0;
            while (get(along(start, way, length)) == mark) ++length;
            if (exact ? length != rules_.k : length < rules_.k) continue;
            if (rules_.variant == Variant::Caro && before == enemy && get(along(start, way, length)) == enemy) continue;
            auto& run = runs.emplace_back();
            for (int i = 0; i < length; ++i) run.push_back(along(start, way, i));
        }
    }
    return runs;
}

int NaiveBoard::run_through(Cell cell, Cell way) const {
    while (get(along(cell, way, -1)) == 'x') cell = along(cell, way, -1);
    int length = 0;
    while (get(along(cell, way, length)) == 'x') ++length;
    return length;
}

bool NaiveBoard::in_five(Cell cell) const {
    return std::ranges::any_of(ways, [&](Cell way) { return run_through(cell, way) == 5; });
}

std::vector<NaiveBoard::Four> NaiveBoard::fours_through(Cell cell, Cell way) const {
    std::vector<Four> fours;
    for (int start = -4; start <= 0; ++start) {
        if (get(along(cell, way, start - 1)) == 'x' || get(along(cell, way, start + 5)) == 'x') continue;
        std::vector<Cell> stones;
        int gaps = 0;
        for (int i = start; i < start + 5; ++i) {
            if (get(along(cell, way, i)) == 'x') stones.push_back(along(cell, way, i));
            if (get(along(cell, way, i)) == '.') ++gaps;
        }
        if (stones.size() != 4 || gaps != 1) continue;
        const auto same = std::ranges::find(fours, stones, &Four::stones);
        ++(same != fours.end() ? *same : fours.emplace_back(Four{stones})).completions;
    }
    return fours;
}

bool NaiveBoard::is_three(Cell cell, Cell way) {
    for (int offset = -4; offset <= 4; ++offset) {
        const Cell fourth = along(cell, way, offset);
        if (get(fourth) != '.') continue;
        put(fourth, 'x');
        const bool five = in_five(fourth);
        const bool straight = std::ranges::any_of(fours_through(cell, way), [&](const Four& four) {
            return four.completions == 2 && std::ranges::count(four.stones, fourth) == 1;
        });
        put(fourth, '.');
        if (straight && !five && !foul(fourth)) return true;
    }
    return false;
}

std::optional<Foul> NaiveBoard::foul(Cell cell) {
    put(cell, 'x');
    std::size_t fours = 0;
    for (const Cell way : ways) fours += fours_through(cell, way).size();
    std::optional<Foul> found;
    if (in_five(cell)) {
        found = std::nullopt;
    } else if (std::ranges::any_of(ways, [&](Cell way) { return run_through(cell, way) > 5; })) {
        found = Foul::Overline;
    } else if (fours >= 2) {
        found = Foul::DoubleFour;
    } else if (std::ranges::count_if(ways, [&](Cell way) { return is_three(cell, way); }) >= 2) {
        found = Foul::DoubleThree;
    }
    put(cell, '.');
    return found;
}

}  // namespace inarow::test
