// The job that moves a tournament on: it starts it on time, pairs its rounds, starts their games and ends what must
// end.
//
// It reads and pairs on the reader's thread, and stores a few games at a time so that no move waits long for it. Each
// piece checks that it is still wanted, so the job can be cut off anywhere and run again.
#pragma once

#include "server/games/games.hpp"
#include "server/tournaments/agenda.hpp"
#include "server/tournaments/edit.hpp"
#include "server/tournaments/mirrors.hpp"

namespace inarow::tournaments {

class Director {
public:
    Director(const games::Config& config, EventLoop& loop, Store& store, Reader& reader, Metrics& metrics,
             Mirrors& mirrors, games::Games& games);

    jobs::Queue& queue() { return queue_; }

private:
    /// Gives whether the job should go on.
    using Piece = std::function<bool(Edit&)>;

    Async<std::monostate> run(EventLoop& loop, jobs::Subject subject);
    /// Does what the time alone calls for.
    [[nodiscard]] Situation keep_time(Edit& edit) const;
    Async<bool> end_games(EventLoop& loop, TournamentId id, const Agenda& agenda);
    Async<bool> start_games(EventLoop& loop, TournamentId id, const Agenda& agenda);
    bool start_boards(Edit& edit, const Agenda& agenda, std::size_t from, std::size_t to);
    Async<bool> change(EventLoop& loop, TournamentId id, const Piece& piece);
    void count_result(Transaction& transaction, const games::Summary& summary);

    Millis wait_for_absent_;
    Store& store_;
    Reader& reader_;
    Mirrors& mirrors_;
    games::Games& games_;
    jobs::Queue queue_;
};

}  // namespace inarow::tournaments
