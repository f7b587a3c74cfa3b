#pragma once

#include <optional>
#include <string>

#include "clients/console/terminal.hpp"
#include "protocol/messages.hpp"

namespace inarow::console {

/// Shows one game to a player or a watcher. It prints each change once, and nothing for a message that repeats one.
class GameView {
public:
    /// Prints the heading and the board.
    GameView(Terminal& terminal, message::Game game);

    void update(const message::Game& game);
    void update(const message::Moved& moved);
    void update(const message::Presence& presence);
    void update(const message::Renamed& renamed);
    void draw();

    /// Prints any delayed notice of an absence, and returns when to be called again for one or for a running clock.
    std::optional<Instant> tick();
    [[nodiscard]] std::string prompt(bool online) const;

    [[nodiscard]] const message::Game& game() const { return game_; }
    [[nodiscard]] bool over() const { return game_.result.has_value(); }
    [[nodiscard]] bool my_turn() const { return game_.you && game_.turn == game_.you; }
    [[nodiscard]] std::string name(Side side) const;
    [[nodiscard]] std::string name(Cell cell) const;

private:
    bool follow_colours(std::optional<Side> you, const std::optional<BySide<message::Player>>& players);
    void show_settled_colours(const message::OpeningStep& before);
    [[nodiscard]] Side last_stone() const;
    /// `mover` is the colour that whoever placed the stone holds now.
    void show_last_move(std::optional<Side> mover);
    void show_result();
    void note_forfeit(Side side, std::optional<Millis> in);
    void show_presence(Side side);
    [[nodiscard]] Millis elapsed() const;
    [[nodiscard]] Millis time_left(Side side) const;

    Terminal& terminal_;
    message::Game game_;
    Instant clock_read_ = now();
    BySide<bool> shown_as_away_;
    BySide<Instant> forfeit_at_;
    /// After a restart everyone is away for a moment, which is not worth a line unless it lasts until then.
    std::optional<Instant> absences_due_;
};

}  // namespace inarow::console
