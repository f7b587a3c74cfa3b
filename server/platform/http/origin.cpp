#include "server/platform/http/origin.hpp"

#include <algorithm>

#include <boost/url/parse.hpp>
#include <boost/url/url_view.hpp>

#include "protocol/text.hpp"

namespace inarow {

std::optional<Origin> parse_origin(std::string_view text) {
    constexpr std::size_t longest_authority = 260;
    std::string folded = fold_typed(text);
    // Boost 1.81 refuses a name that begins like an IPv4 address, so a letter goes before a leading digit.
    const std::size_t host = std::min(folded.find("://"), folded.size()) + 3;
    const bool is_padded = host < folded.size() && folded[host] >= '0' && folded[host] <= '9';
    if (is_padded) folded.insert(host, "x");
    const auto url = boost::urls::parse_uri(folded);
    if (!url || url->encoded_host().empty() || url->has_userinfo()) return std::nullopt;
    // Boost 1.81 takes whatever follows a port's digits for the path.
    if (!url->encoded_path().empty() && !url->encoded_path().starts_with('/')) return std::nullopt;
    const bool has_usual_port = url->port() == (url->scheme() == "https" ? "443" : "80");
    const std::string authority(has_usual_port ? url->encoded_host() : url->encoded_host_and_port());
    // The host goes into links, where the other characters that a URL allows in it could do harm.
    if (authority.size() > longest_authority || authority.find_first_of("!$&'()*+,;=%~") != std::string::npos) {
        return std::nullopt;
    }
    return Origin{url->scheme(), authority.substr(is_padded ? 1 : 0)};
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
