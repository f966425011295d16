#pragma once

// What the server and the handler say to each other. Only the server knows about sockets.

#include <map>
#include <memory>
#include <stdexcept>
#include <string>

#include <plyboard/base/options.hpp>

namespace ply::web {

struct Request {
  std::string method{};
  std::string path{};
  std::map<std::string, std::string> parameters{};  ///< of its query, as they were written
  std::string file_name{};                          ///< from the header File-Name
  bool is_local = false;  ///< it comes from this machine, and is addressed to it as such
  std::string body{};

  /// It may do only what an invitation allows, and is held to lower limits.
  bool is_guest() const { return !is_local || parameters.contains("secret"); }
  std::string parameter(const std::string& name) const {
    return parameters.contains(name) ? parameters.at(name) : "";
  }
};

enum class Status {
  ok = 200,
  created = 201,
  bad_request = 400,
  forbidden = 403,
  not_found = 404,
  wrong_method = 405,
  conflict = 409,
  too_large = 413,
  too_many_requests = 429,
  headers_too_large = 431,
  broke = 500,
  busy = 503,
};

struct Response {
  Status status = Status::ok;
  std::string type{};
  std::string body{};
  KeyValues headers{};
};

/// A request that cannot be met. An InputError is one too, with the status `bad_request`.
class Refusal : public std::runtime_error {
 public:
  Refusal(Status status, const std::string& cause) : std::runtime_error(cause), status_(status) {}
  Status status() const { return status_; }

 private:
  Status status_;
};

inline Refusal board_closed() {
  return {Status::conflict, "the board has just been closed; try again"};
}

enum class EventType { board, remark, analysis, hint };

/// A message for WebSockets, which share its text.
struct Event {
  EventType type = EventType::board;
  std::shared_ptr<const std::string> text{};
};

/// An open WebSocket. Its members return at once, and may be called from any thread.
class Listener {
 public:
  virtual ~Listener() = default;

  virtual void send(Event event) = 0;
  virtual void hang_up() = 0;
};

/// Called from several threads at once.
class RequestHandler {
 public:
  virtual ~RequestHandler() = default;

  /// With a `listener`, the request is for a WebSocket, which opens if the status is `ok`.
  virtual Response answer(const Request& request, const std::shared_ptr<Listener>& listener) = 0;
  /// For a request whose body has yet to be read.
  virtual std::size_t most_body_bytes(const Request& request) const = 0;
  virtual Response refuse(Status status, std::string_view cause) const = 0;
};

}  // namespace ply::web
