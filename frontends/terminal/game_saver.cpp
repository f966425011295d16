#include "terminal/game_saver.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>

#include "record/file_format.hpp"

namespace ply::terminal {

namespace fs = std::filesystem;

GameSaver::GameSaver(const Recorder& recorder, const Game& game, std::optional<SavedGame> file,
                     Logger& log)
    : recorder_(recorder), game_(game), file_(std::move(file)), log_(log) {}

fs::path GameSaver::save(std::string_view path) {
  const auto is_wanted = [path](const SavedGame& saved) {
    std::error_code error;
    return fs::equivalent(saved.path(), path, error);
  };
  SavedGame* target = nullptr;
  if (path.empty() || (file_ && is_wanted(*file_))) {
    target = file_              ? &*file_
             : !copies_.empty() ? &copies_.back()
                                : &copies_.emplace_back(unused_name());
  } else {
    const auto known = std::ranges::find_if(copies_, is_wanted);
    target = known != copies_.end() ? &*known : &copies_.emplace_back(path);
  }
  try {
    target->save(recorder_.record(), game_);
  } catch (const std::runtime_error& error) {
    if (!copies_.empty() && target == &copies_.back()) copies_.pop_back();
    throw InputError(error.what());
  }
  last_save_ = std::chrono::steady_clock::now();
  return target->path();
}

// A file that cannot be written is refused now, not after an hour's play.
void GameSaver::game_opened(const State& /*state*/, const PerSide<Seat>& seats) {
  person_ = {seats.first.person, seats.second.person};
  std::error_code error;
  if (file_ && !fs::is_other(file_->path(), error)) save();
}

// Often enough that even a kill loses next to nothing, without slowing a fast game.
void GameSaver::turn_started(const Turn& turn) {
  const bool due = person_[turn.state.to_move()] || since(last_save_) > std::chrono::seconds(1);
  std::error_code ignored;
  if (!file_ || !due || fs::is_other(file_->path(), ignored)) return;
  try {
    save();
  } catch (const InputError& error) {
    log_.warn(error.what());
    last_save_ = std::chrono::steady_clock::now();
  }
}

fs::path GameSaver::unused_name() const {
  std::error_code error;
  for (int number = 1;; ++number) {
    fs::path name =
        fmt::format("{}-{}.{}", game_.info().name, number, extension_for_people(game_.info()));
    if (!fs::exists(name, error)) return name;
  }
}

}  // namespace ply::terminal
