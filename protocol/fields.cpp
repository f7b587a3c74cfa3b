#include "protocol/fields.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "protocol/json_writer.hpp"
#include "protocol/text.hpp"

namespace inarow::json {
namespace {

constexpr std::size_t max_id_bytes = 64;

std::string describe(Kind kind) {
    constexpr std::array descriptions{"null",     "a boolean", "an integer", "a fraction",
                                      "a string", "a list",    "an object"};
    return descriptions.at(static_cast<std::size_t>(kind));
}

}  // namespace

std::string quote(std::string_view text) {
    const std::string_view shown = first_code_points(text, 40);
    return std::string("'").append(printable(shown)).append(shown.size() < text.size() ? "...'" : "'");
}

void Field::allow(std::initializer_list<std::string_view> names) const {
    const std::vector<Value>& fields = as(Kind::Object).items;
    for (auto field = fields.begin(); field != fields.end(); ++field) {
        const std::string_view name = field->name;
        const bool common = name_.empty() && (name == "type" || name == "id");
        if (!common && std::ranges::find(names, name) == names.end()) {
            std::string known = name_.empty() ? "type, id" : "";
            for (const std::string_view each : names) known.append(known.empty() ? "" : ", ").append(each);
            (*this)[name].refuse("is not a field here; the fields are " + known);
        }
        if (std::ranges::find(fields.begin(), field, name, &Value::name) != field) {
            (*this)[name].refuse("is given more than once");
        }
    }
}

int Field::count() const {
    constexpr std::int64_t limit = 1'000'000;
    return static_cast<int>(std::clamp(as(Kind::Integer).integer, -limit, limit));
}

Cell Field::cell() const {
    if (const auto parsed = parse_cell(string())) return *parsed;
    if (const auto parsed = parse_cell(fold_typed(string()))) return *parsed;
    refuse("has " + quote(string()) + ", which is no cell: write a column letter and a row number, such as b2");
}

void Field::refuse(const std::string& complaint) const {
    std::string path(parent_);
    path.append(path.empty() ? "" : ".").append(name_);
    throw Refusal{{.code = ErrorCode::BadRequest, .message = quote(path) + " " + complaint + ".", .field = path}};
}

void Field::refuse_kind(Kind wanted) const {
    if (value_ == nullptr) refuse("is missing");
    refuse("has " + describe(value_->kind) + " where " + describe(wanted) + " belongs");
}

std::optional<RequestId> read_id(const Value& object) {
    constexpr std::string_view name = "id";
    const Value* id = object.find(name);
    if (id == nullptr || id->text.size() > max_id_bytes) return std::nullopt;
    if (std::ranges::count(object.items, name, &Value::name) > 1) return std::nullopt;
    if (id->kind == Kind::Integer) return RequestId{id->text.empty() ? std::to_string(id->integer) : id->text};
    if (id->kind != Kind::String) return std::nullopt;
    Writer out(id->text.size() + 3);
    out.value(id->text);
    return RequestId{std::move(out).finish()};
}

}  // namespace inarow::json
