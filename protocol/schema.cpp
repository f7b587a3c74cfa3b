// Builds the JSON Schema from the field lists.
#include <initializer_list>
#include <map>
#include <utility>

#include <nlohmann/json.hpp>

#include "protocol/codec.hpp"

namespace inarow {
namespace codec {
namespace {

using Schema = nlohmann::ordered_json;

Schema keyword(const char* name, Schema value) {
    Schema schema;
    schema[name] = std::move(value);
    return schema;
}

Schema reference(std::string_view name) {
    return keyword("$ref", std::string("#/definitions/").append(name));
}

Schema any_of(Schema first, Schema second) {
    return keyword("anyOf", Schema::array({std::move(first), std::move(second)}));
}

Schema or_null(Schema schema) {
    return any_of(std::move(schema), keyword("type", "null"));
}

Schema integer_schema(const Spec& spec) {
    if (spec.min && spec.min == spec.max) return keyword("const", *spec.min);
    Schema schema = keyword("type", "integer");
    if (spec.min) schema["minimum"] = *spec.min;
    if (spec.max) schema["maximum"] = *spec.max;
    return schema;
}

Schema string_schema(const Spec& spec) {
    Schema schema = keyword("type", "string");
    if (spec.min) schema["minLength"] = *spec.min;
    if (spec.max) schema["maxLength"] = *spec.max;
    if (!spec.pattern.empty()) schema["pattern"] = spec.pattern;
    return schema;
}

Schema array_schema(Schema items, std::optional<int> max_items) {
    Schema schema = keyword("type", "array");
    schema["items"] = std::move(items);
    if (max_items) schema["maxItems"] = *max_items;
    return schema;
}

/// The walk of a field list that describes it. The members' values are not used, only their types.
class Describer {
public:
    Describer(Schema& definitions, bool request) : definitions_(definitions), request_(request) {
        object_["type"] = "object";
        object_["required"] = Schema::array();
        if (request_) object_["additionalProperties"] = false;
    }

    void operator()(std::string_view name, const auto& member, const Spec& spec = {}) {
        add(name, describe(member, spec), true);
    }
    template <class T>
    void optional(std::string_view name, const std::optional<T>& /*member*/, const Spec& spec = {}) {
        add(name, describe(T{}, spec), false);
    }
    void optional(std::string_view name, const auto& member, const Spec& spec = {}) {
        add(name, describe(member, spec), false);
    }
    void defaulted(std::string_view name, const auto& member, const Spec& spec = {}) {
        add(name, describe(member, spec), !request_);
    }
    template <class T>
    void group(const std::optional<T>& /*member*/) {
        const T blank{};
        T::fields(*this, blank);
    }
    void either(std::initializer_list<const char*> some, std::initializer_list<const char*> others) {
        for (const auto& [given, absent] : {std::pair(some, others), std::pair(others, some)}) {
            Schema& choice = object_["anyOf"].emplace_back();
            for (const char* name : given) {
                choice["required"].push_back(name);
                choice["properties"][name] = keyword("not", keyword("type", "null"));
            }
            for (const char* name : absent) choice["properties"][name] = keyword("type", "null");
        }
    }

    /// Defines each alternative, and under `direction` any of them.
    template <class... Types>
    void define_all(std::type_identity<std::variant<Types...>> /*variant*/, const char* direction) {
        Schema choices = Schema::array();
        (choices.push_back(define_typed<Types>()), ...);
        definitions_[direction] = keyword("anyOf", std::move(choices));
    }

private:
    /// A request may give null for any field that it may leave out.
    void add(std::string_view name, Schema schema, bool required) {
        if (required) object_["required"].push_back(name);
        object_["properties"][std::string(name)] =
            request_ && !required ? or_null(std::move(schema)) : std::move(schema);
    }

    Schema define(std::string_view name, Schema schema) {
        definitions_[std::string(name)] = std::move(schema);
        return reference(name);
    }

    Describer start_typed(std::string_view type, std::string_view about) {
        Describer typed(definitions_, request_);
        if (!about.empty()) typed.object_["description"] = about;
        typed.add("type", keyword("const", type), true);
        typed.object_["properties"]["id"] = reference("id");
        return typed;
    }

    template <class T>
    Schema define_typed() {
        std::string_view about;
        if constexpr (requires { T::about; }) about = T::about;
        Describer typed = start_typed(T::type, about);
        typed.group(std::optional<T>{});
        return define(std::string(T::type) + (request_ ? "Request" : "Message"), std::move(typed.object_));
    }

