#include "tools/import/tiled.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <cmath>
#include <filesystem>
#include <map>
#include <numbers>
#include <optional>
#include <set>

#include "match3/level_file/sheet.hpp"
#include "match3/level_file/symbols.hpp"
#include "match3/toml_file/file_problem.hpp"
#include "tools/import/cell_stack.hpp"
#include "tools/import/tile_data.hpp"
#include "tools/import/tmx.hpp"

namespace match3::tools {
namespace {

namespace json = boost::json;
using Properties = std::vector<std::pair<std::string, std::string>>;

constexpr std::size_t max_tileset_bytes = 16 * 1024 * 1024;
// In all layers together. A board may lie in the corner of a map of 100 by 100 tiles, with a dozen layers.
constexpr double max_tiles = 4'000'000;
// Beyond any map, and small enough for sums of them to fit an int.
constexpr double max_coordinate = 10'000'000;

// The top bits of a tile's number. The fourth turns a hexagon.
constexpr std::uint32_t flipped_across = 1U << 31;
constexpr std::uint32_t flipped_down = 1U << 30;
constexpr std::uint32_t flipped_diagonally = 1U << 29;
constexpr std::uint32_t tile_bits = (1U << 28) - 1;

// The JSON has numbers where the XML has text, and either may lack any field.

std::string text_of(const json::value& value) {
    if (value.is_double()) return fmt::format("{}", value.get_double());
    return value.is_string() ? std::string(value.get_string()) : value.is_null() ? "" : serialize(value);
}

const json::value& field(const json::value& object, std::string_view key) {
    static const json::value none;
    const json::value* found = object.is_object() ? object.get_object().if_contains(key) : nullptr;
    return found != nullptr ? *found : none;
}

std::string text(const json::value& object, std::string_view key) {
    return text_of(field(object, key));
}

double number(const json::value& object, std::string_view key) {
    const double value = std::strtod(text(object, key).c_str(), nullptr);
    return std::isfinite(value) ? value : 0;
}

const json::array& list(const json::value& object, std::string_view key) {
    static const json::array none;
    return field(object, key).is_array() ? field(object, key).get_array() : none;
}

int whole(double value) {
    return static_cast<int>(std::floor(std::clamp(value, -max_coordinate, max_coordinate)));
}

bool is_hidden(const json::value& object) {
    return text(object, "visible") == "0" || text(object, "visible") == "false";
}

/// The members of a class get dotted names. The JSON has those as an object, as it had all properties before Tiled 1.2.
void add_properties(const json::value& properties, const std::string& prefix, Properties& found) {
    const auto add = [&](const std::string& name, const json::value& value) {
        if (value.is_structured()) return add_properties(value, prefix + name + ".", found);
        found.emplace_back(prefix + name, boost::trim_copy(text_of(value)));
    };
    if (const json::object* members = properties.if_object()) {
        for (const auto& member : *members) add(member.key(), member.value());
    } else if (const json::array* entries = properties.if_array()) {
        for (const json::value& entry : *entries) add(text(entry, "name"), field(entry, "value"));
    }
}

std::string_view body_of(std::string_view contents) {
    if (contents.starts_with("\xef\xbb\xbf")) contents.remove_prefix(3);
    return contents.substr(std::min(contents.find_first_not_of(" \t\r\n"), contents.size()));
}

json::value read_document(std::string_view contents, const std::string& path) {
    const std::string_view body = body_of(contents);
    if (body.starts_with('<')) return read_tmx(body, path);
    json::error_code error;
    json::value document = json::parse(body, error, {}, {.allow_comments = true, .allow_trailing_commas = true});
    if (error) throw FileProblem(path, 0, "this is not JSON: " + error.message());
    return document;
}

/// One tile, where it was put.
struct Stamp {
    int x = 0;
    int y = 0;
    std::uint32_t tile = 0;
    /// An object may have one of its own.
    std::string symbol;
};

class MapReader {
public:
    MapReader(json::value map, const std::string& path, const std::string& property)
        : map_(std::move(map)), path_(path), property_(property) {}

