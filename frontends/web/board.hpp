#pragma once

#include "web/analyst.hpp"
#include "web/sitting.hpp"

namespace ply::web {

/// One open game, and what a page can do to it. Safe to use from any thread. A member throws
/// Refusal where the game is not at the point for it, and InputError for a bad argument.
class Board {
 public:
  /// Goes on with the game if it is unfinished. With a `file`, the record is kept there.
  Board(const Services& services, std::string id, const Game& game, Record record,
        std::filesystem::path file);

  const Stage& stage() const { return stage_; }
  void admit(const std::shared_ptr<Listener>& listener);

  /// With `ply`, only if the game still has that many.
  void move(std::string_view text, std::optional<std::int64_t> ply);
  void undo();
  void resign();
  void offer_draw();
  void answer_draw(bool accept);

  void hint();
  /// None stops it.
  void analyse(std::optional<std::int64_t> ply);
  void review();

  /// Stops all of its threads and hangs up on its pages, for good.
  void close();

 private:
  /// Locks out other commands.
  std::unique_lock<std::mutex> begin_command();
  void require(bool (*holds)(const Scene&), const char* otherwise) const;
  void sit_down();
  void keep(const Record& record);

  const Services& services_;
  std::filesystem::path file_;
  Stage stage_;
  bool save_failed_ = false;
  std::mutex commands_;
  bool closed_ = false;
  Analyst analyst_;
  std::optional<Sitting> sitting_;
};

}  // namespace ply::web
