#include "web/http_server.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include <fmt/format.h>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/host_name.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "web/addresses.hpp"
#include "web/event_queue.hpp"
#include "web/rate_limit.hpp"

namespace ply::web {

namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;
using Message = http::request<http::string_body>;

constexpr std::uint32_t most_header_bytes = 64 << 10;  // other local servers' cookies come too
constexpr long most_connections = 512;
constexpr long most_remote_connections = 256;  // so that the owner's always find room
constexpr long most_connections_per_address = 32;
constexpr int guest_requests_per_second = 30;
constexpr int guest_burst = 300;  // a page has some fifty files
constexpr int usual_answering_threads = 8;
constexpr std::chrono::seconds io_timeout{30};

// Any port will do, as a tunnel may change it. What matters is that nobody else's name leads here.
bool is_loopback_name(std::string_view host) {
  const std::size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && parse_integer(host.substr(colon + 1)))
    host = host.substr(0, colon);
  return host == "127.0.0.1" || host == "[::1]" || lower_case(host) == "localhost";
}

/// The other end of a connection.
struct Peer {
  std::string address{};
  bool is_local = false;  ///< it is on this machine, and has called the usual loopback address
  std::vector<std::shared_ptr<int>>
      counts{};  ///< each is held by all the connections that it counts
};

/// Empty if the request may be answered. A server that `has_guests` goes by any name.
std::string why_foreign(const Message& message, bool has_guests) {
  const std::string host(message[http::field::host]);
  const std::string origin = lower_case(std::string(message[http::field::origin]));
  if (message.count(http::field::host) != 1 || !(has_guests || is_loopback_name(host)))
    return fmt::format("the Host must be 127.0.0.1 or localhost, not {}", quote(host));
  const bool is_own = origin == "http://" + lower_case(host) ||
                      (has_guests && origin == "https://" + lower_case(host));
  const std::size_t origins = message.count(http::field::origin);
  if (origins > 1 || (origins == 1 && !is_own))
    return fmt::format("pages from the Origin {} may not use this server", quote(origin));
  return "";
}

/// Without its body. What a proxy on this machine passes on is not local.
Request request_of(const Message& message, const Peer& peer, bool has_guests) {
  const std::string target(message.target());
  const std::size_t mark = std::min(target.find('?'), target.size());
  const bool is_forwarded = has_guests && (message.count(http::field::forwarded) > 0 ||
                                           message.count("X-Forwarded-For") > 0);
  Request request{.method = std::string(message.method_string()),
                  .path = target.substr(0, mark),
                  .file_name = std::string(message["File-Name"]),
                  .is_local = peer.is_local && !is_forwarded &&
                              is_loopback_name(std::string(message[http::field::host]))};
  if (mark + 1 >= target.size()) return request;
  for (const std::string_view part : split(std::string_view(target).substr(mark + 1), '&')) {
    const std::size_t equals = std::min(part.find('='), part.size());
    request.parameters.emplace(part.substr(0, equals),
                               part.substr(std::min(equals + 1, part.size())));
  }
  return request;
}

http::response<http::string_body> message_of(Response response, bool keep_alive, bool with_body) {
  http::response<http::string_body> message;
  message.result(static_cast<unsigned>(response.status));
  message.set(http::field::content_type, response.type);
  message.set(http::field::cache_control, "no-store");
  message.set("X-Content-Type-Options", "nosniff");
  message.set("Referrer-Policy", "same-origin");
  if (response.status == Status::too_many_requests) message.set(http::field::retry_after, "1");
  message.set("Content-Security-Policy",
              "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
              "frame-ancestors 'none'");
  for (const auto& [name, value] : response.headers) message.set(name, value);
  message.keep_alive(keep_alive);
  message.content_length(response.body.size());
  if (with_body) message.body() = std::move(response.body);
  return message;
}

/// Messages on their way to one WebSocket. Apart from Listener's members, it is for the network's
/// thread alone.
class Outbox final : public Listener, public std::enable_shared_from_this<Outbox> {
 public:
  explicit Outbox(asio::io_context& context) : context_(context), signal_(context) {}

  void send(Event event) override {
    if (unsent_.push(std::move(event)))
      asio::post(context_, [self = shared_from_this()] { self->signal_.cancel(); });
  }

