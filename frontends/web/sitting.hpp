#pragma once

#include <atomic>
#include <thread>

#include "play/game_loop.hpp"
#include "play/recorder.hpp"
#include "web/page_console.hpp"
#include "web/services.hpp"

namespace ply::web {

using RecordKeeper = std::function<void(const Record&)>;

/// One run of the game loop, on a thread of its own, from the scene as it stands. Destroying it
/// stops the loop and any search, and leaves the game unfinished.
class Sitting final : private Observer {
 public:
  /// `keep` is called with each change to the record. Throws InputError.
  Sitting(const Services& services, Stage& stage, RecordKeeper keep);

  /// For the person who is to move or to answer.
  void type(std::string line) { console_.type(std::move(line)); }
  void offer_draw();

 private:
  void play(const std::stop_token& stop);
  void wait_for_pace() const;

  void player_called(Side side) override;
  void board_changed(const State& state, const Clocks& clocks) override;
  void turn_started(const Turn& turn) override;
  void remark(std::string_view text) override;
  void game_ended(const State& state, const GameResult& result) override;

  const Services& services_;
  Stage& stage_;
  RecordKeeper keep_;
  PageConsole console_;
  GameSetup setup_;
  std::unique_ptr<State> state_;
  std::optional<OpeningNamer> openings_;
  std::optional<Recorder> recorder_;
  PerSide<std::unique_ptr<Player>> players_;
  Table table_;
  std::optional<SearchSlots::Slot> slot_;
  Instant last_change_{};
  std::atomic<bool> offering_draw_ = false;
  std::jthread thread_;
};

}  // namespace ply::web
