#pragma once

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/buffer_traits.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/role.hpp>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace match3::server {

/// What a Beast stream takes for its socket. A read waits for `deliver`, which resumes it at once, so a message costs
/// no system call and no turn of an event loop.
class MemorySocket {
public:
    using executor_type = boost::asio::io_context::executor_type;
    using ErrorCode = boost::system::error_code;

    explicit MemorySocket(boost::asio::io_context& context) : executor_(context.get_executor()) {}
    MemorySocket(const MemorySocket&) = delete;
    MemorySocket& operator=(const MemorySocket&) = delete;
    ~MemorySocket() {
        if (awaits_input()) std::destroy_at(read_);
    }

    [[nodiscard]] bool awaits_input() const { return read_ != nullptr; }
    /// Removes from `bytes` what the waiting read has room for.
    void deliver(std::string_view& bytes) { std::exchange(read_, nullptr)->complete(bytes); }

    /// Where writes go. Without it, they are dropped.
    std::string* output = nullptr;

    // The rest is what Beast calls.

    [[nodiscard]] executor_type get_executor() const { return executor_; }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        static_assert(sizeof(ReadInto<Buffers, Handler>) <= sizeof room_);
        read_ = new (room_.data()) ReadInto<Buffers, Handler>(buffers, std::forward<Handler>(handler));
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler handler) {
        boost::asio::post(executor_,
                          boost::beast::bind_front_handler(std::move(handler), ErrorCode(), write_some(buffers)));
    }

    template <class Buffers>
    std::size_t write_some(const Buffers& buffers) {
        if (output == nullptr) return boost::beast::buffer_bytes(buffers);
        const std::size_t before = output->size();
        for (const auto buffer : boost::beast::buffers_range_ref(buffers))
            output->append(static_cast<const char*>(buffer.data()), buffer.size());
        return output->size() - before;
    }

    template <class Buffers>
    std::size_t write_some(const Buffers& buffers, ErrorCode& error) {
        error = {};
        return write_some(buffers);
    }

    /// Only a close waits for input in this way, and it need not hear the answer.
    template <class Buffers>
    std::size_t read_some(const Buffers& /*buffers*/, ErrorCode& error) {
        error = boost::asio::error::eof;
        return 0;
    }

    template <class Buffers>
    std::size_t read_some(const Buffers& /*buffers*/) {
        throw boost::system::system_error(boost::asio::error::eof);
    }

    friend void beast_close_socket(MemorySocket& /*socket*/) {}
    friend void teardown(boost::beast::role_type /*role*/, MemorySocket& /*socket*/, ErrorCode& error) { error = {}; }

    template <class Handler>
    friend void async_teardown(boost::beast::role_type /*role*/, MemorySocket& socket, Handler&& handler) {
        boost::asio::post(socket.executor_,
                          boost::beast::bind_front_handler(std::forward<Handler>(handler), ErrorCode()));
    }

private:
    struct Read {
        virtual ~Read() = default;
        virtual void complete(std::string_view& bytes) = 0;
    };

    template <class Buffers, class Handler>
    struct ReadInto final : Read {
        ReadInto(const Buffers& into, Handler&& then) : buffers(into), handler(std::move(then)) {}

        void complete(std::string_view& bytes) override {
            const std::size_t size = boost::asio::buffer_copy(buffers, boost::asio::buffer(bytes));
            bytes.remove_prefix(size);
            // The next read takes this one's place.
            Handler then = std::move(handler);
            std::destroy_at(this);
            then(ErrorCode(), size);
        }

        Buffers buffers;
        Handler handler;
    };

    executor_type executor_;
    Read* read_ = nullptr;
    /// Holds the waiting read, which saves an allocation and a cache miss for each message.
    alignas(std::max_align_t) std::array<std::byte, 256> room_{};
};

}  // namespace match3::server