    Drawing read() {
        if (text(map_, "type") == "tileset") fail("this is a tileset; import a map that uses it");
        if (!field(map_, "layers").is_array()) fail("this is no Tiled map with layers");
        const std::string orientation = text(map_, "orientation");
        if (orientation == "hexagonal" || orientation == "staggered") {
            fail("the map is " + orientation + ", and a board has square cells");
        }
        read_settings();
        symbols_.emplace(settings_text(drawing_, path_));
        read_layers(map_, 0, 0);
        if (cells_.empty()) fail(unnamed_.value_or("the map has no tile in a visible layer"));
        for (const auto& [at, wall] : walls_) {
            if (cells_.contains(at)) cells_[at].add(wall);
        }
        lay_out();
        return std::move(drawing_);
    }

private:
    /// y, then x.
    using At = std::pair<int, int>;

    [[noreturn]] void fail(const std::string& message) const { throw FileProblem(path_, 0, message); }

    void read_settings() {
        Properties properties;
        add_properties(field(map_, "properties"), "", properties);
        for (auto& [name, value] : properties) {
            if (const auto key = level_key(name); key && !value.empty()) {
                drawing_.settings.emplace_back(*key, std::move(value));
            } else {
                drawing_.notes.push_back("Left out the map's property " + in_quotes(name) + ".");
            }
        }
    }

    /// The offsets are in pixels.
    void read_layers(const json::value& group, double left, double top) {
        for (const json::value& layer : list(group, "layers")) {
            const std::string name = in_quotes(text(layer, "name"));
            const std::string type = text(layer, "type");
            const double x = left + number(layer, "offsetx");
            const double y = top + number(layer, "offsety");
            if (is_hidden(layer)) {
                drawing_.notes.push_back("Left out the hidden layer " + name + ".");
            } else if (type == "group") {
                read_layers(layer, x, y);
            } else {
                try {
                    const std::vector<Stamp> stamps = type == "objectgroup" ? objects_of(layer, name) : tiles_of(layer);
                    place(stamps, name, whole(x / tile_width() + 0.5), whole(y / tile_height() + 0.5));
                } catch (const std::invalid_argument& cause) {
                    fail("layer " + name + ": " + cause.what());
                }
            }
        }
    }

    [[nodiscard]] double tile_width() const { return std::max(number(map_, "tilewidth"), 1.0); }
    [[nodiscard]] double tile_height() const { return std::max(number(map_, "tileheight"), 1.0); }

    std::vector<Stamp> tiles_of(const json::value& layer) {
        std::vector<Stamp> stamps;
        const auto add = [&](const json::value& chunk) {
            const int width = std::max(whole(number(chunk, "width")), 0);
            const int height = std::max(whole(number(chunk, "height")), 0);
            tiles_read_ += 1.0 * width * height;
            if (tiles_read_ > max_tiles) fail("the map has over 4 million tiles");
            const auto count = static_cast<std::size_t>(width) * height;
            const json::value& data = field(chunk, "data");
            std::string listed;
            for (const json::value& tile : list(chunk, "data")) listed += text_of(tile) + ",";
            const auto tiles = data.is_array() ? decode_tiles(listed, "csv", "", count)
                                               : decode_tiles(text_of(data), text(layer, "encoding"),
                                                              text(layer, "compression"), count);
            if (tiles.size() != count) {
                throw std::invalid_argument(
                    fmt::format("it has {} tiles for {} by {} cells", tiles.size(), width, height));
            }
            const int left = whole(number(chunk, "x"));
            const int top = whole(number(chunk, "y"));
            for (int i = 0; i < std::ssize(tiles); ++i) {
                if ((tiles[i] & tile_bits) != 0) stamps.push_back({left + i % width, top + i / width, tiles[i]});
            }
        };
        for (const json::value& chunk : list(layer, "chunks")) add(chunk);
        if (text(layer, "type") == "tilelayer" && !field(layer, "chunks").is_array()) {
            // An empty layer of an infinite map has neither chunks nor tiles.
            if (!is_infinite() || !boost::trim_copy(text(layer, "data")).empty()) add(layer);
        }
        return stamps;
    }

