#include "web/board.hpp"

#include <fmt/core.h>

#include "base/atomic_file.hpp"

namespace ply::web {

namespace {

constexpr const char* not_a_persons_turn = "it is not a person's turn to move";

bool awaits_move(const Scene& scene) { return scene.awaits_move(); }
bool is_under_way(const Scene& scene) { return !scene.over(); }

Scene opening_scene(std::string id, const Game& game, Record record) {
  Replay played = replay_board(record, game);
  Scene scene{.id = std::move(id),
              .setup = played.setup,
              .occupants = occupants_of(record, game.info()),
              .book = open_book("default", played.setup),
              .record = std::move(record),
              .state = std::move(played.state)};
  if (!scene.over() && !(scene.occupants.first.can_play() && scene.occupants.second.can_play()))
    scene.failure = "the record does not say who plays; paste it into a new game";
  return scene;
}

void rewind(Scene& scene, std::size_t plies) {
  while (scene.state->history().size() > plies) scene.state->pop();
  scene.record.moves.resize(plies);
  reopen(scene.record);
  scene.record.set("Result", "*");
  for (const std::string_view name : {"Points", "ECO", "Opening"}) scene.record.erase(name);
  scene.failure.clear();
}

}  // namespace

Board::Board(const Services& services, std::string id, const Game& game, Record record,
             std::filesystem::path file)
    : services_(services),
      file_(std::move(file)),
      stage_(opening_scene(std::move(id), game, std::move(record))),
      analyst_(services, stage_) {
  if (stage_.look([](const Scene& scene) { return !scene.over() && scene.failure.empty(); }))
    sit_down();
}

void Board::admit(const std::shared_ptr<Listener>& listener) {
  const auto lock = begin_command();
  stage_.admit(listener);
}

void Board::move(std::string_view text, std::optional<std::int64_t> ply) {
  const auto lock = begin_command();
  require(is_under_way, "the game is over");
  require(awaits_move, not_a_persons_turn);
  std::string token = stage_.look([&](const Scene& scene) {
    if (ply && *ply != std::ssize(scene.state->history()))
      throw Refusal(Status::conflict, "the game has changed since that move was chosen");
    return scene.state->token(scene.state->parse_move(text));
  });
  sitting_->type(std::move(token));
}

// The loop takes a move back only on the asker's own turn, so it is stopped and started anew.
void Board::undo() {
  const auto lock = begin_command();
  require([](const Scene& scene) { return scene.plies_after_undo().has_value(); },
          "there is no move to take back");
  sitting_.reset();
  analyst_.stop_all();
  stage_.change([](Scene& scene) { rewind(scene, *scene.plies_after_undo()); });
  sit_down();
}

void Board::resign() {
  const auto lock = begin_command();
  require(
      [](const Scene& scene) {
        return scene.occupants.first.person || scene.occupants.second.person;
      },
      "only a person can resign");
  sitting_.reset();
  require(is_under_way, "the game is over");
  stage_.change([](Scene& scene) {
    const GameInfo& game = scene.setup.info();
    const Side mover = scene.state->to_move();
    const Side loser = scene.occupants[mover].person ? mover : opponent(mover);
    conclude(scene.record, game, GameResult::loss(game, loser, Ending::resignation, "resigned"));
  });
  keep(stage_.look([](const Scene& scene) { return scene.record; }));
}

void Board::offer_draw() {
  const auto lock = begin_command();
  require(awaits_move, not_a_persons_turn);
  sitting_->offer_draw();
}

void Board::answer_draw(bool accept) {
  const auto lock = begin_command();
  require([](const Scene& scene) { return scene.draw_offered; }, "no draw is on offer");
  sitting_->type(accept ? "yes" : "no");
}

void Board::hint() {
  const auto lock = begin_command();
  analyst_.hint(stage_.look([](const Scene& scene) {
    if (!scene.awaits_move()) throw Refusal(Status::conflict, not_a_persons_turn);
    return scene.state->clone();
  }));
}

void Board::analyse(std::optional<std::int64_t> ply) {
  const auto lock = begin_command();
  if (!ply) return analyst_.stop_analysing();
  analyst_.analyse(stage_.look([&](const Scene& scene) { return scene.state_at(*ply); }));
}

void Board::review() {
  const auto lock = begin_command();
  require([](const Scene& scene) { return scene.over(); }, "only a finished game can be reviewed");
  analyst_.review_game();
}

void Board::close() {
  const std::lock_guard lock(commands_);
  closed_ = true;
  stage_.send_everyone_home();
  sitting_.reset();
  analyst_.stop_all();
}

std::unique_lock<std::mutex> Board::begin_command() {
  std::unique_lock lock(commands_);
  if (closed_) throw Refusal(Status::conflict, "the board has just been closed; try again");
  return lock;
}

void Board::require(bool (*holds)(const Scene&), const char* otherwise) const {
  if (!stage_.look(holds)) throw Refusal(Status::conflict, otherwise);
}

void Board::sit_down() {
  try {
    sitting_.emplace(services_, stage_, [this](const Record& record) { keep(record); });
  } catch (const std::exception& error) {
    stage_.change([&](Scene& scene) { scene.failure = error.what(); });
  }
}

// Play goes on without the file, as the record can still be downloaded.
void Board::keep(const Record& record) {
  if (file_.empty()) return;
  try {
    write_file(file_, write_record(record));
    save_failed_ = false;
  } catch (const std::exception& error) {
    if (!std::exchange(save_failed_, true)) services_.log.warn(error.what());
    stage_.announce(
        "remark",
        fmt::format("The game is not being saved ({}). Download it to keep it.", error.what()));
  }
}

}  // namespace ply::web
