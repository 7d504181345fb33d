#include "tools/import/cell_stack.hpp"

#include <algorithm>

namespace match3::tools {

void CellStack::add(std::string_view symbol) {
    std::string block;
    for (const char c : symbol) (c == '~' || c == '=' ? signs_ : block) += c;
    std::ranges::sort(signs_, std::greater());
    const std::size_t plus = std::min(block.find('+'), block.size());
    marks_ += block.substr(plus);
    block.resize(plus);
    if (block.starts_with('[') && block.ends_with(']')) {
        locked_ = true;
        block = block.substr(1, block.size() - 2);
    }
    // A random piece is what a cell has anyway, so it hides no block of a lower layer.
    if (!block.empty() && (block != "?" || block_ == ".")) block_ = block;
}

std::string CellStack::symbol() const {
    return block_ == "." ? block_ : (locked_ ? "[" + block_ + "]" : block_) + signs_ + marks_;
}

}  // namespace match3::tools
