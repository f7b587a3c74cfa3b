#include "server/page/page.hpp"

#include <functional>

#include <fmt/format.h>

#include "embedded/web_files.hpp"

namespace inarow::page {
namespace {

/// A page load is many files, and a classroom loads the page at once from one address.
constexpr double cost_of_a_file = 0.02;

std::string_view content_type_of(std::string_view name) {
    if (name.ends_with(".html")) return "text/html; charset=utf-8";
    if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
    if (name.ends_with(".css")) return "text/css; charset=utf-8";
    return name.ends_with(".svg") ? "image/svg+xml" : "application/schema+json";
}

struct File {
    std::string_view content_type;
    std::string_view bytes;
    std::string tag = fmt::format("\"{:x}\"", std::hash<std::string_view>{}(bytes));

    Async<HttpResponse> operator()(const HttpRequest& request) const {
        // The header is a list, and a proxy may have marked the tag as weak.
        const std::string_view known = request.header("if-none-match");
        const bool is_cached = known == "*" || known.find(tag) != std::string_view::npos;
        co_return HttpResponse{
            is_cached ? 304U : 200U,
            content_type,
            std::string(is_cached ? "" : bytes),
            {{"ETag", tag},
             {"Cache-Control", "no-cache"},
             {"Referrer-Policy", "no-referrer"},
             {"Content-Security-Policy",
              "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
              "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"}}};
    }
};

}  // namespace

void add_page_routes(HttpRouter& routes) {
    routes.get({"/schema.json", File{content_type_of("schema.json"), json_schema()}});
    for (const auto& [name, bytes] : embedded::web_files) {
        const File file{content_type_of(name), bytes};
        routes.get({fmt::format("/{}", name), file, cost_of_a_file});
        if (name == "index.html") routes.get({"/", file, cost_of_a_file});
    }
}

}  // namespace inarow::page
