#pragma once

// A helper's side of queries. A new kind is a function and a line in the table in queries.cpp; the
// server asks it with Board::ask() or QueryPool::ask().

#include "plugin/registry.hpp"
#include "web/messages.hpp"
#include "web/renderer.hpp"

namespace ply::web {

class QueryAnswerer {
 public:
  QueryAnswerer(Channel& server, const Registry& registry, Logger& log)
      : server_(server), registry_(registry), log_(log) {}

  /// Sends the answer, or what went wrong.
  void answer(const Query& query);

 private:
  friend class QueryCall;

  Channel& server_;
  const Registry& registry_;
  Logger& log_;
  std::string renderer_key_;
  std::optional<Renderer> renderer_;  // the last one, as its opening book is slow to read
};

/// What the function for one query has to work with. Each member may throw InputError.
class QueryCall {
 public:
  QueryCall(QueryAnswerer& answerer, const Query& query);

  const Game& game() const { return game_; }
  const Json& arguments() const { return query_.arguments; }
  /// The argument `body`, for a query that has one.
  Setting request() const { return read_body(arguments().at("body")); }
  const Registry& registry() const { return answerer_.registry_; }
  Logger& log() const { return answerer_.log_; }

  /// These are for a query about a board.
  const Record& record() const { return record_; }
  const GameSetup& setup() const { return played_.setup; }
  /// The position that the argument `at` or `ply` names, or else the one after all the moves.
  const State& state() const { return *played_.state; }
  const Renderer& renderer() const;

  std::unique_ptr<Searcher> make_searcher() const;
  std::unique_ptr<detail::Tablebases> open_tables() const;
  /// Waits for a turn among the server's searches. It lasts until the next call or the answer.
  void wait_to_search(Duration expected) const;
  void send_partial(Json content) const;

 private:
  QueryAnswerer& answerer_;
  const Query& query_;
  const Game& game_;
  Record record_;
  Replay played_;
};

}  // namespace ply::web
