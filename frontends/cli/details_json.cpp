#include "cli/details_json.hpp"

namespace ply::cli {

namespace {

Json usage_json(const report::Summary& summary) {
  Json all = Json::array();
  for (int player = 0; player < std::ssize(summary.usage); ++player) {
    const auto& [time, depth, nodes] = summary.usage[player];
    const auto total = [](const MoveTotal& figure) {
      return number_or_null(figure.moves > 0 ? std::optional(figure.sum) : std::nullopt);
    };
    all.push_back({{"name", summary.name(player)},
                   {"moves", summary.usage[player].moves()},
                   {"seconds", total(time)},
                   {"seconds_per_move", or_null(time.mean())},
                   {"depth", or_null(depth.mean())},
                   {"nodes", total(nodes)},
                   {"nodes_per_move", or_null(nodes.mean())},
                   {"nodes_per_second", or_null(summary.usage[player].nodes_per_second())}});
  }
  return all;
}

Json openings_json(const report::Summary& summary) {
  Json all = Json::array();
  const auto add = [&](const Json& label, const report::OpeningResults::Entry& entry) {
    const auto [losses, draws, wins] = entry.games;
    all.push_back({{"opening", label},
                   {"games", entry.played()},
                   {"first_wins", wins},
                   {"draws", draws},
                   {"second_wins", losses}});
    if (summary.is_duel()) all.back()["score"] = static_cast<double>(entry.half_points) / 2;
  };
  const report::OpeningResults::Listing listing = summary.openings->listing();
  for (const report::OpeningResults::Entry& entry : listing.openings) add(entry.label, entry);
  if (listing.rest.played() > 0) add(nullptr, listing.rest);
  return all;
}

Json tuning_path_json(const SpsaRun& run) {
  Json path = Json::array();
  for (const SpsaRun::Point& point : run.path())
    path.push_back(
        {{"games", 2 * point.pairs}, {"estimates", point.estimates}, {"averages", point.averages}});
  return path;
}

}  // namespace

void add_details(Json& json, const report::Summary& summary) {
  json["usage"] = usage_json(summary);
  json["openings"] = openings_json(summary);
  if (summary.tuning() != nullptr) json["path"] = tuning_path_json(*summary.tuning());
  if (summary.sprt() == nullptr) return;
  for (const auto& [pairs, llr] : summary.sprt()->path())
    json["sprt"]["path"].push_back({{"pairs", pairs}, {"llr", llr}});
}

}  // namespace ply::cli
