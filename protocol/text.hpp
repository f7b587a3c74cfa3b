// Text that comes from people.
#pragma once

#include <string>
#include <string_view>

namespace inarow {

/// Text as typed or saved, made plain: full-width forms and the ideographic space and comma become ASCII,
/// a byte order mark and surrounding white space go, and ASCII letters become lower case.
std::string fold_typed(std::string_view text);

/// Safe for a terminal or a log: broken UTF-8, control and direction-override characters become U+FFFD.
std::string printable(std::string_view text);

}  // namespace inarow
