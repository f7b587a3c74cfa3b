#include "clients/gomocup/brain.hpp"

#include <utility>

#include "clients/gomocup/words.hpp"

namespace inarow::gomocup {
namespace {

constexpr const char* not_started = "there is no board yet: send START first";

std::string error_line(const std::string& cause) {
    return "ERROR " + cause;
}

Owner owner_of(const std::string& word) {
    if (word != "1" && word != "2") throw Refusal("a stone's owner is 1 or 2");
    return word == "1" ? Owner::Brain : Owner::Opponent;
}

}  // namespace

Brain::Brain(std::string version, std::uint64_t seed, Clock clock)
    : version_(std::move(version)), prng_(seed), clock_(std::move(clock)) {}

std::optional<std::string> Brain::answer(std::string_view line) {
    Words words = words_of(line);
    if (words.empty()) return std::nullopt;
    // A word that is missing reads as empty, and is refused like any other that makes no sense.
    words.resize(3);
    if (words[0] == "end") {
        ended_ = true;
        return std::nullopt;
    }
    if (words[0] == "info") {
        const auto warning = settings_.set(words[1], words[2]);
        return warning ? std::optional("MESSAGE " + *warning) : std::nullopt;
    }
    try {
        return listing_ ? continue_listing(words) : execute(words);
    } catch (const Refusal& refusal) {
        return error_line(refusal.what());
    }
}

std::optional<std::string> Brain::execute(const Words& words) {
    const std::string& command = words[0];
    const auto length = [&](std::size_t index) { return parse_number(words[index]).value_or(0); };
    const auto cell = [&] { return board().cell_at(words[1], words[2]); };
    if (command == "about") return R"(name="inarow", version=")" + version_ + '"';
    if (command == "start") return start({length(1), length(1)});
    if (command == "rectstart") return start({length(1), length(2)});
    if (command == "restart") return start(board());
    if (command == "begin") return move_on(board());
    if (command == "turn") {
        Stones next = board();
        next.add(cell(), Owner::Opponent);
        return move_on(std::move(next));
    }
    if (command == "play") {
        board().add(cell(), Owner::Brain);
        return coordinates(cell());
    }
    if (command == "takeback") {
        board().remove(cell());
        return "OK";
    }
    if (command == "board") {
        listing_ = {stones_, stones_ ? "" : error_line(not_started)};
        if (stones_) listing_->stones->clear();
        return std::nullopt;
    }
    if (command == "swap2board") {
        listing_ = {std::nullopt, "UNKNOWN swap2 is not supported"};
        return std::nullopt;
    }
    return "UNKNOWN command";
}

std::optional<std::string> Brain::continue_listing(const Words& words) {
    if (words[0] == "done") {
        const Listing listing = *std::exchange(listing_, std::nullopt);
        return listing.stones ? move_on(*listing.stones) : listing.failure;
    }
    try {
        if (auto& stones = listing_->stones) {
            const Cell cell = stones->cell_at(words[0], words[1]);
            stones->add(cell, owner_of(words[2]));
        }
    } catch (const Refusal& refusal) {
        listing_ = {std::nullopt, error_line(refusal.what())};
    }
    return std::nullopt;
}

std::string Brain::start(Stones stones) {
    stones.clear();
    stones_ = std::move(stones);
    settings_.start_game();
    return "OK";
}

std::string Brain::move_on(Stones stones) {
    const Milliseconds asked = clock_();
    const Position position = stones.position(settings_.variant());
    if (position.outcome()) throw Refusal("there is no legal move left");
    if (table_bytes_ != settings_.table_bytes()) {
        table_bytes_ = settings_.table_bytes();
        bot_.emplace(table_bytes_);
    }
    const Milliseconds allowed = settings_.thinking_time();
    const Cell cell = bot_->choose(position, Level::Max, prng_.next(),
                                   [&] { return allowed > Milliseconds::zero() ? (clock_() - asked) / allowed : 1.0; });
    stones.add(cell, Owner::Brain);
    stones_ = std::move(stones);
    settings_.spend(clock_() - asked);
    return coordinates(cell);
}

Stones& Brain::board() {
    if (!stones_) throw Refusal(not_started);
    return *stones_;
}

}  // namespace inarow::gomocup
