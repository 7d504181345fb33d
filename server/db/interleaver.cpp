#include "server/db/interleaver.hpp"

#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <deque>
#include <list>
#include <map>
#include <utility>

#ifdef BOOST_USE_UCONTEXT
// Sanitizers can follow only this kind of fiber. It needs one function that Debian's build of the library lacks.
boost::context::detail::fiber_activation_record*& boost::context::detail::fiber_activation_record::current() noexcept {
    thread_local fiber_activation_record main;
    thread_local fiber_activation_record* current = &main;
    return current;
}
#endif

namespace match3::server {
namespace {

namespace context = boost::context;

// Of one call of `run`. It bounds the stacks, and how much the database is sent at once.
constexpr std::size_t max_side_by_side = 256;
// Only the part that is used takes memory.
constexpr std::size_t stack_size = std::size_t{1024} * 1024;

/// Mapping a stack costs more than most tasks do, so stacks are kept.
class Stacks {
public:
    Stacks() = default;
    Stacks(const Stacks&) = delete;
    Stacks& operator=(const Stacks&) = delete;
    ~Stacks() {
        for (context::stack_context& stack : unused_) source_.deallocate(stack);
    }

    struct Allocator {
        [[nodiscard]] context::stack_context allocate() const {
            if (stacks->unused_.empty()) return stacks->source_.allocate();
            const context::stack_context stack = stacks->unused_.back();
            stacks->unused_.pop_back();
            return stack;
        }
        void deallocate(const context::stack_context& stack) const { stacks->unused_.push_back(stack); }

        Stacks* stacks;
    };

private:
    context::protected_fixedsize_stack source_{stack_size};
    std::vector<context::stack_context> unused_;
};

}  // namespace

class Interleaver::Tasks {
public:
    explicit Tasks(std::function<void()> exchange) : exchange_(std::move(exchange)) {}

    void run(std::size_t first, std::size_t end, const Database::Task& task) {
        for (std::size_t index = first; index < end; ++index) start([&task, index] { task(index); });
        current_ != nullptr ? suspend() : run_all();
    }

    void await_exchange() {
        if (current_ == nullptr) return exchange_();
        awaiting_.push_back(current_);
        suspend();
    }

    void hold(std::string_view key) {
        if (current_ == nullptr) return;
        Fiber* owner = current_;
        while (owner->parent != nullptr) owner = owner->parent;
        for (;;) {
            const auto [place, is_new] = holds_.try_emplace(std::string(key), Hold{owner});
            if (is_new) owner->holds.push_back(place);
            if (place->second.owner == owner) return;
            place->second.waiting.push_back(current_);
            suspend();
        }
    }

private:
    struct Fiber;
    struct Hold {
        const Fiber* owner;
        std::vector<Fiber*> waiting;
    };
    using Holds = std::map<std::string, Hold>;

    struct Fiber {
        /// The task that started it, which waits until it has no children left.
        Fiber* parent = nullptr;
        std::size_t children = 0;
        std::vector<Holds::iterator> holds;
        /// Empty while it runs, and once it has ended.
        context::fiber inside;
    };

    void start(std::function<void()> work) {
        Fiber& fiber = fibers_.emplace_back(Fiber{current_});
        if (current_ != nullptr) ++current_->children;
        const auto body = [this, work = std::move(work)](context::fiber&& outside) {
            outside_ = std::move(outside);
            try {
                if (!failure_) work();
            } catch (const std::exception&) {
                if (!failure_) failure_ = std::current_exception();
            }
            return std::move(outside_);
        };
        fiber.inside = context::fiber(std::allocator_arg, Stacks::Allocator{&stacks_}, body);
        ready_.push_back(&fiber);
        ++unfinished_;
    }

    void suspend() {
        outside_ = std::move(outside_).resume();
        if (failure_) std::rethrow_exception(failure_);
    }

    void resume(Fiber& fiber) {
        current_ = &fiber;
        fiber.inside = std::move(fiber.inside).resume();
        current_ = nullptr;
        if (fiber.inside) return;
        --unfinished_;
        for (const Holds::iterator& hold : fiber.holds) {
            ready_.insert(ready_.end(), hold->second.waiting.begin(), hold->second.waiting.end());
            holds_.erase(hold);
        }
        if (fiber.parent != nullptr && --fiber.parent->children == 0) ready_.push_back(fiber.parent);
    }

    void exchange() {
        try {
            if (awaiting_.empty()) throw RolledBack("two jobs of a transaction wait for each other");
            exchange_();
        } catch (const std::exception&) {
            failure_ = std::current_exception();
        }
        ready_.assign(awaiting_.begin(), awaiting_.end());
        awaiting_.clear();
    }

    void run_all() {
        while (unfinished_ > 0 && !failure_) {
            if (ready_.empty()) {
                exchange();
            } else {
                resume(*ready_.front());
                ready_.pop_front();
            }
        }
        // After a failure. A child may use its parent's variables, and so ends first.
        for (; !fibers_.empty(); fibers_.pop_back()) {
            if (fibers_.back().inside) resume(fibers_.back());
        }
        ready_.clear();
        awaiting_.clear();
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    }

    std::function<void()> exchange_;
    Stacks stacks_;
    std::list<Fiber> fibers_;
    std::size_t unfinished_ = 0;
    std::deque<Fiber*> ready_;
    std::vector<Fiber*> awaiting_;
    Holds holds_;
    /// Both are set only while a task runs.
    Fiber* current_ = nullptr;
    context::fiber outside_;
    std::exception_ptr failure_;
};

Interleaver::Interleaver(std::function<void()> exchange) : tasks_(std::make_unique<Tasks>(std::move(exchange))) {}

Interleaver::~Interleaver() = default;

void Interleaver::run(std::size_t count, const Database::Task& task) {
    if (count == 1) return task(0);
    for (std::size_t first = 0; first < count; first += max_side_by_side)
        tasks_->run(first, std::min(count, first + max_side_by_side), task);
}

void Interleaver::await_exchange() {
    tasks_->await_exchange();
}

void Interleaver::hold(std::string_view key) {
    tasks_->hold(key);
}

void Interleaver::hold_what_is_locked(std::string_view sql, Database::Arguments arguments) {
    if (arguments.empty() || sql.find(" UPDATE*/") == std::string_view::npos) return;
    if (const auto* blob = std::get_if<Blob>(&arguments.front())) hold(blob->bytes);
    if (const auto* text = std::get_if<std::string_view>(&arguments.front())) hold(*text);
    if (const auto* number = std::get_if<std::int64_t>(&arguments.front())) hold(std::to_string(*number));
}

}  // namespace match3::server
