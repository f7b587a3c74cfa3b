#include "server/page/page.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "embedded/page_files.hpp"
#include "protocol/text.hpp"

namespace inarow::page {
namespace {

/// A page load is several files, a classroom loads it at once from one address, and a page that has lost its
/// connection asks for "/" until it is answered.
constexpr double cost_of_a_file = 0.02;

std::string_view content_type_of(std::string_view name) {
    if (name.ends_with(".html")) return "text/html; charset=utf-8";
    if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
    if (name.ends_with(".css")) return "text/css; charset=utf-8";
    return name.ends_with(".svg") ? "image/svg+xml" : "application/schema+json";
}

/// Reads an Accept-Encoding header. A weight of zero refuses a coding, and "*" stands for those that are not named.
bool accepts_gzip(std::string_view header) {
    std::string codings = fold_typed(header);
    std::erase(codings, ' ');
    bool accepts_any = false;
    for (std::string_view rest = codings; !rest.empty();) {
        const std::string_view item = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(item.size() + 1, rest.size()));
        const std::string_view name = item.substr(0, item.find(';'));
        const bool is_wanted = name == item || item.find_first_of("123456789", name.size()) != std::string_view::npos;
        if (name == "gzip") return is_wanted;
        if (name == "*") accepts_any = is_wanted;
    }
    return accepts_any;
}

struct File {
    std::string_view name;
    std::string_view plain;
    std::string_view gzipped;  ///< Empty if there is no such form.
    std::string tag = fmt::format("\"{:x}\"", std::hash<std::string_view>{}(plain));

    Async<HttpResponse> operator()(const HttpRequest& request) const {
        // An asset's name holds the hash of its content.
        const bool is_immutable = name.starts_with("assets/");
        HttpResponse response{
            .content_type = content_type_of(name),
            .body = {},
            // The tag is weak because it stands for both forms.
            .headers = {{"ETag", "W/" + tag},
                        {"Cache-Control", is_immutable ? "public, max-age=31536000, immutable" : "no-cache"},
                        {"Vary", "Accept-Encoding"},
                        {"Referrer-Policy", "no-referrer"},
                        {"Content-Security-Policy",
                         "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
                         "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"}}};
        const std::string_view known_tags = request.header("if-none-match");
        if (known_tags == "*" || known_tags.find(tag) != std::string_view::npos) {
            response.status = 304;
        } else if (!gzipped.empty() && accepts_gzip(request.header("accept-encoding"))) {
            response.body = gzipped;
            response.headers.emplace_back("Content-Encoding", "gzip");
        } else {
            response.body = plain;
        }
        co_return response;
    }
};

}  // namespace

void add_page_routes(HttpRouter& routes) {
    routes.get({"/schema.json", File{"schema.json", json_schema(), {}}});
    for (const auto& [name, plain, gzipped] : embedded::page_files) {
        const File file{name, plain, gzipped};
        routes.get({fmt::format("/{}", name), file, cost_of_a_file});
        if (name == "index.html") routes.get({"/", file, cost_of_a_file});
    }
}

}  // namespace inarow::page
