#include "protocol/credentials.hpp"

#include "protocol/ids.hpp"

namespace inarow {

std::string clean_name(std::string_view text) {
    std::string name(trim_spaces(codec::require_printable(text)));
    // An empty name is left to the check of its length.
    if (!name.empty() && !is_visible(name)) throw codec::Complaint{"must have a visible character"};
    return name;
}

std::string clean_handle(std::string_view text) {
    std::string handle = fold_width(text);
    if (handle.size() < 3 || handle.size() > 20 || !is_ascii_word(handle)) {
        throw codec::Complaint{"must be 3 to 20 ASCII letters, digits, '-' or '_', not " + codec::quote(text)};
    }
    if (parse_player_id(handle)) {
        throw codec::Complaint{"could be taken for a player's id: make it longer or shorter, or add '-' or '_'"};
    }
    return handle;
}

std::string clean_password(std::string_view text) {
    // Composing a long run of accents takes quadratic time, and a password that long is refused anyway.
    return count_code_points(text) > 2 * max_password_code_points ? std::string(text) : compose_accents(text);
}

}  // namespace inarow