    /// A tile that is placed as an object counts for the cell that the middle of its first cell is in.
    std::vector<Stamp> objects_of(const json::value& layer, const std::string& name) {
        std::vector<Stamp> stamps;
        int others = 0;
        for (const json::value& object : list(layer, "objects")) {
            const auto tile = static_cast<std::uint32_t>(std::clamp(number(object, "gid"), 0.0, double{UINT32_MAX}));
            if (tile == 0 || is_hidden(object)) {
                ++others;
                continue;
            }
            // It hangs on its bottom left corner, and turns about that.
            const double angle = number(object, "rotation") * std::numbers::pi / 180;
            const double right = tile_width() / 2;
            const double down = -tile_height() / 2;
            const double x = number(object, "x") + right * std::cos(angle) - down * std::sin(angle);
            const double y = number(object, "y") + right * std::sin(angle) + down * std::cos(angle);
            stamps.push_back({whole(x / tile_width()), whole(y / tile_height()), tile, symbol_of(object)});
        }
        if (others != 0) {
            drawing_.notes.push_back(fmt::format("Left out what is no visible tile in the layer {}: {} {}.", name,
                                                 others, others == 1 ? "object" : "objects"));
        }
        return stamps;
    }

    /// Of a tile or an object. Tiled 1.9 wrote "class" where all others write "type".
    [[nodiscard]] std::string symbol_of(const json::value& tile) const {
        Properties properties;
        add_properties(field(tile, "properties"), "", properties);
        for (const std::string& wanted : {property_, std::string("symbol")}) {
            for (const auto& [name, value] : properties) {
                if (boost::iequals(name, wanted) && !value.empty()) return value;
            }
        }
        return boost::trim_copy(text(tile, "class").empty() ? text(tile, "type") : text(tile, "class"));
    }

    struct Tile {
        std::string symbol;
        /// For a message.
        std::string name;
    };

    const Tile& look_up(std::uint32_t global) {
        if (const auto known = tiles_.find(global); known != tiles_.end()) return known->second;
        const json::value* entry = nullptr;
        for (const json::value& each : list(map_, "tilesets")) {
            const double first = number(each, "firstgid");
            if (first <= global && (entry == nullptr || first > number(*entry, "firstgid"))) entry = &each;
        }
        if (entry == nullptr) throw std::invalid_argument(fmt::format("tile {} is in no tileset", global));
        const json::value& tileset = text(*entry, "source").empty() ? *entry : external(text(*entry, "source"));
        const std::string id = std::to_string(global - whole(number(*entry, "firstgid")));
        // Before Tiled 1.2, the JSON had these two by the tiles' ids.
        std::string symbol = symbol_of(json::object{{"type", field(field(field(tileset, "tiles"), id), "type")},
                                                    {"properties", field(field(tileset, "tileproperties"), id)}});
        for (const json::value& tile : list(tileset, "tiles")) {
            if (text(tile, "id") == id) symbol = symbol_of(tile);
        }
        return tiles_[global] = {symbol, "tile " + id + " of the tileset " + in_quotes(text(tileset, "name"))};
    }

    const json::value& external(const std::string& source) {
        if (const auto known = tilesets_.find(source); known != tilesets_.end()) return known->second;
        const std::string path =
            std::filesystem::path(path_).parent_path() / boost::replace_all_copy(source, "\\", "/");
        try {
            return tilesets_[source] = read_document(read_file(path, max_tileset_bytes), path);
        } catch (const UnreadableFile& problem) {
            throw UnreadableFile(path_, std::string("its tileset cannot be read: ") + problem.what());
        }
    }

