#include "web/batch_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "web/http.hpp"

namespace ply::web {

bool BatchReader::has_begun(const std::filesystem::path& folder) {
  return Store::open_if_begun(folder) != nullptr;
}

std::unique_ptr<Store> BatchReader::open() const {
  std::unique_ptr<Store> store = Store::open_if_begun(folder_);
  if (!store)
    throw Refusal(Status::not_found,
                  fmt::format("no batch has begun in {} yet", printable(folder_.string())));
  return store;
}

Json BatchReader::scores() const {
  constexpr std::int64_t most_games = 20'000;
  constexpr std::size_t most_points = 100;
  std::vector<GameHeading> games = open()->headings(INT64_MAX, most_games);
  std::ranges::reverse(games);
  struct Total {
    double points = 0;
    int games = 0;
  };
  std::map<std::string, Total> totals;
  Json players = Json::object();
  const std::size_t stride = games.size() / most_points + 1;
  for (std::size_t played = 1; const GameHeading& game : games) {
    const double first = game.result == "1-0" ? 1 : game.result == "0-1" ? 0 : 0.5;
    for (const Side side : both_sides) {
      Total& total = totals[game.players[side]];
      total = {total.points + (side == Side::first ? first : 1 - first), total.games + 1};
    }
    if ((games.size() - played++) % stride != 0) continue;
    for (const auto& [name, total] : totals)
      players[name].push_back({game.id + 1, total.points / total.games});
  }
  return players;
}

Json BatchReader::games(std::int64_t end) const {
  constexpr std::int64_t page_size = 50;
  Json games = Json::array();
  for (const GameHeading& game : open()->headings(end - 1, page_size)) {
    games.push_back({{"number", game.id + 1},
                     {"players", Json::array({game.players.first, game.players.second})},
                     {"result", game.result},
                     {"reason", game.reason},
                     {"plies", game.plies}});
  }
  return games;
}

std::string BatchReader::record_of(std::int64_t number) const {
  std::optional<std::string> record = number > 0 ? open()->record_of(number - 1) : std::nullopt;
  if (!record)
    throw Refusal(Status::not_found, fmt::format("the batch has no finished game {}", number));
  return std::move(*record);
}

}  // namespace ply::web
