#include "tools/import/cell_stack.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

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
    if (block_ != ".") return (locked_ ? "[" + block_ + "]" : block_) + signs_ + marks_;
    // A hole takes no other marks.
    std::string hole = block_;
    for (const char* mark : {"+_", "+|", "+DRY"}) {
        if (boost::icontains(marks_ + "+", std::string(mark) + "+")) hole += mark;
    }
    return hole;
}

}  // namespace match3::tools
