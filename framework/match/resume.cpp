#include "match/resume.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/phrases.hpp"
#include "base/unicode.hpp"

namespace ply {

namespace {

constexpr const char* openings_file_key = "match.openings.file";

/// A key such as `players[2].nodes`: the player from 0, and `.nodes`.
struct PlayerKey {
  std::size_t player;
  std::string rest;
};

std::optional<PlayerKey> as_player_key(std::string_view key) {
  constexpr std::string_view start = "players[";
  const std::size_t end = key.find(']');
  if (!key.starts_with(start) || end == std::string_view::npos) return std::nullopt;
  const auto number = parse_integer(key.substr(start.size(), end - start.size()));
  if (number < 1) return std::nullopt;
  return PlayerKey{static_cast<std::size_t>(*number - 1), std::string(key.substr(end + 1))};
}

/// Whether a key has no bearing on any game that was played.
bool may_change(std::string_view key, const Plan& plan) {
  if (const std::optional<PlayerKey> own = as_player_key(key))
    return own->rest == ".start_timeout" || own->rest == ".log_stderr";
  if (key == "match.games") return !plan.has_rounds();
  constexpr std::array free_keys{"match.rounds", "match.concurrency",   "match.affinity",
                                 "match.anchor", "match.cpus_per_game", "match.stall_timeout",
                                 "match.sprt.",  "match.records."};
  return std::ranges::any_of(free_keys,
                             [key](const char* start) { return key.starts_with(start); });
}

std::vector<Change> differences(const Identity& before, const Identity& now) {
  Identity all = before;
  all.insert(now.begin(), now.end());
  std::vector<Change> changes;
  for (const auto& entry : all) {
    const auto value_in = [&key = entry.first](const Identity& identity) {
      return identity.contains(key) ? std::optional(identity.at(key)) : std::nullopt;
    };
    if (value_in(before) != value_in(now))
      changes.push_back({.key = entry.first, .before = value_in(before), .after = value_in(now)});
  }
  return changes;
}

void refuse(std::span<const Change> changes, const std::filesystem::path& folder,
            std::string_view allowed) {
  if (changes.empty()) return;
  constexpr std::size_t most_named = 10;
  const auto shown = [](const std::optional<std::string>& value) {
    return value ? quote(*value) : "not set";
  };
  std::string list;
  for (const Change& change : changes.first(std::min(changes.size(), most_named))) {
    list += fmt::format("{}{} was {} and is now {}", list.empty() ? "" : "; ",
                        printable(change.key), shown(change.before), shown(change.after));
  }
  if (changes.size() > most_named)
    list += fmt::format("; and {} more", changes.size() - most_named);
  throw InputError(printable(folder.string()),
                   fmt::format("cannot resume with a changed config: {}. {}; for a new start, "
                               "choose another --out",
                               list, allowed));
}

/// Each player's keys, without its place in the list.
std::vector<Identity> keys_by_player(const Identity& identity, const BatchInfo& info) {
  std::vector<Identity> players(info.players.size());
  for (const auto& [key, value] : identity) {
    const std::optional<PlayerKey> own = as_player_key(key);
    if (own && own->player < players.size() && !may_change(key, info.plan))
      players[own->player][own->rest] = value;
  }
  return players;
}

/// Where each of `part` stands in `whole`, if all do, in the same order.
template <class Item>
std::optional<std::vector<int>> places_in(const std::vector<Item>& whole,
                                          const std::vector<Item>& part) {
  std::vector<int> places;
  auto from = whole.begin();
  for (const Item& item : part) {
    from = std::find(from, whole.end(), item);
    if (from == whole.end()) return std::nullopt;
    places.push_back(static_cast<int>(from++ - whole.begin()));
  }
  return places;
}

/// Compares the batch in a store with the config that is to resume it.
class Resumption {
 public:
  Resumption(const BatchContext& batch, const Store& store, const std::filesystem::path& folder,
             BatchInfo earlier, BatchDescription now)
      : batch_(batch),
        store_(store),
        folder_(folder),
        earlier_(std::move(earlier)),
        now_(std::move(now)),
        places_(places_of_earlier_players()),
        files_(batch.settings.files) {}

