#include "server/http/origin.hpp"

#include <algorithm>

#include "protocol/text.hpp"

namespace inarow {

std::optional<Origin> parse_origin(std::string_view url) {
    constexpr std::size_t longest_authority = 260;
    const std::string text = fold_typed(url);
    const std::size_t mark = text.find("://");
    if (mark == 0 || mark == std::string::npos) return std::nullopt;
    Origin origin{text.substr(0, mark), text.substr(mark + 3, text.find('/', mark + 3) - mark - 3)};
    const std::string_view usual_port = origin.scheme == "https" ? ":443" : ":80";
    if (origin.authority.ends_with(usual_port)) origin.authority.resize(origin.authority.size() - usual_port.size());
    if (origin.authority.empty() || origin.authority.size() > longest_authority ||
        origin.authority.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_:[]") != std::string::npos) {
        return std::nullopt;
    }
    return origin;
}

bool is_origin_allowed(std::string_view origin, std::string_view host, const SitePolicy& policy) {
    if (policy.allow_any_origin) return true;
    const auto page = parse_origin(origin);
    if (!page) return false;
    return page == parse_origin(page->scheme + "://" + std::string(host)) || page == parse_origin(policy.public_url) ||
           std::ranges::count(policy.allowed_origins, *page) > 0;
}

std::string site_url(std::string_view host, std::string_view scheme, const SitePolicy& policy) {
    if (!policy.public_url.empty()) return policy.public_url;
    const std::string start = fold_typed(scheme) == "https" ? "https://" : "http://";
    const auto origin = parse_origin(start + std::string(host));
    return start + (origin ? origin->authority : "localhost");
}

}  // namespace inarow
