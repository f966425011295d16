#include "match/worker.hpp"

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "match/host_failure.hpp"
#include "match/worker_process.hpp"
#include "play/game_loop.hpp"
#include "process/serialization.hpp"

namespace ply {

namespace {

using Phase = Journal::Phase;

// Between two polls. After a longer one, an overrun is not held against the player.
constexpr Duration longest_pause = std::chrono::seconds(1);

}  // namespace

Worker::~Worker() {
  if (!process_ || busy()) return;
  // An idle worker gets a moment to end its engines politely.
  process_->channel().finish_sending();
  process_->channel().receive_within(std::chrono::seconds(1));
}

void Worker::submit(const Job& job) {
  // One that died while idle must not cost the next game.
  if (process_ && !process_->channel().receive_within({}) && process_->channel().is_closed())
    process_.reset();
  job_ = job;
  last_poll_ = std::chrono::steady_clock::now();
  paused_ = false;
  journal_.clear();
  journal_.forget_shortage();
  try {
    if (!process_)
      send_batch(process_.emplace(worker_role, batch_.log).channel(), batch_, journal_, number_);
  } catch (const std::system_error& error) {
    start_failure_ = "cannot start a worker: " + error.code().message();
    return;
  }
  journal_.watch(
      {}, std::chrono::steady_clock::now() +
              std::max<Duration>(start_up_allowance(batch_.settings), std::chrono::seconds(30)));
  send_job(process_->channel(), batch_, job);
}

std::optional<FinishedGame> Worker::poll() {
  if (start_failure_) {
    return FinishedGame{.id = std::exchange(job_, std::nullopt)->id,
                        .result = {.reason = *std::exchange(start_failure_, std::nullopt)}};
  }
  // If the runner stood still, as in a suspended job, so may the player have.
  paused_ = paused_ || since(last_poll_) > longest_pause;
  last_poll_ = std::chrono::steady_clock::now();
  std::optional<FinishedGame> game = receive();
  if (!game) return std::nullopt;
  if (std::optional<std::string> failure = host_failure_behind(game->result))
    game = {.id = game->id, .result = {.reason = std::move(*failure)}};
  if (!game->result.finished() && game->id != start_up_job) process_.reset();
  return game;
}

std::optional<std::string> Worker::host_failure_behind(const GameResult& result) const {
  if (!is_fault(result.ending)) return std::nullopt;
  if (journal_.met_shortage())
    return "the worker ran out of memory or another resource, and " + result.reason;
  if (was_killed(result))
    return "a process was killed from outside, as for lack of memory, and " + result.reason;
  const bool overran = result.ending == Ending::time || result.ending == Ending::stall;
  if (overran && (paused_ || since(last_poll_) > longest_pause))
    return "the batch was paused, and " + result.reason;
  return std::nullopt;
}

std::optional<FinishedGame> Worker::receive() {
  if (std::optional<std::string> message = process_->channel().receive_within({})) {
    job_.reset();
    return unpacked<FinishedGame>(std::move(*message));
  }
  const bool died = process_->channel().is_closed();
  if (died || std::chrono::steady_clock::now() > journal_.deadline())
    return score_from_journal(!died);
  return std::nullopt;
}

FinishedGame Worker::score_from_journal(bool overran) {
  const std::string death = fmt::format("crashed ({})", process_->end());
  process_.reset();
  const GameId id = std::exchange(job_, std::nullopt)->id;
  const GameInfo& game = batch_.settings.game.info();
  const Journal::Watch watch = journal_.watched();
  const Journal::Contents played = journal_.read();
  if (watch.phase == Phase::setting_up) {
    const Tag* player = played.record.find("Player");
    return {.id = id,
            .result = {.reason = fmt::format(
                           "{} {} while starting",
                           player != nullptr ? "the player " + quote(player->value) : game.name,
                           overran ? "hung" : death)}};
  }
  const GameResult forfeit =
      !overran ? GameResult::loss(game, watch.side, Ending::crash, death)
      : watch.phase == Phase::on_the_clock
          ? flag_fall(game, watch.side, watch.opponent_can_win)
          : GameResult::loss(game, watch.side, Ending::stall,
                             fmt::format("stalled (stall_timeout is {} s)",
                                         seconds(batch_.settings.stall_timeout)));
  return finished_game(id, played, journal_.opening_hash(), game, played.result.value_or(forfeit));
}

}  // namespace ply
