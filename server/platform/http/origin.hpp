// Which web pages may open a WebSocket, and where links should point.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inarow {

struct Origin {
    std::string scheme;
    std::string authority;  ///< In lower case, and without the scheme's default port.

    bool operator==(const Origin&) const = default;
};

/// The origin of a URL, whatever its path.
std::optional<Origin> parse_origin(std::string_view url);

struct SitePolicy {
    std::string public_url;  ///< Without a closing slash; empty if the request must tell.
    std::vector<Origin> allowed_origins;
    bool allow_any_origin = false;
};

bool is_origin_allowed(std::string_view origin, std::string_view host, const SitePolicy& policy);

/// Where people reach this server, without a closing slash. `scheme` is what a trusted proxy said, if anything.
std::string site_url(std::string_view host, std::string_view scheme, const SitePolicy& policy);

}  // namespace inarow
