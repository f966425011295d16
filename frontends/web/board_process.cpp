#include "web/board_process.hpp"

#include <plyboard/base/error.hpp>

#include "base/either_stop.hpp"
#include "base/sleep.hpp"

namespace ply::web {

BoardProcess::BoardProcess(const Services& services, const ServedGame& game, BoardFeed& feed,
                           BoardFile& file, OpenBoard open, std::stop_token closing)
    : services_(services),
      game_(game.name),
      feed_(feed),
      file_(file),
      process_(std::in_place, services, game.libraries),
      commands_sent_(static_cast<int>(open.commands.size())) {
  open.opponents = services.opponents(game.name);
  process_->send(std::move(open));
  follower_ = std::jthread([this, closing = std::move(closing)](const std::stop_token& stop) {
    follow(EitherStop(stop, closing).token());
  });
}

void BoardProcess::send(const BoardCommand& command) {
  const std::lock_guard lock(mutex_);
  ++commands_sent_;
  if (process_) process_->send(command);
}

// It counts its own periods and not the clock, as PluginProcess does.
BoardProcess::Progress BoardProcess::wait(Duration limit) {
  constexpr std::chrono::milliseconds period{250};
  const auto has_news = [this] {
    return commands_settled_ == commands_sent_ || ended_ || unsaved_ || bad_move_;
  };
  std::unique_lock lock(mutex_);
  while (limit > Duration{} && !changed_.wait_for(lock, period, has_news)) limit -= period;
  if (!bad_move_) return progress();
  --commands_sent_;
  throw InputError(*std::exchange(bad_move_, std::nullopt));
}

BoardProcess::Progress BoardProcess::stop() {
  follower_ = {};
  return progress();
}

BoardProcess::Progress BoardProcess::progress() const {
  return {commands_settled_ == commands_sent_, commands_shown_ == commands_sent_, ended_, unsaved_,
          failure_};
}

void BoardProcess::follow(const std::stop_token& stop) {
  std::optional<Refusal> failure;
  try {
    while (handle(process_->next(game_, stop), stop)) {
    }
  } catch (const Refusal& refusal) {
    failure = refusal;
  } catch (const std::exception& error) {
    failure.emplace(Status::broke, error.what());
  }
  if (stop.stop_requested()) failure.reset();
  if (failure) {
    feed_.change([&](BoardState& board) {
      board.stop_clocks();
      board.failure = failure->what();
    });
  }
  update([&] {
    process_.reset();
    ended_ = true;
    failure_ = failure;
  });
}

bool BoardProcess::handle(FromHelper message, const std::stop_token& stop) {
  if (auto* show = std::get_if<Show>(&message)) {
    save_and_show(std::move(*show), stop);
  } else if (const auto* settled = std::get_if<Settled>(&message)) {
    update([&] { commands_settled_ = settled->commands_taken; });
  } else if (const auto* remark = std::get_if<Remark>(&message)) {
    feed_.announce(EventType::remark, remark->text, stop);
  } else if (const auto* bad = std::get_if<BadMove>(&message)) {
    update([&] { bad_move_ = bad->cause; });
  }
  return !std::holds_alternative<Answer>(message);
}

// The helper waits, off the clocks, for as long as the save fails.
void BoardProcess::save_and_show(Show show, const std::stop_token& stop) {
  constexpr std::chrono::seconds retry_period{1};
  for (std::string last_cause; show.must_save; sleep_for(retry_period, stop)) {
    try {
      if (!file_.save(show.board.record, stop)) throw board_closed();
      break;
    } catch (const Refusal& refusal) {
      if (stop.stop_requested()) throw;
      if (std::exchange(last_cause, refusal.what()) == refusal.what()) continue;
      services_.log.warn(refusal.what());
      feed_.change([&](BoardState& board) {
        board.stop_clocks();
        board.unsaved = refusal;
      });
      update([&] { unsaved_ = refusal; });
    }
  }
  feed_.change([&](BoardState& board) {
    board.last = std::move(show.board);
    board.received = std::chrono::steady_clock::now();
    board.failure.clear();
    board.unsaved.reset();
  });
  update([&] {
    commands_shown_ = show.commands_taken;
    unsaved_.reset();
  });
  if (show.must_save) process_->send(Saved{});
}

void BoardProcess::update(const std::function<void()>& write) {
  const std::lock_guard lock(mutex_);
  write();
  changed_.notify_all();
}

}  // namespace ply::web