  BatchDescription describe() && {
    Fingerprints stored = renumbered(store_.fingerprints());
    const bool has_fingerprints = !stored.empty();
    std::vector<Change> changes = changed_keys(stored);
    check_rounds();
    check_fingerprints(stored, files_, batch_.settings.accept_changes, folder_, batch_.log);
    for (const auto& [key, fingerprint] : now_.fingerprints) {
      if (belongs_to_newcomer(key)) stored[key] = fingerprint;
    }
    if (has_fingerprints) now_.fingerprints = fingerprints_to_keep(stored, batch_.settings.files);

    if (const std::int64_t games = store_.game_count(); games > 0) {
      keep_names();
      // These two leave no trace in the results, which are as if they had held from the start.
      std::erase_if(changes, [](const Change& change) {
        return change.key == "match.games" || change.key == "match.concurrency";
      });
      admit_newcomers(changes);
      for (Change& change : changes) change.games = games;
      now_.info.changes = earlier_.changes;
      now_.info.changes.insert(now_.info.changes.end(), changes.begin(), changes.end());
    }
    return std::move(now_);
  }

 private:
  /// Players are known by their keys. Failing that, names or places serve to say what has changed.
  std::vector<int> places_of_earlier_players() const {
    std::vector<int> unmoved(earlier_.players.size());
    std::iota(unmoved.begin(), unmoved.end(), 0);
    if (now_.info.players.size() <= unmoved.size()) return unmoved;
    return places_in(keys_by_player(now_.identity, now_.info),
                     keys_by_player(store_.identity(), earlier_))
        .value_or(places_in(now_.info.players, earlier_.players).value_or(unmoved));
  }

  bool is_newcomer(std::size_t player) const {
    return !std::ranges::binary_search(places_, static_cast<int>(player));
  }

  bool belongs_to_newcomer(std::string_view key) const {
    const std::optional<PlayerKey> own = as_player_key(key);
    return own && is_newcomer(own->player);
  }

  /// Stored keys, with each player at its present place in the list.
  Identity renumbered(const Identity& stored) const {
    Identity moved;
    for (const auto& [key, value] : stored) {
      const std::optional<PlayerKey> own = as_player_key(key);
      const bool moves = own && own->player < places_.size();
      moved[moves ? fmt::format("players[{}]{}", places_[own->player] + 1, own->rest) : key] =
          value;
    }
    return moved;
  }

  /// Those that may change; it throws if others have. Adds the openings' digest to `stored`.
  std::vector<Change> changed_keys(Fingerprints& stored) {
    Identity before = renumbered(store_.identity());
    Identity now = now_.identity;
    const Plan& plan = earlier_.plan;
    if (!plan.has_rounds())
      std::erase_if(now, [this](const auto& entry) { return belongs_to_newcomer(entry.first); });
    before["seed"] = std::to_string(earlier_.seed);
    now["seed"] = std::to_string(now_.info.seed);
    // Older stores have neither of these among their keys.
    if (plan.games) before["match.games"] = std::to_string(*plan.games);
    before.try_emplace("match.concurrency", now["match.concurrency"]);

    // The openings are a file like the others, though their digest is kept with the settings.
    bool same_openings = false;
    if (before.contains(openings_digest_key) && now.contains(openings_digest_key)) {
      stored[openings_file_key] = before.extract(openings_digest_key).mapped();
      files_.push_back({.key = openings_file_key,
                        .path = now[openings_file_key],
                        .fingerprint = now.extract(openings_digest_key).mapped()});
      same_openings = stored[openings_file_key] == files_.back().fingerprint;
    }

    std::vector<Change> changes = differences(before, now);
    const auto refused = std::ranges::stable_partition(changes, [&](const Change& change) {
      return may_change(change.key, plan) || (same_openings && change.key == openings_file_key);
    });
    refuse(refused, folder_,
           earlier_.tuning
               ? "Only keys that alter no game may change, such as 'games' and 'concurrency'"
           : plan.has_rounds()
               ? "The players and 'games' decide the pairings of this format. Only keys that alter "
                 "no game may change, such as 'concurrency' and a Swiss tournament's 'rounds'"
               : "Players may be added, and only keys that alter no game may change, such as "
                 "'games', 'concurrency', 'stall_timeout' and 'sprt'");
    return changes;
  }

