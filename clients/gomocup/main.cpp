#include <chrono>
#include <exception>
#include <iostream>
#include <random>
#include <string_view>

#include "clients/gomocup/brain.hpp"
#include "clients/gomocup/words.hpp"

namespace {

constexpr const char* help =
    R"(inarow's strongest bot, as an engine for c-gomoku-cli, Piskvork and other Gomocup managers.

Usage: pbrain-inarow [--help] [--version]

It reads the Gomocup protocol on standard input, and takes its rule, time and memory
limits from INFO commands. To try it, type:

  START 15
  TURN 7,7
  END
)";

void converse() {
    using namespace inarow::gomocup;
    const auto started = std::chrono::steady_clock::now();
    Brain brain(INAROW_VERSION, std::random_device{}(),
                [started] { return Milliseconds(std::chrono::steady_clock::now() - started); });
    while (!brain.has_ended() && std::cout) {
        const auto line = read_line(std::cin);
        if (!line) return;
        if (const auto reply = brain.answer(*line)) std::cout << *reply << '\n' << std::flush;
    }
}

}  // namespace

int main(int argc, char** argv) try {
    const std::string_view flag = argc == 2 ? argv[1] : "";
    if (argc <= 1) {
        converse();
    } else if (flag == "--help" || flag == "-h") {
        std::cout << help;
    } else if (flag == "--version") {
        std::cout << "pbrain-inarow " INAROW_VERSION "\n";
    } else {
        std::cerr << "pbrain-inarow: the only arguments are --help and --version; settings come from INFO commands\n";
        return 2;
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << "pbrain-inarow: " << error.what() << '\n';
    return 1;
}
