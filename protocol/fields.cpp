#include "protocol/fields.hpp"

#include "protocol/text.hpp"

namespace inarow::codec {

std::string quote(std::string_view text) {
    const std::string_view shown = first_code_points(text, 40);
    return std::string("'").append(printable(shown)).append(shown.size() < text.size() ? "...'" : "'");
}

std::string require_printable(std::string_view text) {
    if (!is_printable(text)) throw Complaint{"may not hold control or direction-override characters"};
    return std::string(text);
}

}  // namespace inarow::codec