  void check_rounds() const {
    const Plan& plan = now_.info.plan;
    if (plan.format != Format::swiss) return;
    const std::int64_t openings_in_a_round =
        (plan.games.value_or(1) - 1) / plan.games_per_opening + 1;
    const std::int64_t begun =
        (store_.last_opening() + openings_in_a_round - 1) / openings_in_a_round;
    if (plan.rounds >= begun) return;
    throw InputError(printable(folder_.string()),
                     fmt::format("cannot resume with match.rounds at {}, as {} have been begun",
                                 plan.rounds, counted(begun, "round")));
  }

  /// A name such as `random (2)` comes from a place in the list, but the records already have it.
  void keep_names() {
    std::vector<std::string> names = now_.info.players;
    std::set<std::string> taken(earlier_.players.begin(), earlier_.players.end());
    for (std::size_t old = 0; old < places_.size(); ++old)
      names[places_[old]] = earlier_.players[old];
    for (std::size_t player = 0; player < names.size(); ++player) {
      for (std::size_t number = player + 1;
           is_newcomer(player) && !taken.insert(names[player]).second; ++number)
        names[player] = fmt::format("{} ({})", now_.info.players[player], number);
    }
    if (std::optional<Anchor>& anchor = now_.info.anchor)
      anchor->player =
          names[std::ranges::find(now_.info.players, anchor->player) - now_.info.players.begin()];
    now_.info.players = std::move(names);
  }

  void admit_newcomers(std::vector<Change>& changes) {
    Growth& growth = now_.info.growth = earlier_.growth;
    const std::vector<std::string>& names = now_.info.players;
    if (names.size() == places_.size()) return;
    growth.openings.push_back(
        std::max(store_.last_opening(), growth.openings.empty() ? 0 : growth.openings.back()));
    growth.joined.assign(names.size(), static_cast<int>(growth.openings.size()));
    for (int old = 0; old < std::ssize(places_); ++old)
      growth.joined[places_[old]] = earlier_.growth.joined_at(old);
    for (std::size_t player = 0; player < names.size(); ++player) {
      if (is_newcomer(player)) changes.push_back({.key = "players", .after = names[player]});
    }
  }

  const BatchContext& batch_;
  const Store& store_;
  const std::filesystem::path& folder_;
  BatchInfo earlier_;
  BatchDescription now_;
  std::vector<int> places_;  // of the earlier players, in the list as it is now
  std::vector<InputFile> files_;
};

}  // namespace

void refuse_changes(const Identity& before, const Identity& now,
                    const std::filesystem::path& folder, std::string_view allowed) {
  refuse(differences(before, now), folder, allowed);
}

BatchDescription describe_batch(const BatchContext& batch, const Store& store,
                                const std::filesystem::path& folder, std::uint64_t spare_seed) {
  const MatchSettings& settings = batch.settings;
  std::optional<BatchInfo> earlier = store.info();
  BatchDescription now{
      .info = {.game = settings.game.info().name,
               .plan = settings.plan,
               .seed = settings.seed.value_or(earlier ? earlier->seed : spare_seed),
               .sprt = settings.sprt,
               .anchor = settings.anchor,
               .tuning = settings.tuning},
      .identity = settings.identity,
      .fingerprints = fingerprints_of(settings.files)};
  for (const PlayerSetup& player : settings.players) now.info.players.push_back(player.name);
  now.identity["match.concurrency"] = std::to_string(settings.concurrency);
  if (settings.plan.games) now.identity["match.games"] = std::to_string(*settings.plan.games);
  if (!earlier) return now;
  return Resumption(batch, store, folder, std::move(*earlier), std::move(now)).describe();
}

}  // namespace ply
