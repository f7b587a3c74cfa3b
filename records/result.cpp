#include "records/result.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <vector>

#include "records/saved_text.hpp"

namespace inarow::records {
namespace {

using Words = std::initializer_list<std::string_view>;

constexpr std::size_t longest_result = 200;
constexpr std::string_view small_letters = "abcdefghijklmnopqrstuvwxyz";

bool is_one_of(std::string_view text, Words words) {
    return std::ranges::find(words, text) != words.end();
}

bool mentions(std::string_view text, Words words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

/// What is said of one side: the text from its name to the next side's name or the next comma.
struct Clause {
    Side subject{};
    std::string_view predicate;
};

/// Removes the name of a side from the start of the text, and returns that side. Failing that it removes a word of
/// Latin letters, or a byte.
std::optional<Side> take_side(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_not_of(small_letters));
    const auto take = [&](Words names) {
        const auto* const name = std::ranges::find_if(
            names, [&](std::string_view each) { return word.empty() ? text.starts_with(each) : word == each; });
        if (name != names.end()) text.remove_prefix(name->size());
        return name != names.end();
    };
    if (take({"b", "black", "x", "黑", "黒", "흑", "先手"})) return Side::X;
    if (take({"w", "white", "o", "白", "백", "后手", "後手"})) return Side::O;
    text.remove_prefix(std::max<std::size_t>(word.size(), 1));
    return std::nullopt;
}

std::vector<Clause> clauses_of(std::string_view text) {
    std::vector<Clause> clauses;
    while (!text.empty()) {
        const std::size_t left = text.size();
        const auto side = take_side(text);
        if (!side) continue;
        if (!clauses.empty()) clauses.back().predicate.remove_suffix(left);
        clauses.push_back({*side, text});
    }
    for (Clause& clause : clauses) clause.predicate = clause.predicate.substr(0, clause.predicate.find_first_of(",;"));
    return clauses;
}

std::optional<Side> winner_by(const Clause& clause) {
    // English puts its verb first, while the other languages put a cause before it.
    auto words = split(clause.predicate, " .:!()-");
    std::erase_if(words, [](std::string_view word) { return is_one_of(word, {"has", "player"}); });
    const std::string_view verb = words.empty() ? "" : words.front();
    if (mentions(clause.predicate, {"不", "未", "必", "?"})) return std::nullopt;
    if (is_one_of(verb, {"win", "wins", "won", "victory"}) ||
        mentions(clause.predicate, {"胜", "勝", "赢", "贏", "승"})) {
        return clause.subject;
    }
    if (is_one_of(verb, {"lose", "loses", "lost", "resign", "resigns", "resigned", "forfeits", "forfeited"}) ||
        mentions(clause.predicate, {"负", "負", "败", "敗", "输", "輸", "投了", "패"})) {
        return other(clause.subject);
    }
    return std::nullopt;
}

std::optional<Reason> reason_in(std::string_view text) {
    if (mentions(text, {"time", "超时", "超時", "时间", "時間", "시간"})) return Reason::Timeout;
    if (mentions(text, {"resign", "认输", "認輸", "投了", "中盘", "中盤", "中押", "불계", "기권"}))
        return Reason::Resign;
    if (mentions(text, {"forfeit"})) return Reason::Abandoned;
    return std::nullopt;
}

/// Reads SGF's own form, less its spaces: a side, and perhaps a plus sign and a cause.
std::optional<Conclusion> parse_side_and_cause(std::string_view text) {
    const auto winner = take_side(text);
    if (!winner || (!text.empty() && !text.starts_with('+'))) return std::nullopt;
    if (text.starts_with("+r")) return Conclusion{winner, Reason::Resign};
    if (text.starts_with("+t")) return Conclusion{winner, Reason::Timeout};
    if (text == "+f") return Conclusion{winner, Reason::Abandoned};
    return Conclusion{winner, reason_in(text)};
}

}  // namespace

std::optional<Conclusion> parse_score(std::string_view word) {
    if (word == "1/2" || word == "½") return Conclusion{};
    for (const std::string_view dash : {"-", ":", "–"}) {
        const std::size_t middle = word.find(dash);
        if (middle == std::string_view::npos) continue;
        const std::string_view x = word.substr(0, middle);
        const std::string_view o = word.substr(middle + dash.size());
        if (x == "1" && o == "0") return Conclusion{Side::X};
        if (x == "0" && o == "1") return Conclusion{Side::O};
        if (x == o && is_one_of(x, {"1/2", "½", "0.5"})) return Conclusion{};
    }
    return std::nullopt;
}

std::optional<Conclusion> parse_result(std::string_view folded) {
    if (folded.size() > longest_result) return std::nullopt;
    std::string joined(folded);
    std::erase(joined, ' ');
    if (joined.empty()) return std::nullopt;
    if (joined == "void") return Conclusion{.reason = Reason::Aborted};
    if (auto score = parse_score(joined.substr(0, joined.find_first_of("+(")))) {
        if (score->winner) score->reason = reason_in(joined);
        return score;
    }
    if (const auto ending = parse_side_and_cause(joined)) return ending;

    std::optional<Side> winner;
    for (const Clause& clause : clauses_of(folded)) {
        const auto claimed = winner_by(clause);
        if (winner && claimed && claimed != winner) return std::nullopt;
        if (claimed) winner = claimed;
    }
    if (winner) return Conclusion{winner, reason_in(folded)};
    const bool drawn = is_one_of(joined, {"0", "d", "jigo", "tie", "和", "平"}) || joined.starts_with("draw") ||
                       mentions(joined, {"和棋", "和局", "平局", "平手", "引き分け", "引分", "満局", "무승부"});
    return drawn ? std::optional(Conclusion{}) : std::nullopt;
}

}  // namespace inarow::records
