#pragma once

#include <iosfwd>
#include <random>

#include "engine/search_job.hpp"
#include "engine/settings.hpp"
#include "record/book.hpp"

namespace ply::engine {

/// An engine's side of UCI or UGI; the host's greeting decides which.
class Session {
 public:
  /// An empty `searcher` is the game's default. Throws InputError for an unknown one.
  Session(const GameSetup& game, const Searchers& searchers, std::string searcher, std::FILE* out);

  /// Obeys each line until `quit` or the end of input.
  void serve(std::istream& in);

 private:
  struct Line {
    std::string_view text;
    protocol::Words arguments;
  };

  bool obey(std::string_view text);
  void greet(Protocol protocol);
  void get_ready(const Line& line);
  void set_option(const Line& line);
  void new_game(const Line& line);
  void set_position(const Line& line);
  void go(const Line& line);
  void stop(const Line& line);
  void ponder_hit(const Line& line);
  void answer_query(const Line& line);

  SearchLimits limits_for(const protocol::Go& request);
  /// The engine's options that set the searcher's, each with the searcher's key.
  KeyValues searcher_options() const;
  void finish_search();
  void make_searcher();
  const Book& book();
  void remark(std::string_view text);

  Settings settings_;
  const Searchers& searchers_;
  std::string searcher_name_;
  Wire wire_;
  Protocol protocol_;
  std::unique_ptr<Searcher> searcher_;
  bool searcher_outdated_ = true;
  std::unique_ptr<State> state_;  // null after a position that could not be read
  std::unique_ptr<Book> book_;    // null until it is needed
  Random random_{std::random_device()()};
  std::optional<SearchJob> job_;
};

}  // namespace ply::engine