  void hang_up() override {
    asio::post(context_, [self = shared_from_this()] {
      self->closed_ = true;
      self->signal_.cancel();
    });
  }

  /// Null once it is closed.
  awaitable<std::shared_ptr<const std::string>> next() {
    for (;;) {
      std::shared_ptr<const std::string> text = unsent_.pop();
      if (text || closed_) co_return text;
      beast::error_code woken;
      signal_.expires_at(asio::steady_timer::time_point::max());
      co_await signal_.async_wait(asio::redirect_error(use_awaitable, woken));
    }
  }

 private:
  asio::io_context& context_;
  asio::steady_timer signal_;
  EventQueue unsent_;
  bool closed_ = false;
};

using WebSocket = beast::websocket::stream<beast::tcp_stream, false>;

// Pages send nothing this way, but only a read answers pings and notices that one has gone.
awaitable<void> watch_for_close(std::shared_ptr<WebSocket> socket, std::shared_ptr<Outbox> outbox) {
  beast::error_code error;
  for (beast::flat_buffer ignored; !error; ignored.clear())
    co_await socket->async_read(ignored, asio::redirect_error(use_awaitable, error));
  outbox->hang_up();
}

awaitable<void> push_events(beast::tcp_stream stream, Message opening,
                            std::shared_ptr<Outbox> outbox) {
  stream.expires_never();
  const auto socket = std::make_shared<WebSocket>(std::move(stream));
  socket->set_option(beast::websocket::stream_base::timeout{io_timeout, 2 * io_timeout, true});
  socket->read_message_max(1024);
  co_await socket->async_accept(opening, use_awaitable);
  asio::co_spawn(socket->get_executor(), watch_for_close(socket, outbox), asio::detached);
  beast::error_code error;
  while (!error) {
    const std::shared_ptr<const std::string> text = co_await outbox->next();
    if (!text) break;
    co_await socket->async_write(asio::buffer(*text), asio::redirect_error(use_awaitable, error));
  }
  beast::get_lowest_layer(*socket).close();
}

// RFC 9110, 10.1.1: such a client holds its body back until it is told to go on. In HTTP/1.0 the
// expectation is ignored.
bool expects_continue(const Message& message) {
  const auto [first, last] = message.equal_range(http::field::expect);
  return message.version() >= 11 && std::any_of(first, last, [](const auto& field) {
           return http::token_list(field.value()).exists("100-continue");
         });
}

// Closing with input unread would reset the connection, and could lose the last answer.
awaitable<void> close_gently(beast::tcp_stream& stream) {
  stream.socket().shutdown(tcp::socket::shutdown_send);
  stream.expires_after(std::chrono::seconds(2));
  for (std::vector<char> ignored(1 << 16);;)
    co_await stream.async_read_some(asio::buffer(ignored), use_awaitable);
}

}  // namespace

/// One thread moves all bytes. The handler is called on others, so that a slow answer holds up
/// nothing.
class HttpServer::Network {
 public:
  Network(const std::string& host, int port) {
    const asio::ip::address loopback = asio::ip::address_v4::loopback();
    const asio::ip::address wanted = resolve(host);
    has_guests_ = wanted != loopback;
    listen(wanted == asio::ip::address_v4::any() ? wanted : loopback, port);
    if (has_guests_ && wanted != asio::ip::address_v4::any()) listen(wanted, this->port());
    const bool is_outward = wanted.is_unspecified() && wanted.is_v4();
    const std::string name = is_outward                    ? outward_address()
                             : wanted.is_unspecified()     ? asio::ip::host_name()
                             : host.find(':') != host.npos ? '[' + host + ']'
                                                           : host;
    guest_url_ = fmt::format("http://{}:{}/", name, this->port());
  }

  int port() const { return acceptors_.front().local_endpoint().port(); }
  const std::string& guest_url() const { return guest_url_; }

  void run(RequestHandler& handler, const std::stop_token& stop) {
    handler_ = &handler;
    for (tcp::acceptor& acceptor : acceptors_)
      asio::co_spawn(context_, accept_all(acceptor), asio::detached);
    const std::stop_callback on_stop(stop, [this] { context_.stop(); });
    context_.run();
    answerers_.join();
    extra_answerers_.clear();
  }

