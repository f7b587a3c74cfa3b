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
    if (command == "board" || command == "swap2board") {
        listing_ = {stones_, stones_ ? "" : error_line(not_started), command == "swap2board"};
        if (stones_) listing_->stones->clear();
        return std::nullopt;
    }
    return "UNKNOWN command";
}

std::optional<std::string> Brain::continue_listing(const Words& words) {
    if (words[0] == "done") {
        const Listing listing = *std::exchange(listing_, std::nullopt);
        if (!listing.stones) return listing.failure;
        return listing.is_swap2 ? play_swap2(*listing.stones) : move_on(*listing.stones);
    }
    try {
        if (auto& stones = listing_->stones) {
            const Cell cell = stones->cell_at(words[0], words[1]);
            // Nobody owns the stones of an opening until `play_swap2` has chosen a colour.
            stones->add(cell, listing_->is_swap2 ? Owner::Opponent : owner_of(words[2]));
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
    const Pace pace = settings_.pace();
    const Cell cell =
        bot().choose(position, Level::Max, prng_.next(), time_used(asked, settings_.thinking_time(pace)), pace);
    stones.add(cell, Owner::Brain);
    stones_ = std::move(stones);
    settings_.spend(clock_() - asked);
    return coordinates(cell);
}

std::string Brain::play_swap2(Stones stones) {
    const Milliseconds asked = clock_();
    const std::vector<Cell> given = stones.cells();
    if (!given.empty() && given.size() != 3 && given.size() != 5) throw Refusal("SWAP2BOARD takes 0, 3 or 5 stones");
    Position position(stones.rules(settings_.variant()));
    OpeningState opening(OpeningRule::Swap2);
    for (const Cell cell : given) {
        if (position.ply().count == 3) opening.apply(position, OpeningOption::PlaceTwo);
        opening.apply(position, cell);
    }

    const SeatId seat = opening.to_act(position);
    std::string reply;
    while (opening.to_act(position) == seat) {
        // A choice of colour leaves time for the move that may follow it.
        const Milliseconds allowed = settings_.thinking_time(Pace::Spending) * (opening.options().empty() ? 1 : 0.5);
        const OpeningAction action = bot().act(position, opening, Level::Max, prng_.next(), time_used(asked, allowed));
        opening.apply(position, action);
        if (const auto* cell = std::get_if<Cell>(&action)) reply += (reply.empty() ? "" : " ") + coordinates(*cell);
    }

    stones.clear();
    for (const Cell cell : position.moves()) {
        stones.add(cell, position.at(cell) == opening.side_of(seat) ? Owner::Brain : Owner::Opponent);
    }
    stones_ = std::move(stones);
    settings_.spend(clock_() - asked);
    return reply.empty() ? "SWAP" : reply;
}

Bot::TimeUsed Brain::time_used(Milliseconds asked, Milliseconds allowed) const {
    return [this, asked, allowed] { return allowed > Milliseconds::zero() ? (clock_() - asked) / allowed : 1.0; };
}

Bot& Brain::bot() {
    if (table_bytes_ != settings_.table_bytes() || threads_ != settings_.threads()) {
        table_bytes_ = settings_.table_bytes();
        threads_ = settings_.threads();
        bot_.emplace(table_bytes_, threads_);
    }
    return *bot_;
}

Stones& Brain::board() {
    if (!stones_) throw Refusal(not_started);
    return *stones_;
}

}  // namespace inarow::gomocup
