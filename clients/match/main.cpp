#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <sys/ioctl.h>
#include <unistd.h>

#include "clients/connection/event_loop.hpp"
#include "clients/match/archive.hpp"
#include "clients/match/errors.hpp"
#include "clients/match/match.hpp"
#include "clients/match/options.hpp"
#include "clients/match/report.hpp"
#include "clients/match/supervisor.hpp"
#include "protocol/text.hpp"

namespace inarow::match {
namespace {

using connection::Instant;
using connection::now;

/// Draws the progress bar on standard error, if that is a terminal.
class Progress {
public:
    Progress(const Plan& plan, bool wanted) : plan_(plan), shown_(wanted && isatty(STDERR_FILENO) != 0) {}

    void draw(const Standings& standings) {
        if (!shown_ || (now() < next_ && standings.games() < plan_.game_count())) return;
        next_ = now() + Millis(50);
        winsize window{};
        ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
        const std::size_t width = window.ws_col > 0 ? window.ws_col - 1U : 79U;
        std::fprintf(stderr, "\r%s\x1B[K", progress_bar(plan_, standings, width).c_str());
    }

    void erase() const {
        if (shown_) std::fputs("\r\x1B[K", stderr);
    }

private:
    const Plan& plan_;
    bool shown_;
    Instant next_;
};

int run(Options options) {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGCHLD, SIG_DFL);  // If it came to us ignored, no supervisor could learn an exit status.
    std::optional<Archive> archive;
    if (options.out) archive.emplace(*options.out);

    Progress progress(options.plan, !options.json);
    progress.draw({});
    const GameObserver observer{
        .on_game =
            [&](const PlayedGame& game, const Standings& standings) {
                if (archive) archive->save(game.pairing.number, game.record);
                progress.draw(standings);
            },
        .on_errors =
            [&](std::size_t game, std::size_t entrant, const std::string& text) {
                if (archive) archive->save_errors(game, options.plan, entrant, text);
            },
    };
    const MatchResult result = run_match(options.plan, observer);
    progress.erase();

    if (!result.failure || result.standings.games() > 0) {
        const auto report = options.json ? json_report : text_report;
        if (std::fputs(report(options.plan, result.standings).c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot write the result");
        }
    }
    if (result.failure) std::rethrow_exception(result.failure);
    return result.signal == 0 ? EXIT_SUCCESS : 128 + result.signal;
}

}  // namespace
}  // namespace inarow::match

int main(int argc, char** argv) {
    using namespace inarow::match;
    try {
        if (argc > 4 && argv[1] == supervisor_flag) return supervise(argv + 2);
        auto options = parse_options(argc, argv);
        return options ? run(std::move(*options)) : EXIT_SUCCESS;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "inarow-match: %s\n", inarow::printable(error.what()).c_str());
        return dynamic_cast<const UsageError*>(&error) != nullptr ? 2 : EXIT_FAILURE;
    }
}
