#include "clients/load/pair.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "clients/load/game_checker.hpp"
#include "protocol/text.hpp"
#include "protocol/words.hpp"

namespace inarow::load {
namespace {

constexpr Millis pause_before_asking_again{200};
constexpr int longest_absence_ms = 100;

bool ends_wait(const Message& reply_to_cancel) {
    const auto* error = std::get_if<message::Error>(&reply_to_cancel);
    return error == nullptr || error->code == ErrorCode::NotWaiting;
}

}  // namespace

class Pair::Player {
public:
    Player(Pair& pair, Side side)
        : pair_(pair),
          context_(pair.context_),
          side_(side),
          checker_(context_.plan.rules, side),
          timer_(context_.loop) {
        connect();
        next_game();
    }

    void enter_phase() {
        if (context_.phase == Phase::Leaving && !checker_.in_play() && !finished_) return ask();
        take_turn();
    }

private:
    void take_turn() {
        const Ply ply = checker_.position().ply().next();
        if (!checker_.in_play() || checker_.position().turn() != side_ || ply == answered_) return;
        if (context_.phase == Phase::Seating || finished_) return;
        if (context_.phase == Phase::Leaving) {
            answered_ = ply;
            pair_.resigned_ = checker_.game();
            return client_->send(request::Resign{checker_.game()});
        }
        const auto instant = now();
        if (instant < pair_.next_move_due_)
            return timer_.start(pair_.next_move_due_ - instant, [this] { take_turn(); });
        // A game that fell behind may catch up by one move, not by a burst.
        pair_.next_move_due_ = std::max(pair_.next_move_due_ + pair_.interval_, instant);
        answered_ = ply;
        const request::Move move{checker_.game(), random_move(checker_.position(), pair_.random_()), ply};
        pair_.sent_[side_] = {move, instant};
        client_->send(move);
        if (drop_at_ && ply >= *drop_at_) {
            drop_at_.reset();
            client_->drop(Millis(pair_.random_() % longest_absence_ms));
        }
    }

    void connect() {
        const auto& plan = context_.plan;
        auto options = plan.connection_to(pair_.index_ + (side_ == Side::O && !plan.same_server ? 1 : 0));
        options.wait_for_server = context_.phase != Phase::Seating;
        welcomed_ = false;
        const auto url = to_string(options.servers.front());
        client_.emplace(
            context_.loop, std::move(options),
            connection::Client::Events{
                .on_message = [this](const Message& message, const Request* answers) { handle(message, answers); },
                .on_retry = [this](connection::RetryCause cause, const std::string&) { context_.count_retry(cause); },
                .on_end =
                    [this, url](const connection::Termination& termination) {
                        if (!finished_) give_up("cannot play on " + url + ": " + termination.reason);
                    }});
    }

    bool churns() { return std::bernoulli_distribution(context_.plan.churn)(pair_.random_); }

    void next_game() {
        if (context_.phase == Phase::Leaving) return finish();
        if (seated_ && client_->all_answered() && churns()) {
            ++context_.report.newcomers;
            connect();
        }
        ask();
    }

    /// Asks for a game or, at the end, to leave the room, since only the server knows whether the partner still came.
    void ask() {
        if (context_.phase == Phase::Leaving) return client_->send(request::Cancel{});
        request::Play play{
            .settings = Settings{.rules = context_.plan.rules}, .opponent = Opponent::Bot, .side = side_};
        if (context_.plan.bot) {
            play.level = *context_.plan.bot;
        } else {
            play.opponent = Opponent::Friend;
            play.room = context_.room_prefix + std::to_string(pair_.index_);
        }
        client_->send(std::move(play));
    }

    void handle(const Message& message, const Request* answers) {
        const auto* own_move = std::get_if<request::Move>(answers);
        if (own_move && std::holds_alternative<message::Ok>(message)) return count(*own_move);
        if (finished_) return;
        if (std::get_if<request::Cancel>(answers) && ends_wait(message)) {
            if (!checker_.in_play()) finish();
        } else if (const auto* moved = std::get_if<message::Moved>(&message)) {
            handle(*moved, own_move);
        } else if (const auto* game = std::get_if<message::Game>(&message)) {
            handle(*game);
        } else if (const auto* error = std::get_if<message::Error>(&message)) {
            handle(*error, answers);
        } else if (std::holds_alternative<message::Welcome>(message)) {
            returned_ = std::exchange(welcomed_, true);
            if (returned_) ++context_.report.reconnects;
        }
    }

