#include "server/reviews/record_route.hpp"

#include <charconv>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "protocol/words.hpp"
#include "records/read.hpp"
#include "server/platform/router/reply.hpp"

namespace inarow::reviews {
namespace {

constexpr std::size_t longest_posted_record = std::size_t{1} << 20;

[[noreturn]] void refuse_parameter(const std::string& name, std::string_view complaint) {
    throw Refusal{{.code = ErrorCode::BadRequest,
                   .message = fmt::format("The parameter {} {}.", codec::quote(name), complaint),
                   .field = printable(first_code_points(name, 64))}};
}

int read_size(const std::string& name, const std::string& value) {
    int size = 0;
    const char* const end = value.data() + value.size();
    if (std::from_chars(value.data(), end, size).ptr != end || size < 3 || size > max_board_side) {
        refuse_parameter(name, fmt::format("must be a whole number from 3 to {}", max_board_side));
    }
    return size;
}

/// `content_type` is in lower case.
std::string charset_of(std::string_view content_type) {
    constexpr std::string_view label = "charset=";
    const std::size_t at = content_type.find(label);
    if (at == std::string_view::npos) return {};
    std::string_view rest = content_type.substr(at + label.size());
    std::string name(trim_spaces(rest.substr(0, rest.find(';'))));
    std::erase(name, '"');
    return name;
}

RulesHint hint_of(const HttpRequest& request, std::string_view content_type) {
    RulesHint hint;
    hint.encoding = charset_of(content_type);
    for (const auto& [given_name, given_value] : request.query) {
        const std::string name = fold_typed(given_name);
        const std::string value = fold_typed(given_value);
        if (value.empty() && name != "rows_from_bottom") continue;
        if (name == "encoding") {
            hint.encoding = value;
        } else if (name == "variant") {
            hint.variant = parse_word<Variant>(value);
            if (!hint.variant) refuse_parameter(name, "must be one of " + word_choices<Variant>());
        } else if (name == "rows") {
            hint.rows = read_size(name, value);
        } else if (name == "cols") {
            hint.cols = read_size(name, value);
        } else if (name == "k") {
            hint.k = read_size(name, value);
        } else if (name == "rows_from_bottom") {
            if (value != "true" && value != "false") refuse_parameter(name, "must be true or false");
            hint.rows_from_bottom = value == "true";
        } else {
            refuse_parameter(name, "is not one of encoding, variant, rows, cols, k, rows_from_bottom");
        }
    }
    return hint;
}

message::Record record_view(const Record& record) {
    message::Record view{.rules = record.rules,
                         .opening_rule = record.opening_rule,
                         .moves = record.moves,
                         .names = record.names,
                         .foul = record.foul,
                         .warnings = record.warnings};
    if (record.ending) view.result = message::RecordResult{record.ending->winner, record.ending->reason};
    return view;
}

Async<HttpResponse> post_record(Workers& workers, const HttpRequest& request) {
    HttpResponse response;
    const Task read = [&] { response = record_response(request); };
    const bool has_run = co_await workers.run(*request.loop, read);
    if (has_run) co_return response;
    co_return json_response(message::Error{.code = ErrorCode::Unavailable,
                                           .message = "Too many records are waiting to be read; try again shortly.",
                                           .retry_after = std::chrono::seconds(2)});
}

}  // namespace

HttpResponse record_response(const HttpRequest& request) {
    const std::string content_type = fold_typed(request.header("content-type"));
    if (content_type.starts_with("multipart/")) {
        return refuse_body(415, "Send the record's own bytes, not a form: with curl, use --data-binary @FILE.");
    }
    try {
        return json_response(record_view(read_record(request.body, hint_of(request, content_type))));
    } catch (const Refusal& refusal) {
        return json_response(refusal.error);
    } catch (const RecordError& error) {
        return json_response(message::Error{ErrorCode::BadRecord, error.what()});
    }
}

void add_record_route(HttpRouter& routes, Workers& workers) {
    routes.post({.path = "/records",
                 .handler = std::bind_front(post_record, std::ref(workers)),
                 .longest_body = longest_posted_record});
}

}  // namespace inarow::reviews
