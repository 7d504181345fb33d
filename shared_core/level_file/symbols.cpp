#include "match3/level_file/symbols.hpp"

#include "board_text.hpp"

namespace match3 {

struct Symbols::Definitions {
    explicit Definitions(std::string_view text)
        : document(readable_part(text)), blocks(document.get("blocks"), ignored), marks(document, blocks, ignored) {}

    static toml::table readable_part(std::string_view text) {
        toml::table parsed;
        Problems().attempt([&] { parsed = toml_file::parse(text, ""); });
        return parsed;
    }

    Problems ignored;
    toml::table document;
    Blocks blocks;
    Marks marks;
};

Symbols::Symbols(std::string_view level_text) : definitions_(std::make_shared<Definitions>(level_text)) {}

std::optional<std::string> Symbols::mistake_in(std::string_view symbol) const {
    if (symbol.empty()) return "a cell needs a symbol";
    try {
        Terrain terrain;
        (void)read_drawn_cell(symbol, {}, definitions_->blocks, definitions_->marks, terrain);
        return std::nullopt;
    } catch (const FileProblem& problem) {
        return problem.message();
    }
}

LevelSpec Symbols::catalog() const {
    LevelSpec spec;
    spec.profiles = definitions_->blocks.profiles();
    definitions_->marks.list_kinds(spec.terrain);
    return spec;
}

}  // namespace match3
