// Text that comes from people.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace inarow {

/// Text as typed or saved, made plain: full-width forms and the ideographic space and comma become ASCII, and
/// a byte order mark and surrounding white space go.
std::string fold_width(std::string_view text);

/// As `fold_width`, and ASCII letters become lower case.
std::string fold_typed(std::string_view text);

/// In Unicode's normalization form C. Broken UTF-8 becomes U+FFFD.
std::string compose_accents(std::string_view text);

/// Whether it has nothing but ASCII letters, digits, `-` and `_`.
bool is_ascii_word(std::string_view text);

/// Whether it has any character but spaces, fillers, format characters and accents.
bool is_visible(std::string_view text);

/// Safe for a terminal or a log: broken UTF-8, control and direction-override characters become U+FFFD.
std::string printable(std::string_view text);

/// Whether `printable` would leave it as it is.
bool is_printable(std::string_view text);

/// Broken UTF-8 becomes U+FFFD.
std::string valid_utf8(std::string_view text);

/// Without the white space, of any script, and the byte order marks around it.
std::string_view trim_spaces(std::string_view text);

/// A broken byte counts as one.
std::size_t count_code_points(std::string_view text);

/// The beginning of the text, never cut inside a character.
std::string_view first_code_points(std::string_view text, std::size_t count);

}  // namespace inarow
