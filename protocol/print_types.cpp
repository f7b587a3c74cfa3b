// Prints the schema's definitions as TypeScript types, for the browser client.
#include <algorithm>
#include <cctype>
#include <exception>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "protocol/codec.hpp"

namespace {

using Schema = nlohmann::ordered_json;

/// "new_tokenRequest" becomes "NewTokenRequest".
std::string type_name(std::string_view definition) {
    std::string name;
    char before = '_';
    for (const char c : definition) {
        if (c != '_') name += before == '_' ? static_cast<char>(std::toupper(static_cast<unsigned char>(c))) : c;
        before = c;
    }
    return name;
}

std::string type_of(const Schema& schema);

std::vector<std::string> members_of(const Schema& object) {
    const Schema& required = object.at("required");
    std::vector<std::string> members;
    for (const auto& [name, schema] : object.at("properties").items()) {
        const bool optional = std::find(required.begin(), required.end(), name) == required.end();
        members.push_back(fmt::format("{}{}: {}", name, optional ? "?" : "", type_of(schema)));
    }
    return members;
}

std::string type_of(const Schema& schema) {
    if (schema.contains("$ref")) {
        const std::string target = schema["$ref"];
        return type_name(target.substr(target.rfind('/') + 1));
    }
    if (schema.contains("const")) return schema["const"].dump();
    if (!schema.contains("type")) {
        const bool words = schema.contains("enum");
        std::vector<std::string> choices;
        for (const Schema& each : schema.at(words ? "enum" : "anyOf"))
            choices.push_back(words ? each.dump() : type_of(each));
        return fmt::format("{}", fmt::join(choices, choices.size() > 7 ? "\n  | " : " | "));
    }
    const std::string type = schema["type"];
    if (type == "object") return fmt::format("{{ {} }}", fmt::join(members_of(schema), "; "));
    if (type == "array") return type_of(schema.at("items")) + "[]";
    return type == "integer" ? "number" : type;
}

}  // namespace

int main() try {
    fmt::print(
        "// Generated from the field lists in protocol/. Do not edit: build the CMake target `types` instead.\n");
    const Schema schema = Schema::parse(inarow::json_schema());
    for (const auto& [name, definition] : schema.at("definitions").items()) {
        fmt::print("\n");
        if (definition.contains("description")) fmt::print("/** {} */\n", definition.value("description", ""));
        if (definition.contains("properties")) {
            fmt::print("export interface {} {{\n  {};\n}}\n", type_name(name),
                       fmt::join(members_of(definition), ";\n  "));
        } else {
            fmt::print("export type {} = {};\n", type_name(name), type_of(definition));
        }
    }
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
