// Prints a line for each of this processor's instruction sets, with a number that depends on the network's every
// judgement in some searches. It needs only the engine, so it builds for any processor.

#include <iostream>
#include <memory>

#include "engine/bot.hpp"
#include "engine/network/kernels.hpp"
#include "engine/search/search.hpp"

namespace inarow::test {
namespace {

std::uint64_t digest_of(const network::Kernels& kernels) {
    const auto board = std::make_unique<search::Board>();
    std::uint64_t digest = 0;
    for (const Rules& rules :
         {default_rules(Variant::Freestyle), default_rules(Variant::Standard), default_rules(Variant::Renju),
          default_rules(Variant::Caro), Rules{Variant::Gomoku, 7, 11, 5}, Rules{Variant::Freestyle, 26, 26, 5}}) {
        search::Model model = search::Model::strongest(rules);
        model.kernels = &kernels;
        search::TranspositionTable table(std::size_t{1} << 18);
        Position position(rules);
        while (position.ply().count < 6) position.play(random_move(position, 1));
        while (position.ply().count < 30 && !position.outcome()) {
            board->set(position, model);
            const search::Result result = search::find_move(position, *board, table, {.nodes = 1000});
            for (const std::int64_t number : {std::int64_t{result.score}, result.nodes}) {
                digest = digest * 1'000'003 + static_cast<std::uint64_t>(number);
            }
            position.play(result.move);
        }
    }
    return digest;
}

}  // namespace
}  // namespace inarow::test

int main() {
    for (const auto* kernels : inarow::network::usable_kernels()) {
        std::cout << kernels->name << ' ' << inarow::test::digest_of(*kernels) << '\n';
    }
}
