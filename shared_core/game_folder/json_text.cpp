#include "json_text.hpp"

#include <boost/json/basic_parser_impl.hpp>
#include <limits>
#include <utility>

#include "game_files.hpp"

namespace match3 {
namespace {

using boost::json::error_code;
using boost::json::string_view;
using Kind = JsonNode::Kind;

/// Receives what Boost's parser finds.
class TreeBuilder {
public:
    // The size of the file bounds them.
    static constexpr std::size_t max_object_size = std::numeric_limits<std::size_t>::max();
    static constexpr std::size_t max_array_size = max_object_size;
    static constexpr std::size_t max_key_size = max_object_size;
    static constexpr std::size_t max_string_size = max_object_size;

    bool on_object_begin(error_code&) { return open(Kind::object); }
    bool on_array_begin(error_code&) { return open(Kind::list); }
    bool on_object_end(std::size_t, error_code&) { return close(); }
    bool on_array_end(std::size_t, error_code&) { return close(); }
    bool on_key_part(string_view part, std::size_t, error_code&) { return append(next_.key, part); }
    bool on_key(string_view part, std::size_t, error_code&) { return append(next_.key, part); }
    bool on_string_part(string_view part, std::size_t, error_code&) { return append(next_.text, part); }
    bool on_string(string_view part, std::size_t, error_code&) { return append(next_.text, part) && add(Kind::text); }
    bool on_int64(std::int64_t number, string_view, error_code&) { return add_number(static_cast<double>(number)); }
    bool on_uint64(std::uint64_t number, string_view, error_code&) { return add_number(static_cast<double>(number)); }
    bool on_double(double number, string_view, error_code&) { return add_number(number); }
    bool on_bool(bool, error_code&) { return add(Kind::other); }
    bool on_null(error_code&) { return add(Kind::other); }
    static bool on_document_begin(error_code&) { return true; }
    static bool on_document_end(error_code&) { return true; }
    static bool on_number_part(string_view, error_code&) { return true; }
    static bool on_comment_part(string_view, error_code&) { return true; }
    static bool on_comment(string_view, error_code&) { return true; }

    JsonNode take() { return std::move(open_.front().children.front()); }

    int line = 1;

private:
    static bool append(std::string& text, string_view part) {
        text.append(part.data(), part.size());
        return true;
    }

    JsonNode finish_next(Kind kind) {
        next_.kind = kind;
        next_.line = line;
        return std::exchange(next_, {});
    }

    bool add(Kind kind) {
        open_.back().children.push_back(finish_next(kind));
        return true;
    }

    bool add_number(double number) {
        next_.number = number;
        return add(Kind::number);
    }

    bool open(Kind kind) {
        open_.push_back(finish_next(kind));
        return true;
    }

    bool close() {
        JsonNode whole = std::move(open_.back());
        open_.pop_back();
        open_.back().children.push_back(std::move(whole));
        return true;
    }

    std::vector<JsonNode> open_{1};
    JsonNode next_;
};

}  // namespace

const JsonNode* JsonNode::find(std::string_view name) const {
    const auto found = std::find_if(children.rbegin(), children.rend(), [&](auto& each) { return each.key == name; });
    return found != children.rend() ? &*found : nullptr;
}

JsonNode parse_json(std::string_view text, const std::string& file) {
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        throw FileProblem(file, 1, "the file is in UTF-16; save it as UTF-8");
    }
    text = without_byte_order_mark(text);
    boost::json::basic_parser<TreeBuilder> parser{boost::json::parse_options()};
    error_code error;
    // It is fed a line at a time, since it does not count them.
    std::size_t read = 0;
    for (; !error && !parser.done(); ++parser.handler().line) {
        const std::size_t end = text.find('\n', read);
        const bool more = end != std::string_view::npos;
        read += parser.write_some(more, text.data() + read, (more ? end + 1 : text.size()) - read, error);
    }
    if (!error) read = std::min(text.find_first_not_of(" \t\r\n", read), text.size());
    const std::string_view rest = text.substr(read);
    if (!error && rest.empty()) return parser.handler().take();
    const std::string place = rest.empty() ? "the end" : in_quotes(rest.substr(0, rest.find_first_of("\r\n")));
    throw FileProblem(file, 1 + static_cast<int>(std::ranges::count(text.substr(0, read), '\n')),
                      "this is not JSON in UTF-8: " + (error ? error.message() : "extra data") + " at " + place);
}

}  // namespace match3