    void handle(const message::Moved& moved, const request::Move* own_move) {
        if (const auto fault = checker_.follow(moved)) return give_up(std::string(*fault));
        returned_ = false;
        const auto& sent = pair_.sent_[moved.side];
        if (moved.side != side_ && context_.plan.bot) {
            context_.report.bot_reply.add(now() - acknowledged_);
        } else if (sent.move != request::Move{moved.game, moved.at, moved.ply}) {
            return give_up("a move was announced that nobody sent");
        } else if (moved.side != side_) {
            context_.report.delivery.add(now() - sent.when);
        }
        if (own_move) count(*own_move);
        proceed(moved.result);
    }

    void handle(const message::Game& game) {
        const bool is_new = game.game != checker_.game();
        if (!is_new && !checker_.in_play()) return;
        if (const auto fault = checker_.follow(game, returned_)) return give_up(std::string(*fault));
        if (is_new) {
            answered_ = {};
            drop_at_ = churns() ? std::optional(Ply{static_cast<int>(pair_.random_() % 5)}) : std::nullopt;
            if (!std::exchange(seated_, true)) ++context_.ready;
            if (side_ == Side::X && pair_.on_game_) pair_.on_game_(game.game);
        }
        proceed(game.result);
    }

    void handle(const message::Error& error, const Request* answers) {
        // The game's end, which has been counted, overtook the request.
        if (error.code == ErrorCode::GameOver && !checker_.in_play()) return;
        const bool try_later = error.code == ErrorCode::Unavailable || error.code == ErrorCode::RateLimited;
        const bool about_the_wait = std::get_if<request::Play>(answers) || std::get_if<request::Cancel>(answers);
        if (!try_later || !about_the_wait) {
            return give_up("the server said " + std::string(word_for(error.code)) + ": " + printable(error.message));
        }
        context_.count_retry(connection::RetryCause::Busy);
        timer_.start(error.retry_after.value_or(pause_before_asking_again), [this] {
            if (!checker_.in_play()) ask();
        });
    }

    void count(const request::Move& move) {
        ++context_.report.moves;
        acknowledged_ = now();
        const auto& sent = pair_.sent_[side_];
        if (sent.move == move) context_.report.latency.add(acknowledged_ - sent.when);
    }

    void proceed(const std::optional<Result>& result) {
        if (!result) return take_turn();
        if (side_ == Side::X) {
            if (result->reason == Reason::Line || result->reason == Reason::Full) {
                ++context_.report.finished_games;
            } else if (result->reason != Reason::Resign || pair_.resigned_ != checker_.game()) {
                ++context_.report.broken[result->reason];
            }
        }
        next_game();
    }

    void finish() {
        timer_.cancel();
        if (!std::exchange(finished_, true)) ++context_.finished;
    }

    void give_up(const std::string& error) {
        context_.fail(error);
        for (const Side side : both_sides) {
            if (const auto& player = pair_.players_[side]) player->finish();
        }
    }

    Pair& pair_;
    Context& context_;
    Side side_;
    GameChecker checker_;
    connection::Timer timer_;
    std::optional<connection::Client> client_;
    Ply answered_;  ///< This is the last turn taken, which a reconnection may show again.
    std::optional<Ply> drop_at_;
    Instant acknowledged_;
    bool welcomed_ = false;
    bool returned_ = false;  ///< It has reconnected, and heard no move since.
    bool seated_ = false;
    bool finished_ = false;
};

Pair::Pair(Context& context, int index, std::function<void(GameId)> on_game)
    : context_(context), index_(index), on_game_(std::move(on_game)) {
    std::seed_seq seed{context.plan.seed, static_cast<std::uint64_t>(index)};
    random_.seed(seed);
    if (context.plan.rate > 0) {
        interval_ = std::chrono::round<Duration>(std::chrono::duration<double>(context.plan.games / context.plan.rate));
    }
    players_.x = std::make_unique<Player>(*this, Side::X);
    if (!context.plan.bot) players_.o = std::make_unique<Player>(*this, Side::O);
}

Pair::~Pair() = default;

void Pair::enter_phase() {
    // The games take their turns evenly through the interval.
    next_move_due_ = now() + interval_ / context_.plan.games * index_;
    for (const Side side : both_sides) {
        if (players_[side]) players_[side]->enter_phase();
    }
}

}  // namespace inarow::load
