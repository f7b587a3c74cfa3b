#include <string>

#include "protocol/text.hpp"
#include "records/read.hpp"
#include "tests/fuzz/target.hpp"

namespace inarow {
namespace {

Position replay(const Rules& rules, const std::vector<Cell>& moves) {
    fuzz::require(!find_problem(rules), "the rules are playable");
    Position position(rules);
    for (const Cell cell : moves) {
        fuzz::require(position.legality(cell) == Legality::Legal, "every move is legal");
        position.play(cell);
    }
    return position;
}

template <class Read>
auto unless_refused(Read read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const RecordError& error) {
        fuzz::require(is_printable(error.what()), "a refusal is one printable line");
        return std::nullopt;
    }
}

void check_record(const Record& record) {
    replay(record.rules, record.moves);
    fuzz::require(record.warnings.size() <= 8, "the warnings are few");
    for (const std::string& warning : record.warnings) fuzz::require(is_printable(warning), "a warning is printable");
    fuzz::require(is_printable(record.names.x + record.names.o + record.comment), "names and remarks are printable");
    for (const std::string& saved : {to_sgf(record), to_psq(record)}) {
        const Record again = read_record(saved);
        fuzz::require(again.rules == record.rules && again.moves == record.moves && verdict(again) == verdict(record),
                      "a record survives a round trip");
    }
}

}  // namespace
}  // namespace inarow

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace inarow;
    const std::string_view bytes = fuzz::as_text(data, size);
    if (const auto record = unless_refused([&] { return read_record(bytes); })) check_record(*record);

    const Rules renju = default_rules(Variant::Renju);
    if (const auto openings = unless_refused([&] { return read_openings(bytes, renju); })) {
        for (const Opening& opening : *openings) {
            fuzz::require(!replay(renju, opening).outcome(), "an opening is unfinished");
        }
    }
    return 0;
}