 private:
  asio::ip::address resolve(const std::string& host) {
    beast::error_code error;
    const auto found =
        tcp::resolver(context_).resolve(host, "0", tcp::resolver::numeric_service, error);
    if (error || host.empty())
      throw InputError("--host", fmt::format("{} is no address, and no known name", quote(host)));
    return found.begin()->endpoint().address();
  }

  void listen(const asio::ip::address& address, int port) {
    try {
      tcp::acceptor& acceptor =
          acceptors_.emplace_back(context_, tcp::endpoint(address, 0).protocol());
      acceptor.set_option(tcp::acceptor::reuse_address(true));
      if (address.is_v6()) acceptor.set_option(asio::ip::v6_only(true));
      acceptor.bind({address, static_cast<unsigned short>(port)});
      acceptor.listen();
    } catch (const boost::system::system_error& error) {
      if (error.code() == boost::system::errc::address_not_available) {
        throw InputError(
            "--host",
            fmt::format("{} is not an address of this machine; 0.0.0.0 stands for all of them",
                        address.to_string()));
      }
      throw InputError(fmt::format(
          "cannot listen on port {}: {}; choose another with --port, or 0 for any", port,
          error.code() == asio::error::address_in_use ? "it is already in use"
                                                      : error.code().message()));
    }
  }

  awaitable<void> accept_all(tcp::acceptor& acceptor) {
    asio::steady_timer pause(context_);
    for (;;) {
      beast::error_code error;
      tcp::socket socket(context_);
      co_await acceptor.async_accept(socket, asio::redirect_error(use_awaitable, error));
      if (error) {
        pause.expires_after(std::chrono::milliseconds(100));  // most likely out of descriptors
        co_await pause.async_wait(use_awaitable);
      } else if (std::optional<Peer> peer = admit(socket)) {
        asio::co_spawn(context_,
                       serve_connection(beast::tcp_stream(std::move(socket)), std::move(*peer)),
                       asio::detached);
      }
    }
  }

  /// None if there are too many connections.
  std::optional<Peer> admit(const tcp::socket& socket) {
    beast::error_code gone;
    const asio::ip::address from = socket.remote_endpoint(gone).address();
    const asio::ip::address to = socket.local_endpoint(gone).address();
    Peer peer{from.to_string(),
              from.is_loopback() &&
                  (to.is_v6() ? to.is_loopback() : to == asio::ip::address_v4::loopback())};
    const auto has_room = [&peer](const std::shared_ptr<int>& count, long most) {
      peer.counts.push_back(count);
      return count.use_count() - 1 <= most;
    };
    if (!has_room(connections_, most_connections)) return std::nullopt;
    if (peer.is_local) return peer;
    std::erase_if(by_address_, [](const auto& count) { return count.second.use_count() == 1; });
    const auto own = by_address_.try_emplace(peer.address, std::make_shared<int>()).first;
    const bool fits = has_room(remote_connections_, most_remote_connections) &&
                      has_room(own->second, most_connections_per_address);
    return fits ? std::optional(std::move(peer)) : std::nullopt;
  }

  // A connection that fails throws, which ends only this.
  awaitable<void> serve_connection(beast::tcp_stream stream, Peer peer) {
    stream.socket().set_option(tcp::no_delay(true));
    beast::flat_buffer buffer;
    for (bool keep_alive = true; keep_alive;) {
      http::request_parser<http::string_body> parser;
      stream.expires_after(io_timeout);
      Request request;
      std::optional<Response> response =
          co_await read_request(stream, buffer, parser, peer, request);
      if (!parser.got_some()) co_return;
      const bool read_whole = parser.is_done();
      Message message = parser.release();

      std::shared_ptr<Outbox> outbox;
      if (!response) {
        if (beast::websocket::is_upgrade(message)) outbox = std::make_shared<Outbox>(context_);
        request.body = std::move(message.body());
        const std::shared_ptr<int> reservation = reserve_answerer();
        awaitable<Response> answering = ask_handler(std::move(request), outbox);
        response = co_await asio::co_spawn(answerers_, std::move(answering), use_awaitable);
      }
      if (outbox && response->status == Status::ok)
        co_return co_await push_events(std::move(stream), std::move(message), outbox);
      keep_alive = read_whole && message.keep_alive();
      auto reply =
          message_of(std::move(*response), keep_alive, message.method() != http::verb::head);
      stream.expires_after(io_timeout);
      co_await http::async_write(stream, reply, use_awaitable);
    }
    co_await close_gently(stream);
  }