    Schema describe(bool /*flag*/, const Spec& /*spec*/) { return keyword("type", "boolean"); }
    Schema describe(int /*number*/, const Spec& spec) { return integer_schema(spec); }
    Schema describe(double /*number*/, const Spec& spec) {
        Schema schema = integer_schema(spec);
        schema["type"] = "number";
        return schema;
    }
    Schema describe(Ply /*ply*/, const Spec& spec) { return integer_schema(spec); }
    Schema describe(Millis /*time*/, const Spec& spec) { return integer_schema(spec); }
    Schema describe(const std::string& /*text*/, const Spec& spec) { return string_schema(spec); }
    Schema describe(GameId /*id*/, const Spec& /*spec*/) { return string_schema({.min = 1}); }
    Schema describe(PlayerId /*id*/, const Spec& /*spec*/) { return string_schema({.min = 1}); }
    Schema describe(TokenId /*id*/, const Spec& /*spec*/) { return string_schema({.min = 1}); }
    Schema describe(TournamentId /*id*/, const Spec& /*spec*/) { return string_schema({.min = 1}); }
    Schema describe(Points /*points*/, const Spec& /*spec*/) {
        Schema schema = keyword("type", "number");
        schema["minimum"] = 0;
        return schema;
    }
    Schema describe(Cell /*cell*/, const Spec& spec) {
        if (!spec.pattern.empty()) return string_schema(spec);
        return define("cell", string_schema({.pattern = "^[a-z]([1-9]|1[0-9]|2[0-6])$"}));
    }
    Schema describe(WallTime /*time*/, const Spec& /*spec*/) {
        Schema schema = string_schema({});
        schema["format"] = "date-time";
        return schema;
    }
    Schema describe(const message::Board& /*board*/, const Spec& /*spec*/) {
        Schema schema = array_schema(string_schema({.pattern = "^[.xo]{3,26}$"}), max_board_side);
        schema["minItems"] = 3;
        return define("board", std::move(schema));
    }

    template <Word T>
    Schema describe(T /*word*/, const Spec& /*spec*/) {
        Schema words = Schema::array();
        for (const std::string_view word : words_of<T>.words) {
            // Only a client uses this word, for what it does not know.
            if (word != "unknown") words.push_back(word);
        }
        return define(words_of<T>.type, keyword("enum", std::move(words)));
    }

    /// An object that both directions use is defined once, as a request has it, since that takes more.
    template <Object T>
    Schema describe(const T& object, const Spec& /*spec*/) {
        if (definitions_.contains(std::string(T::type))) return reference(T::type);
        Describer inner(definitions_, request_);
        T::fields(inner, object);
        return define(T::type, std::move(inner.object_));
    }

    template <class T>
    Schema describe(const BySide<T>& both, const Spec& spec) {
        Describer inner(definitions_, request_);
        inner("x", both.x, spec);
        inner("o", both.o, spec);
        return std::move(inner.object_);
    }

    template <class T>
    Schema describe(const std::vector<T>& /*list*/, const Spec& spec) {
        return array_schema(describe(T{}, spec), spec.max_items);
    }

    template <Word K, class T>
    Schema describe(const std::map<K, T>& /*map*/, const Spec& spec) {
        Describer inner(definitions_, request_);
        for (const std::string_view word : words_of<K>.words) inner.optional(word, T{}, spec);
        return std::move(inner.object_);
    }

    template <class T>
    Schema describe(const std::optional<T>& /*maybe*/, const Spec& spec) {
        return or_null(describe(T{}, spec));
    }

    Schema& definitions_;
    bool request_;
    Schema object_;
};

std::string build_schema() {
    Schema definitions;
    definitions["id"] = any_of(integer_schema({}), or_null(string_schema({.max = 64})));
    definitions["id"]["description"] = "Chosen by the client, and repeated in the reply. A string may have 64 bytes.";
    Describer(definitions, true).define_all(std::type_identity<Request>{}, "request");
    Describer(definitions, false).define_all(std::type_identity<MessageVariant>{}, "message");

    Schema schema = keyword("$schema", "http://json-schema.org/draft-07/schema#");
    schema["title"] = "The inarow protocol, version " + std::to_string(protocol_version);
    schema["description"] =
        "Any request or server message. Words and cells are given in their plain spelling; the server also reads them "
        "in any letter case and with spaces around. Server messages may gain fields.";
    schema.update(any_of(reference("request"), reference("message")));
    schema["definitions"] = std::move(definitions);
    return schema.dump(1) + "\n";
}

}  // namespace
}  // namespace codec

std::string_view json_schema() {
    static const std::string schema = codec::build_schema();
    return schema;
}

}  // namespace inarow
