#pragma once

#include <stop_token>

#include "web/http.hpp"

namespace ply::web {

/// HTTP and WebSockets, for pages that came from this server.
class HttpServer {
 public:
  /// Listens on 127.0.0.1, and on `host` for guests. Port 0 picks a free one. Throws InputError if
  /// the address or the port cannot be had.
  HttpServer(const std::string& host, int port);
  /// No listener may be used any more.
  ~HttpServer();

  int port() const;
  /// Where guests reach it, such as `http://192.168.1.5:8064/`.
  const std::string& guest_url() const;
  void run(RequestHandler& handler, const std::stop_token& stop);

 private:
  class Network;
  std::unique_ptr<Network> network_;
};

}  // namespace ply::web
