#include "server/service/client.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/overloaded.hpp"
#include "server/secrets.hpp"

namespace inarow {
namespace {

bool asks_for_a_game(const Request& request) {
    return std::visit(Overloaded{[](const request::Play&) { return true; }, [](const request::Host&) { return true; },
                                 [](const request::Join&) { return true; },
                                 [](const request::Offer& offer) { return offer.what == OfferKind::Rematch; },
                                 [](const request::Accept& accept) { return accept.what == OfferKind::Rematch; },
                                 [](const auto&) { return false; }},
                      request);
}

message::Error rate_limited(std::string why, Millis wait) {
    return {.code = ErrorCode::RateLimited, .message = std::move(why), .retry_after = wait};
}

}  // namespace

Client::Client(Worker& worker, ConnectionId id, Channel& channel, Admission::Claim socket, std::string site)
    : worker_(worker),
      service_(worker.service()),
      channel_(channel),
      socket_(std::move(socket)),
      site_(std::move(site)),
      me_{{new_player_id()}, {service_.store().here(), id}} {
    me_.player.name = "Guest " + to_string(me_.player.id).substr(0, 4);
}

Client::~Client() = default;

void Client::request(std::string_view text) {
    DecodedRequest decoded = decode_request(text);
    requests_ = RequestNumber{static_cast<std::uint64_t>(requests_) + 1};
    pending_ = Pending{std::move(decoded.id), now()};
    if (const auto* request = std::get_if<Request>(&decoded.content)) return dispatch(*request);
    const auto& error = std::get<message::Error>(decoded.content);
    if (is_within_rate() && (error.code != ErrorCode::NoSuchGame || may_guess())) reply(error);
}

void Client::dispatch(const Request& request) {
    const auto* move = std::get_if<request::Move>(&request);
    if (move != nullptr && std::ranges::count(playing_, meant_game(move->game)) > 0) {
        // Charged afterwards, and only if it is not played.
        pending_->kind = Pending::Kind::Move;
    } else if (free_games_ > 0 && asks_for_a_game(request)) {
        --free_games_;
        pending_->is_free = true;
    } else if (!is_within_rate()) {
        return;
    }
    std::visit([this](const auto& content) { this->handle(content); }, request);
}

/// Like the other checks that a request must pass, this replies when it says no.
bool Client::is_within_rate() {
    const double rate = service_.admission().limits().requests_per_second;
    const auto wait = bucket_.take({rate, 4 * rate}, now());
    if (wait) reply(rate_limited(fmt::format("This connection may send {:g} requests a second.", rate), *wait));
    return !wait;
}

/// Asked before the look-up, or the refusal itself would tell a wrong guess from a right one.
bool Client::may_guess() {
    const auto wait = service_.admission().shortage(socket_.address(), Admission::Activity::Guess, now());
    if (wait) reply(rate_limited("Too many unknown rooms or games have been tried from this address.", *wait));
    return !wait;
}

void Client::count_guess() {
    service_.admission().charge(socket_.address(), Admission::Activity::Guess, now());
}

void Client::reply(const Message& message) {
    const auto* error = std::get_if<message::Error>(&message);
    reply(encode_message(message), error == nullptr ? std::nullopt : std::optional(error->code));
}

void Client::reply(std::string text, std::optional<ErrorCode> refusal) {
    if (pending_->id) add_id(text, *pending_->id);
    channel_.send(text, Urgency::Now);
    has_succeeded_ = has_succeeded_ || !refusal;
    if (refusal == ErrorCode::NoSuchGame || refusal == ErrorCode::NoSuchRoom) count_guess();

    // Refusing a flood at full speed would still take a whole core.
    constexpr std::size_t refusals_between_breathers = 16;
    if (refusal != ErrorCode::RateLimited || ++times_limited_ % refusals_between_breathers != 0)
        return finish_request();
    pending_.reset();
    breather_ = std::make_unique<Timer>(worker_.timers());
    breather_->start(now() + Millis(2), [this] { channel_.read_next(); });
}

void Client::finish_request() {
    pending_.reset();
    channel_.read_next();
}

void Client::give_way() {
    replaced_ = true;
    // Its own hello may still be unanswered, and then this is called again.
    if (!has_succeeded_) return;
    channel_.close(CloseCode::Replaced, "a newer connection has taken over this player");
}

void Client::sign_out() {
    if (!known_to_store_) return;
    service_.store().insist([me = actor()](Database& database) { database.sign_out(me.player, me.link); });
}

void Client::leave() {
    sign_out();
    if (!replaced_) {
        for (const GameId game : playing_) worker_.insist(game, actor(), command::Leave{});
    }
    for (const GameId game : open_rematches_) worker_.insist(game, actor(), command::Leave{});
    for (const GameId game : watching_) worker_.unwatch(game, id());
}

}  // namespace inarow
