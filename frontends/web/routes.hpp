#pragma once

#include "web/batch_reader.hpp"
#include "web/board_store.hpp"
#include "web/file_store.hpp"
#include "web/gallery.hpp"
#include "web/lab.hpp"
#include "web/source_watcher.hpp"

namespace ply::web {

/// The parts of a server that its routes work with.
struct Site {
  const Services& services;
  const GameList& games;
  QueryPool& queries;
  BoardStore& boards;
  const FileStore& files;
  Lab& lab;
  const SourceWatcher& sources;
  std::optional<std::filesystem::path> results;  ///< of the batch that `--results` names
  StandingsWriter write_standings;
  std::string guest_url;
};

/// The page's files and the HTTP API, which docs/http.md describes.
class Routes final : public RequestHandler {
 public:
  explicit Routes(Site site);

  Response answer(const Request& request, const std::shared_ptr<Listener>& listener) override;
  std::size_t most_body_bytes(const Request& request) const override;
  Response refuse(Status status, std::string_view cause) const override;

 private:
  /// Who may use a route, besides the owner. A guest's secret is for the board in its first `*`.
  enum class Access { owner, seat, guest, guest_after_game, anyone };

  /// A request that has matched a route.
  struct Call {
    const Request& request;
    std::vector<std::string> names;  ///< what stood for each `*` of the pattern
    Setting body;
    std::shared_ptr<Listener> listener;
    Watcher caller;
  };

  using Answerer = std::function<Response(const Call&)>;
  struct Route {
    std::string_view method;
    std::string_view pattern;
    Access access;
    Answerer answer;
  };

  static constexpr std::string_view upgrade = "WebSocket";
  static constexpr std::string_view upload_pattern = "/api/games/*/files";

  static Response json_response(const Json& document, Status status = Status::ok);
  static Response board_response(const Board& board, Status status = Status::ok,
                                 const KeyValues& more = {});
  /// Throws InputError.
  static std::int64_t number_in(const char* what, std::string_view text);

  void add(std::string_view method, std::string_view pattern, Answerer answer,
           Access access = Access::owner);
  Response dispatch(const Request& request, const std::shared_ptr<Listener>& listener) const;
  /// Throws Refusal unless the request may use the route.
  Watcher admit(const Request& request, Access access, const std::vector<std::string>& names) const;

  // In setup_routes.cpp.
  void add_setup_routes();
  void add_file_routes();
  Json games_json();
  /// With the request's body, and the file that it names.
  Json ask_about_game(const GameVersion& game, std::string query, const Call& call) const;
  Response create_board(const Call& call) const;
  GameVersion game_of(const Call& call) const;

  // In board_routes.cpp.
  void add_board_routes();
  void add_play_routes();
  void add_study_routes();
  void add_guest_routes();
  void add_command(std::string_view pattern, Access access, std::vector<std::string> keys,
                   std::function<void(Board&, const Call&)> run);
  std::shared_ptr<Board> board_of(const std::string& id) const;

  // In lab_routes.cpp.
  void add_batch_routes();
  void add_lab_routes();
  /// For `batch`, `lab.RUN` or `lab.RUN.GENERATION`.
  BatchReader batch_named(std::string_view key) const;

  Site site_;
  Gallery gallery_;
  std::vector<Route> routes_;
};

}  // namespace ply::web
