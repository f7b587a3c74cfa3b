// The rules for names, handles, passwords and the labels of tokens.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "protocol/fields.hpp"
#include "protocol/text.hpp"

namespace inarow {

inline constexpr std::size_t max_name_code_points = 32;
inline constexpr std::size_t max_label_code_points = 64;
inline constexpr std::size_t min_password_code_points = 8;
inline constexpr std::size_t max_password_code_points = 256;

// Each of these gives a text in its plain spelling, or throws a codec::Complaint.

/// Trims it, and refuses one that cannot be seen or that could steer a terminal.
std::string clean_name(std::string_view text);
/// Keeps the letter case, which a handle is shown in. Two handles are the same if `fold_typed` makes them equal.
std::string clean_handle(std::string_view text);
/// Composes accents, which keyboards send in two ways. Spaces and letter case count.
std::string clean_password(std::string_view text);

inline constexpr codec::Spec name_spec{.min = 1, .max = max_name_code_points, .clean = clean_name};
inline constexpr codec::Spec label_spec{.min = 1, .max = max_label_code_points, .clean = clean_name};
inline constexpr codec::Spec handle_spec{.pattern = "^[A-Za-z0-9_-]{3,20}$", .clean = clean_handle};
inline constexpr codec::Spec new_password_spec{
    .min = min_password_code_points, .max = max_password_code_points, .clean = clean_password};

/// A handle or id to look for, which is decoded in lower case. One that nobody could have is simply not found.
inline constexpr codec::Spec lookup_spec{.max = 64, .clean = fold_typed};
/// A password to check. One that is too short is simply wrong.
inline constexpr codec::Spec password_spec{.max = max_password_code_points, .clean = clean_password};

}  // namespace inarow
