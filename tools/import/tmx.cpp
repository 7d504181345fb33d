#include "tools/import/tmx.hpp"

#include <expat.h>

#include <boost/json/value.hpp>
#include <map>
#include <memory>
#include <vector>

#include "match3/toml_file/file_problem.hpp"

namespace match3::tools {
namespace {

namespace json = boost::json;

// Groups nest, and whoever walks them recurses.
constexpr std::size_t max_depth = 64;

struct Element {
    std::string name;
    json::object fields;
    std::string text;
};

void append(json::object& parent, std::string_view key, json::value item) {
    json::value& list = parent[key];
    (list.is_array() ? list.get_array() : list.emplace_array()).push_back(std::move(item));
}

/// Puts a finished element where the JSON has it.
void adopt(Element& parent, Element child) {
    static const std::map<std::string_view, std::string_view> layer_types{
        {"layer", "tilelayer"}, {"objectgroup", "objectgroup"}, {"imagelayer", "imagelayer"}, {"group", "group"}};
    json::object& fields = child.fields;
    const bool holds_tiles = child.name == "data" || child.name == "chunk";
    if (holds_tiles && !fields.contains("data")) fields["data"] = child.text;
    if (child.name == "property" && !fields.contains("value")) {
        fields["value"] = fields.contains("properties") ? fields["properties"] : json::value(child.text);
    }

    if (child.name == "data" || child.name == "properties") {
        for (auto& field : fields) parent.fields[field.key()] = std::move(field.value());
    } else if (child.name == "tile" && parent.name != "tileset") {
        append(parent.fields, "data", fields.contains("gid") ? fields["gid"] : json::value(0));
    } else if (const auto type = layer_types.find(child.name); type != layer_types.end()) {
        fields["type"] = type->second;
        append(parent.fields, "layers", std::move(fields));
    } else {
        append(parent.fields, child.name == "property" ? "properties" : child.name + "s", std::move(fields));
    }
}

struct Reading {
    XML_Parser parser;
    std::vector<Element> open;
    bool too_deep = false;

    void start(const char* name, const char** attributes) {
        Element& element = open.emplace_back(Element{name});
        for (; *attributes != nullptr; attributes += 2) element.fields[attributes[0]] = attributes[1];
        if (open.size() <= max_depth) return;
        too_deep = true;
        XML_StopParser(parser, XML_FALSE);
    }

    void end() {
        if (open.size() == 1) return;
        Element child = std::move(open.back());
        open.pop_back();
        adopt(open.back(), std::move(child));
    }
};

}  // namespace

json::object read_tmx(std::string_view text, const std::string& path) {
    // The text has been decoded, whatever its declaration says.
    const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate("UTF-8"), XML_ParserFree);
    Reading reading{parser.get()};
    XML_SetUserData(parser.get(), &reading);
    XML_SetElementHandler(
        parser.get(),
        [](void* self, const char* name, const char** attributes) {
            static_cast<Reading*>(self)->start(name, attributes);
        },
        [](void* self, const char*) { static_cast<Reading*>(self)->end(); });
    XML_SetCharacterDataHandler(parser.get(), [](void* self, const char* characters, int length) {
        static_cast<Reading*>(self)->open.back().text.append(characters, length);
    });
    if (XML_Parse(parser.get(), text.data(), static_cast<int>(text.size()), 1) != XML_STATUS_OK) {
        const std::string cause = XML_ErrorString(XML_GetErrorCode(parser.get()));
        throw FileProblem(path, static_cast<int>(XML_GetCurrentLineNumber(parser.get())),
                          reading.too_deep ? "the elements are nested too deeply" : "this is not XML: " + cause);
    }
    Element& root = reading.open.front();
    root.fields["type"] = root.name;
    return std::move(root.fields);
}

}  // namespace match3::tools