  /// Gives the refusal, if there is one. The body of a request that its headers rule out stays
  /// unread.
  awaitable<std::optional<Response>> read_request(beast::tcp_stream& stream,
                                                  beast::flat_buffer& buffer,
                                                  http::request_parser<http::string_body>& parser,
                                                  const Peer& peer, Request& request) {
    parser.header_limit(most_header_bytes);
    parser.body_limit(UINT64_MAX);
    beast::error_code error;
    auto token = asio::redirect_error(use_awaitable, error);
    co_await http::async_read_header(stream, buffer, parser, token);
    if (error) co_return refuse_unreadable(error);
    if (const std::string why = why_foreign(parser.get(), has_guests_); !why.empty())
      co_return handler_->refuse(Status::forbidden, why);
    request = request_of(parser.get(), peer, has_guests_);
    if (request.is_guest() && !guest_rate_.admits(peer.address, RateLimit::Clock::now()))
      co_return handler_->refuse(Status::too_many_requests, "too many requests; wait a moment");
    const std::size_t most_bytes = handler_->most_body_bytes(request);
    if (parser.content_length().value_or(0) > most_bytes) co_return refuse_body(most_bytes);
    if (parser.is_done()) co_return std::nullopt;

    if (expects_continue(parser.get())) {
      const http::response<http::empty_body> go_on(http::status::continue_, 11);
      co_await http::async_write(stream, go_on, use_awaitable);
    }
    parser.body_limit(most_bytes);
    buffer.reserve(std::min<std::size_t>(most_bytes, 1 << 16));  // or it reads 512 bytes at a time
    co_await http::async_read(stream, buffer, parser, token);
    if (!error) co_return std::nullopt;
    co_return error == http::error::body_limit ? refuse_body(most_bytes) : refuse_unreadable(error);
  }

  // Requests that wait for a stuck plugin must not use up the threads.
  std::shared_ptr<int> reserve_answerer() {
    if (asking_.use_count() > usual_answering_threads + std::ssize(extra_answerers_))
      extra_answerers_.emplace_back([this] { answerers_.attach(); });
    return asking_;
  }

  awaitable<Response> ask_handler(Request request, std::shared_ptr<Listener> listener) {
    co_return handler_->answer(request, listener);
  }

  Response refuse_body(std::size_t most_bytes) const {
    const bool is_small = most_bytes < (1 << 20);
    return handler_->refuse(Status::too_large, fmt::format("the request is larger than {} {}",
                                                           most_bytes >> (is_small ? 10 : 20),
                                                           is_small ? "KiB" : "MiB"));
  }

  Response refuse_unreadable(const beast::error_code& error) const {
    if (error == http::error::header_limit)
      return handler_->refuse(Status::headers_too_large,
                              "the request's headers are larger than 64 KiB");
    return handler_->refuse(Status::bad_request,
                            "the request is not valid HTTP: " + error.message());
  }

  std::shared_ptr<int> connections_ = std::make_shared<int>();  // each connection holds a copy
  std::shared_ptr<int> asking_ = std::make_shared<int>();       // and so does each being answered
  std::shared_ptr<int> remote_connections_ = std::make_shared<int>();
  std::map<std::string, std::shared_ptr<int>> by_address_;
  RateLimit guest_rate_{guest_requests_per_second, guest_burst};
  bool has_guests_ = false;
  std::string guest_url_;
  asio::io_context context_{1};
  std::vector<tcp::acceptor> acceptors_;
  asio::thread_pool answerers_{usual_answering_threads};
  std::vector<std::jthread> extra_answerers_;
  RequestHandler* handler_ = nullptr;
};

HttpServer::HttpServer(const std::string& host, int port)
    : network_(std::make_unique<Network>(host, port)) {}
HttpServer::~HttpServer() = default;

const std::string& HttpServer::guest_url() const { return network_->guest_url(); }
int HttpServer::port() const { return network_->port(); }
void HttpServer::run(RequestHandler& handler, const std::stop_token& stop) {
  network_->run(handler, stop);
}

}  // namespace ply::web
