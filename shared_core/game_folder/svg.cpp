// The page shows a picture as an image, where a browser runs and fetches nothing. But an exported game may be on any
// host, and there somebody can open the file itself.

#include <expat.h>

#include <memory>
#include <utility>

#include "game_files.hpp"
#include "media.hpp"

namespace match3 {
namespace {

constexpr char namespace_separator = ' ';
constexpr std::string_view svg_root = "http://www.w3.org/2000/svg svg";

std::string local_name(std::string_view name) {
    return lower_case(name.substr(name.find_last_of(" :") + 1));
}

bool is_inside(std::string_view address) {
    address.remove_prefix(std::min(address.find_first_not_of(" \t\r\n'\""), address.size()));
    const std::string start = lower_case(address.substr(0, 32));
    return std::ranges::any_of(
        std::initializer_list<std::string_view>{"#", "data:image/png", "data:image/jpeg", "data:image/jpg",
                                                "data:image/webp", "data:image/gif", "data:font/",
                                                "data:application/font-"},
        [&](std::string_view allowed) { return start.starts_with(allowed); });
}

std::string refers_to(std::string_view address) {
    return "the picture refers to " + in_quotes(address) + ", but must hold all that it shows";
}

class SvgCheck {
public:
    SvgCheck() {
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(
            parser_.get(), [](void* self, const char* name, const char** values) { of(self).start(name, values); },
            [](void* self, const char*) { of(self).end(); });
        XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int length) {
            if (of(self).in_style_) of(self).style_.append(text, length);
        });
        XML_SetProcessingInstructionHandler(parser_.get(), [](void* self, const char* target, const char* data) {
            if (lower_case(target) == "xml-stylesheet") of(self).refuse(refers_to(data));
        });
        XML_SetEntityDeclHandler(parser_.get(), [](void* self, const char*, int, const char*, int, const char*,
                                                   const char* system_id, const char*, const char*) {
            if (system_id != nullptr) of(self).refuse(refers_to(system_id));
        });
    }

    void run(std::string_view text, const std::string& file) {
        if (XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), 1) == XML_STATUS_OK) return;
        if (cause_.empty()) refuse(std::string("this is not SVG: ") + XML_ErrorString(XML_GetErrorCode(parser_.get())));
        throw FileProblem(file, line_, cause_);
    }

private:
    static SvgCheck& of(void* self) { return *static_cast<SvgCheck*>(self); }

    void start(std::string_view name, const char** attributes) {
        if (std::exchange(is_first_, false) && name != svg_root)
            refuse(R"(an SVG picture begins with <svg xmlns="http://www.w3.org/2000/svg">)");
        const std::string element = local_name(name);
        if (element == "script" || element == "handler" || element == "foreignobject" ||
            name.starts_with("http://www.w3.org/1999/xhtml") || name.starts_with("http://www.w3.org/1998/Math")) {
            refuse("a picture may not have <" + std::string(name.substr(name.rfind(namespace_separator) + 1)) +
                   ">, which can run script");
        }
        if (std::exchange(in_style_, element == "style")) refuse("a picture's <style> may hold only text");
        for (; *attributes != nullptr; attributes += 2) check_attribute(attributes[0], attributes[1]);
    }

    void end() {
        if (std::exchange(in_style_, false)) check_style(std::exchange(style_, {}));
    }

    void check_attribute(std::string_view name, std::string_view value) {
        const std::string attribute = local_name(name);
        // Those with a namespace are the notes of drawing programs, but for links.
        const bool is_own = name.find(namespace_separator) == std::string_view::npos;
        if (is_own && attribute.starts_with("on"))
            refuse("a picture may not have " + attribute + ", which runs script");
        if ((attribute == "href" || attribute == "src" || attribute == "base") && !is_inside(value))
            refuse(refers_to(value));
        if (attribute == "attributename" &&
            (local_name(value).find("href") != std::string::npos || local_name(value).starts_with("on")))
            refuse("a picture may not animate " + in_quotes(value) + ", which can run script");
        if (is_own && attribute != "id" && !attribute.starts_with("data-")) check_style(value);
    }

    void check_style(std::string_view text) {
        const std::string style = lower_case(text);
        // A backslash could spell any of the others.
        for (const std::string_view word : {"@import", "image-set(", "\\"}) {
            if (style.find(word) != std::string::npos)
                refuse("a picture's style may not have " + std::string(word) + ", which can fetch another file");
        }
        constexpr std::string_view opening = "url(";
        for (std::size_t at = style.find(opening); at != std::string::npos; at = style.find(opening, at + 1)) {
            const std::string_view address = text.substr(at + opening.size());
            if (!is_inside(address)) return refuse(refers_to(address.substr(0, address.find(')'))));
        }
    }

    void refuse(std::string cause) {
        if (!cause_.empty()) return;
        cause_ = std::move(cause);
        line_ = static_cast<int>(XML_GetCurrentLineNumber(parser_.get()));
        XML_StopParser(parser_.get(), XML_FALSE);
    }

    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreateNS(nullptr, namespace_separator),
                                                                    XML_ParserFree};
    bool is_first_ = true;
    bool in_style_ = false;
    std::string style_;
    std::string cause_;
    int line_ = 0;
};

}  // namespace

void check_svg(std::string_view text, const std::string& file) {
    SvgCheck().run(text, file);
}

}  // namespace match3
