// Reads records and openings as people save them: SGF, psq, PlayOK's text or plain cells, told apart by their content.
#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "records/record.hpp"

namespace inarow {

inline constexpr std::size_t max_record_bytes = std::size_t{8} << 20;

/// The only exception that the readers throw. `what()` is one printable line: "line 3: h8 is already taken".
class RecordError : public std::runtime_error {
public:
    /// Lines count from 1; 0 means the file as a whole.
    RecordError(int line, std::string_view cause);

    [[nodiscard]] int line() const { return line_; }

private:
    int line_;
};

/// What to assume where the file does not say.
struct RulesHint {
    std::optional<Variant> variant;
    std::optional<int> rows;
    std::optional<int> cols;
    std::optional<int> k;
    /// A plain list of cells counts its rows from the bottom, as club players write them. Other formats fix that.
    bool rows_from_bottom = false;
    /// The file's character set, by a name that iconv knows. It outranks whatever the file declares.
    std::string encoding;
};

/// The bytes of a file or a pipe, up to `max_record_bytes`. Its errors leave naming the file to the caller.
std::string load_record_file(const std::string& path);

/// Takes any bytes. It reads the first game's main line, and names in `warnings` whatever it leaves out. With no
/// variant from the file or the hint, the game is freestyle, or standard if it is PlayOK's, or tic-tac-toe if it fits
/// 3x3.
Record read_record(std::string_view bytes, const RulesHint& hint = {});

using Opening = std::vector<Cell>;

/// At least one opening, each legal and unfinished under `rules`: one for each line of a plain file or game of
/// any other. A file that gives a board's size must give that of `rules`.
std::vector<Opening> read_openings(std::string_view bytes, const Rules& rules, std::string_view encoding = {});

}  // namespace inarow
