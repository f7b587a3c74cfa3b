#pragma once

#include <string>

#include "records/read.hpp"

namespace inarow {

inline const std::string psq_header = "Piskvorky 15x15, 11:11, 0\n";

inline std::string cells_of(const Record& record) {
    std::string text;
    for (const Cell cell : record.moves) text += (text.empty() ? "" : " ") + to_string(cell);
    return text;
}

inline std::string refusal(std::string_view bytes, const RulesHint& hint = {}) {
    try {
        read_record(bytes, hint);
    } catch (const RecordError& error) {
        return error.what();
    }
    return "accepted";
}

}  // namespace inarow
