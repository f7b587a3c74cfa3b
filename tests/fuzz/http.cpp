// The input is five lines: the method, the target, and the values of Host, Origin and X-Forwarded-For.
#include <array>
#include <string>

#include "protocol/text.hpp"
#include "server/page/page.hpp"
#include "server/platform/http/address.hpp"
#include "server/platform/http/origin.hpp"
#include "server/platform/http/routes.hpp"
#include "tests/fuzz/target.hpp"

namespace inarow {
namespace {

/// The page's routes answer without waiting for anything.
void check_route(std::string_view method, std::string_view target, const std::string& any_header) {
    static const HttpRouter routes = [] {
        HttpRouter router;
        page::add_page_routes(router);
        return router;
    }();
    HttpRequest request{.method = std::string(method),
                        .headers = {{"accept-encoding", any_header}, {"if-none-match", any_header}}};
    if (!request.set_target(target)) return;
    auto answer = routes.find(request).handler(request);
    answer.start([] {});
    const HttpResponse response = answer.result();
    fuzz::require(response.status >= 200 && response.status < 500, "no request is the server's fault");
    fuzz::require(method == "GET" || method == "HEAD" || response.status == 405, "only reading is routed");
    for (const auto& [name, value] : response.headers) fuzz::require(is_printable(value), "a header is one line");
}

void check_origin(std::string_view host, std::string_view origin) {
    if (is_origin_allowed(origin, host, {}) && !origin.empty()) {
        const auto parsed = parse_origin(origin);
        fuzz::require(parsed && fold_typed(host).starts_with(parsed->authority),
                      "only the host's own pages are let in");
    }
    fuzz::require(site_url(host, origin, {}).starts_with("http"), "a link leads to the web");
}

void check_address(std::string_view forwarded_for) {
    const std::array proxies{*parse_ip_range("10.0.0.0/8")};
    const IpAddress stranger = *parse_ip_address("192.0.2.1");
    const IpAddress proxy = *parse_ip_address("10.0.0.1");
    fuzz::require(client_address(stranger, forwarded_for, proxies) == stranger, "a stranger is not believed");
    fuzz::require(client_address(proxy, std::string(forwarded_for) + ", 192.0.2.1", proxies) == stranger,
                  "nor is what a stranger told a proxy");
    fuzz::require(is_printable(limit_key(client_address(proxy, forwarded_for, proxies))), "an address can be logged");
}

}  // namespace
}  // namespace inarow

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace inarow;
    std::string_view text = fuzz::as_text(data, size);
    std::array<std::string_view, 5> lines;
    for (std::string_view& line : lines) line = fuzz::take_line(text);
    const auto [method, target, host, origin, forwarded_for] = lines;
    check_route(method, target, std::string(origin));
    check_origin(host, origin);
    check_address(forwarded_for);
    return 0;
}
