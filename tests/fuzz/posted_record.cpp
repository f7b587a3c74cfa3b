// The input is the target of a POST to /records and its Content-Type, a line each, and then its body.
#include "server/reviews/record_route.hpp"
#include "tests/fuzz/target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace inarow;
    std::string_view text = fuzz::as_text(data, size);
    HttpRequest request;
    if (!request.set_target(fuzz::take_line(text))) return 0;
    request.headers["content-type"] = fuzz::take_line(text);
    request.body = text;

    const HttpResponse response = reviews::record_response(request);
    const auto answer = decode_message(response.body);
    fuzz::require(answer.has_value(), "the answer is a message");
    if (!answer) return 0;
    const auto* record = std::get_if<message::Record>(&answer->content);
    fuzz::require(record != nullptr ? response.status == 200 : response.status / 100 == 4, "the status suits it");
    if (record == nullptr) return 0;
    const std::string review = encode_request(request::Review{.played = PlayedMoves{record->rules, record->moves}});
    fuzz::require(review.size() <= max_request_bytes && std::holds_alternative<Request>(decode_request(review).content),
                  "a review of whatever was read may be asked for");
    return 0;
}