    void place(const std::vector<Stamp>& stamps, const std::string& layer, int left, int top) {
        std::optional<std::string> unnamed;
        bool any_named = false;
        for (const Stamp& stamp : stamps) {
            const Tile& tile = look_up(stamp.tile & tile_bits);
            const std::string& symbol = stamp.symbol.empty() ? tile.symbol : stamp.symbol;
            any_named = any_named || !symbol.empty();
            if (!symbol.empty()) {
                put(symbol, stamp.tile, {top + stamp.y, left + stamp.x});
            } else if (!unnamed) {
                unnamed = fmt::format("layer {}, at {}, {}: {} has no class and no property {} to give its symbol",
                                      layer, stamp.x, stamp.y, tile.name, in_quotes(property_));
            }
        }
        if (!unnamed) return;
        if (any_named) fail(*unnamed);
        unnamed_ = unnamed;
        drawing_.notes.push_back("Left out the layer " + layer + ", whose tiles have no symbols.");
    }

    /// Lines and walls turn with their tiles.
    void put(std::string symbol, std::uint32_t flags, At at) {
        const auto is_mark = [&] { return symbols_->mistake_in(symbol) && !symbols_->mistake_in("?+" + symbol); };
        if (is_mark()) symbol.insert(0, "+");
        const bool is_wall = symbol == "+|" || symbol == "+_";
        if ((flags & flipped_diagonally) != 0 && symbol.size() <= 2) {
            const char across = is_wall ? '_' : '-';
            symbol.back() = symbol.back() == '|' ? across : symbol.back() == across ? '|' : symbol.back();
        }
        if (!is_wall) return cells_[at].add(symbol);
        if (symbol == "+|" && (flags & flipped_across) != 0) --at.second;
        if (symbol == "+_" && (flags & flipped_down) != 0) --at.first;
        walls_.emplace(at, symbol);
    }

    [[nodiscard]] bool is_infinite() const { return text(map_, "infinite") == "1" || text(map_, "infinite") == "true"; }

    /// A map that could be a board keeps its size. Of any other, only what is drawn counts.
    void lay_out() {
        At first = cells_.begin()->first;
        At last = cells_.rbegin()->first;
        const auto include = [&](At at) {
            first = {std::min(first.first, at.first), std::min(first.second, at.second)};
            last = {std::max(last.first, at.first), std::max(last.second, at.second)};
        };
        for (const auto& [at, stack] : cells_) include(at);
        const At size{whole(number(map_, "height")), whole(number(map_, "width"))};
        if (!is_infinite() && std::max(size.first, size.second) <= max_board_side) {
            include({0, 0});
            include({size.first - 1, size.second - 1});
        }
        check_size(path_, last.second - first.second + 1, last.first - first.first + 1);
        for (int y = first.first; y <= last.first; ++y) {
            auto& row = drawing_.rows.emplace_back();
            for (int x = first.second; x <= last.second; ++x) {
                const At at{y, x};
                row.push_back({cells_.contains(at) ? cells_[at].symbol() : ""});
                for (const char* wall : {"+_", "+|"}) {
                    if (!cells_.contains(at) && walls_.contains({at, wall})) row.back().walls += wall;
                }
            }
        }
    }

    const json::value map_;
    const std::string& path_;
    const std::string& property_;
    std::optional<Symbols> symbols_;
    std::map<std::string, json::value> tilesets_;
    std::map<std::uint32_t, Tile> tiles_;
    std::map<At, CellStack> cells_;
    std::set<std::pair<At, std::string>> walls_;
    double tiles_read_ = 0;
    /// What is wrong with a layer that has only tiles with no symbol, if it turns out to be no scenery.
    std::optional<std::string> unnamed_;
    Drawing drawing_;
};

}  // namespace

bool is_tiled(std::string_view text) {
    return body_of(text).find_first_of("<{") == 0;
}

Drawing read_tiled(std::string_view text, const std::string& path, const std::string& property) {
    return MapReader(read_document(text, path), path, property).read();
}

}  // namespace match3::tools
