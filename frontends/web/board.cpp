#include "web/board.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>

#include "play/clock.hpp"

namespace ply::web {

namespace {

using CommandKind = BoardCommand::Kind;

constexpr const char* not_a_persons_turn = "it is not a person's turn to move";
constexpr const char* game_is_over = "the game is over";
constexpr const char* nobody_plays = "this board is a study, which nobody plays";

constexpr std::chrono::seconds time_to_stop_searching{2};
/// The computer may have to queue for a search before it can answer.
constexpr std::chrono::seconds longest_wait_for_draw_answer{5};

bool awaits_move(const BoardState& board) { return board.awaits_move(); }
bool is_under_way(const BoardState& board) { return !board.last.over; }
bool is_played(const BoardState& board) { return !board.last.is_study; }

void note_edit(BoardState& board, const std::string& record) {
  board.edits.add(board.last.record, record);
}

/// Of a mover whose clock stands still.
std::optional<Duration> held_time(const BoardState& board) {
  if (!board.last.has_clock || !board.last.paused) return std::nullopt;
  const Json& clock =
      board.last.json.at("players").at(static_cast<int>(board.last.mover)).at("clock");
  return clock.is_null() ? std::nullopt : std::optional(from_seconds(clock.at("seconds")));
}

}  // namespace

Board::Board(const Services& services, QueryPool& queries, GameVersion game, OpenBoard open,
             std::unique_ptr<BoardFile> file)
    : services_(services),
      queries_(queries),
      game_(std::move(game)),
      source_(open.record.source),
      feed_(open.id, file->is_kept()),
      file_(std::move(file)),
      analyst_(queries, feed_, closing_.get_token()) {
  const BoardProcess::Progress progress =
      process_.emplace(services, *game_, feed_, *file_, std::move(open), closing_.get_token())
          .wait();
  if (!progress.shown) throw progress.unsaved.value_or(progress.failure.value_or(board_closed()));
}

GameVersion Board::game() const {
  const std::lock_guard lock(game_mutex_);
  return game_;
}

void Board::subscribe(const std::shared_ptr<Listener>& listener, const Watcher& watcher) {
  feed_.subscribe(listener, watcher);
  if (!watcher.seat) return;
  const auto lock = begin_command();
  if (!feed_.look(&BoardState::awaited)[*watcher.seat]) return;
  feed_.change([&](BoardState& board) { board.awaited[*watcher.seat] = false; });
  if (!feed_.look(&BoardState::awaited)[opponent(*watcher.seat)] && feed_.look(is_under_way))
    carry_out_at_any_time({CommandKind::resume});
}

void Board::expect_guests(const std::string& rematch) {
  const auto lock = begin_command();
  bool waits = false;
  feed_.change([&](BoardState& board) {
    waits =
        !board.has_guests && board.last.is_in_play() && board.last.has_clock && !board.is_held_up();
    board.has_guests = true;
    board.rematch = rematch;
    if (waits) board.awaited = {board.last.is_person[0], board.last.is_person[1]};
    board.last.paused |= waits;
  });
  if (waits) start_process();  // afresh, so that the mover's clock has not run at all
}

Query Board::query(std::string name, const Place& place) const {
  return feed_.look([&](const BoardState& board) {
    if (place.ply > board.last.plies)
      throw InputError(fmt::format("the ply must be from 0 to {}", board.last.plies));
    Query query{std::move(name),
                {{"ply", place.ply.value_or(board.last.plies)}},
                {source_, board.last.record}};
    if (place.at) query.arguments = {{"ply", place.at->size()}, {"at", *place.at}};
    return query;
  });
}

Json Board::ask(std::string name, const Place& place, const std::string& body) const {
  Query asked = query(std::move(name), place);
  asked.arguments["body"] = body;
  return queries_.ask(game(), std::move(asked), closing_.get_token());
}

std::string Board::rematch() const {
  require([](const BoardState& board) { return board.last.has_players; },
          "this game's players are not here for a rematch");
  return ask("rematch");
}

void Board::move(std::string_view text, std::optional<std::int64_t> ply, std::optional<Side> side) {
  const auto lock = begin_command();
  require_playable();
  require_mover(side);
  if (ply && *ply != feed_.look([](const BoardState& board) { return board.last.plies; }))
    throw Refusal(Status::conflict, "the game has changed since that move was chosen");
  const bool declines_draw = feed_.look(
      [](const BoardState& board) { return board.guests_offer == opponent(board.last.mover); });
  carry_out({CommandKind::move, std::string(text)});
  if (declines_draw) feed_.change([](BoardState& board) { board.guests_offer.reset(); });
}

void Board::undo() {
  const auto lock = begin_command();
  require([](const BoardState& board) { return board.last.can_undo; },
          "there is no move to take back");
  analyst_.stop_all();
  std::string before = feed_.look([](const BoardState& board) { return board.last.record; });
  carry_out_at_any_time({CommandKind::undo});
  feed_.change([&](BoardState& board) {
    board.take_backs.add(std::move(before), board.last.record);
    board.guests_offer.reset();
  });
}

void Board::redo() {
  const auto lock = begin_command();
  restore(&BoardState::take_backs, EditHistory::Way::back, "there is no move to play again");
}

void Board::resign(std::optional<Side> side, int grade) {
  const auto lock = begin_command();
  const auto is_person = feed_.look([](const BoardState& board) { return board.last.is_person; });
  if (side ? !is_person.at(static_cast<std::size_t>(*side)) : !is_person[0] && !is_person[1])
    throw Refusal(Status::conflict, "only a person can resign");
  carry_out_at_any_time({.kind = CommandKind::resign, .side = side, .grade = grade});
}

void Board::answer_resignation(bool accept, std::optional<Side> side) {
  const auto lock = begin_command();
  const Json offer =
      feed_.look([](const BoardState& board) { return board.last.json.at("resignation"); });
  if (offer.is_null()) throw Refusal(Status::conflict, "no resignation is on offer");
  const Side answerer = opponent(static_cast<Side>(offer.at("side").get<int>()));
  if (side && side != answerer)
    throw Refusal(Status::forbidden, "only the other side can answer that offer");
  carry_out_at_any_time(
      {.kind = accept ? CommandKind::accept_resignation : CommandKind::refuse_resignation,
       .side = answerer});
}

void Board::offer_draw(std::optional<Side> side) {
  const auto lock = begin_command();
  require_playable();
  require_mover(side);
  if (side && feed_.look([](const BoardState& board) {
        return board.last.is_person[0] && board.last.is_person[1];
      })) {
    require(
        [](const BoardState& board) {
          return !board.guests_offer && board.last_offer_ply != board.last.plies;
        },
        "a draw can be offered only once a turn, and not while an offer stands");
    return feed_.change([&](BoardState& board) {
      board.guests_offer = side;
      board.last_offer_ply = board.last.plies;
    });
  }
  process_->send({CommandKind::offer_draw});
  const BoardProcess::Progress progress = process_->wait(longest_wait_for_draw_answer);
  if (!progress.shown && (progress.ended || progress.unsaved)) give_up();
}

void Board::answer_draw(bool accept, std::optional<Side> side) {
  const auto lock = begin_command();
  const std::optional<Side> offerer = feed_.look([](const BoardState& board) {
    return board.last.draw_offered ? board.last.mover : board.guests_offer;
  });
  if (!offerer ||
      feed_.look([](const BoardState& board) { return board.is_held_up() || board.last.over; }))
    throw Refusal(Status::conflict, "no draw is on offer");
  if (side == offerer)
    throw Refusal(Status::forbidden, "only the other side can answer that offer");
  if (feed_.look([](const BoardState& board) { return board.last.draw_offered; }))
    return carry_out({accept ? CommandKind::accept_draw : CommandKind::decline_draw});
  if (accept) carry_out({CommandKind::agree_draw});
  feed_.change([](BoardState& board) { board.guests_offer.reset(); });
  if (!accept) feed_.announce(EventType::remark, "The draw is declined.", {});
}

void Board::set_paused(bool paused) {
  const auto lock = begin_command();
  require(is_played, nobody_plays);
  if (const PerSide<bool> awaited = feed_.look(&BoardState::awaited);
      awaited.first || awaited.second)
    feed_.change([](BoardState& board) { board.awaited = {}; });
  carry_out_at_any_time({paused ? CommandKind::pause : CommandKind::resume});
}

Json Board::edit(const std::string& action, const std::string& body) {
  const auto lock = begin_command();
  require_editable();
  Json answer = change_record(
      [&] {
        Query edit = query("edit");
        edit.arguments.update({{"action", action}, {"body", body}});
        return edit;
      },
      note_edit);
  if (answer.at("the_game_changed")) analyst_.stop_all();
  answer.erase("the_game_changed");
  return answer;
}

void Board::undo_edit(EditHistory::Way way) {
  const auto lock = begin_command();
  require_editable();
  restore(&BoardState::edits, way,
          way == EditHistory::Way::back ? "there is no edit to undo" : "there is no edit to redo");
}

void Board::restore(EditHistory BoardState::* history, EditHistory::Way way,
                    const char* otherwise) {
  const auto reached = [&](const BoardState& board) {
    const std::string* record = (board.*history).next(way, board.last.record);
    if (record == nullptr) throw Refusal(Status::conflict, otherwise);
    return Query{"snapshot", Json::object(), {source_, *record}};
  };
  feed_.look(reached);  // to refuse before the game is disturbed
  analyst_.stop_all();
  change_record(
      [&] { return feed_.look(reached); },
      [&](BoardState& board, const std::string& record) { (board.*history).step(way, record); });
}

// The helper of a game in play has a record of its own, so it must stop first, and start afresh.
Json Board::change_record(const std::function<Query()>& make_query,
                          const std::function<void(BoardState&, const std::string&)>& note) {
  const auto is_in_play = [](const BoardState& board) { return board.last.is_in_play(); };
  process_.reset();
  std::optional<Duration> left = feed_.look(held_time);
  Json answer;
  std::exception_ptr failure;
  try {
    answer = queries_.ask(game_, make_query(), closing_.get_token());
    BoardSnapshot changed = unpack_snapshot(answer.at("board"));
    answer.erase("board");
    if (!file_->save(changed.record, closing_.get_token())) throw board_closed();
    feed_.change([&](BoardState& board) {
      note(board, changed.record);
      if (changed.plies != board.last.plies) left.reset(), board.last.draw_offered = false;
      if (board.last.is_in_play() && changed.is_in_play()) {
        board.last.record = std::move(changed.record);
      } else {
        board.last = std::move(changed);
      }
    });
  } catch (...) {
    failure = std::current_exception();
  }
  if (feed_.look(is_in_play)) start_process({}, left);
  if (failure) std::rethrow_exception(failure);
  return answer;
}

// A command that has the lock may be waiting for this thread to end.
void Board::keep_review(Json to_keep, const std::stop_token& stop) {
  std::unique_lock lock(commands_, std::defer_lock);
  while (!stop.stop_requested() && !lock.try_lock_for(std::chrono::milliseconds(5))) {
  }
  if (stop.stop_requested() || !file_->is_kept()) return;
  change_record(
      [&] {
        Query keep = query("keep review");
        keep.arguments["to_keep"] = std::move(to_keep);
        return keep;
      },
      note_edit);
}

void Board::hint() {
  const auto lock = begin_command();
  require(awaits_move, not_a_persons_turn);
  analyst_.hint(game_, query("hint"));
}

void Board::analyse(const std::optional<Place>& place, const std::string& tab) {
  const auto lock = begin_command();
  place ? analyst_.analyse(game_, query("analysis", *place), tab) : analyst_.stop_analysing(tab);
}

void Board::review() {
  const auto lock = begin_command();
  require([](const BoardState& board) { return !board.last.is_in_play(); },
          "only a finished game or a study can be reviewed");
  analyst_.review(game_, query("review"), std::bind_front(&Board::keep_review, this));
}

void Board::reload(GameVersion game) {
  const std::lock_guard lock(commands_);
  if (closing_.stop_requested() || game == game_) return;
  analyst_.stop_all();
  {
    const std::lock_guard changing(game_mutex_);
    game_ = std::move(game);
  }
  start_process();
}

void Board::close() {
  closing_.request_stop();
  file_->unlock();
  feed_.close();
}

std::unique_lock<std::timed_mutex> Board::begin_command() {
  std::unique_lock lock(commands_);
  if (closing_.stop_requested()) throw board_closed();
  return lock;
}

void Board::require(bool (*holds)(const BoardState&), const char* otherwise) const {
  if (!feed_.look(holds)) throw Refusal(Status::conflict, otherwise);
}

void Board::require_mover(std::optional<Side> side) const {
  require(awaits_move, not_a_persons_turn);
  if (side && side != feed_.look([](const BoardState& board) { return board.last.mover; }))
    throw Refusal(Status::forbidden, "it is the other side's turn");
}

void Board::require_editable() const {
  const std::string why(feed_.look(&BoardState::why_not_editable));
  if (!why.empty()) throw Refusal(Status::conflict, why);
}

void Board::require_playable() const {
  require(is_played, nobody_plays);
  require(is_under_way, game_is_over);
  feed_.look([](const BoardState& board) {
    if (!board.failure.empty()) throw Refusal(Status::conflict, board.failure);
    if (board.unsaved) throw Refusal(*board.unsaved);
    if (board.last.paused) throw Refusal(Status::conflict, "the game is paused");
  });
}

void Board::carry_out(const BoardCommand& command) {
  process_->send(command);
  if (!process_->wait(plugin_timeout).shown) give_up();
}

void Board::carry_out_at_any_time(const BoardCommand& command) {
  const auto require_game_for_it = [&] {
    if (command.kind != CommandKind::undo) require(is_under_way, game_is_over);
  };
  require_game_for_it();
  if (process_ && !feed_.look(&BoardState::is_held_up)) {
    process_->send(command);
    if (process_->wait(time_to_stop_searching).shown) return;
    if (process_->stop().shown) return start_process();
    require_game_for_it();
  }
  start_process(command);
  if (!process_ || !process_->wait({}).shown) give_up();
}

void Board::give_up() {
  if (!process_) throw Refusal(Status::broke, feed_.look(&BoardState::failure));
  // Until the helper has been stopped, another try at the save may still succeed.
  const BoardProcess::Progress progress = process_->stop();
  if (closing_.stop_requested() && !progress.shown) throw board_closed();
  if (progress.shown) return start_process();
  if (progress.failure) throw Refusal(Status::broke, progress.failure->what());
  if (const std::optional<Refusal>& unsaved = progress.unsaved) {
    // A file that another program has changed will not mend by itself, as a full disk may.
    unsaved->status() == Status::conflict ? show_failure(unsaved->what()) : start_process();
    throw Refusal(*unsaved);
  }
  require(is_under_way, game_is_over);
  const std::string cause = does_not_answer(game_->name);
  services_.log.warn(cause);
  show_failure(cause);
  throw Refusal(Status::broke, cause);
}

// A record does not say that the game is paused or that a draw is on offer, so those are repeated.
void Board::start_process(std::optional<BoardCommand> command, std::optional<Duration> time_left) {
  process_.reset();
  if (closing_.stop_requested()) return;
  OpenBoard open = feed_.look([&](const BoardState& board) {
    OpenBoard resumed{board.id, game_->name, {source_, board.last.record}};
    if (board.last.paused) resumed.commands.push_back({CommandKind::pause});
    if (board.last.draw_offered) resumed.commands.push_back({CommandKind::offer_draw});
    return resumed;
  });
  if (command) open.commands.push_back(*command);
  open.time_left = time_left;
  try {
    process_.emplace(services_, *game_, feed_, *file_, std::move(open), closing_.get_token())
        .wait();
  } catch (const std::system_error& error) {
    show_failure(error.what());
  }
}

void Board::show_failure(const std::string& cause) {
  feed_.change([&](BoardState& board) {
    board.stop_clocks();
    board.unsaved.reset();
    board.failure = cause;
  });
}

}  // namespace ply::web
