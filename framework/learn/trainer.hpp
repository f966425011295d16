#pragma once

#include "match/workers.hpp"
#include "network/shapes.hpp"

namespace ply {

/// One generation's batch: the generations whose weights play it. Generation 0 has the first ones.
struct BatchPlan {
  int generation = 0;
  std::array<int, 2> players{};
  /// For a match at equal time: its folder within the generation's, and each player's searcher and
  /// options. An empty `searcher` is the default one.
  std::string match{};
  std::array<std::string, 2> searchers{};
  std::array<KeyValues, 2> options{};
};

/// How a network is trained. docs/training.md explains each.
struct NetworkSettings {
  int width = 0;
  double lambda = 0;
  double margin_share = 0;
  double passes = 0;
  double weight_decay = 0;
  std::optional<double> rate{};  ///< of the first fit; by default, it depends on the start
  std::size_t positions = 0;
  int threads = 1;
  std::optional<std::filesystem::path> records{};
  std::optional<FeatureSet> first_features{};  ///< if the first weights are a network
  bool squares_sums = false;
  Shapes shapes = Shapes::none;
  double policy = 0;       ///< how much its loss counts; 0 for a network without one
  bool samples = false;    ///< self-play is by `mcts`
  double match_share = 0;  ///< of the run's time, for its closing matches
};

struct TrainSettings {
  GameSetup game{};
  std::optional<Duration> time{};  ///< for the whole run; none to play each batch to its end
  bool is_endless = false;  ///< it has no `time` or `generations`, and goes on until it is stopped
  int generations = 1;
  bool fills_time = false;  ///< a resumed run adds generations for the time that is left
  double result_share = 0;
  std::string start{};                       ///< the text of the first weights
  std::optional<NetworkSettings> network{};  ///< none to learn the weights of the game's terms
  std::optional<std::uint64_t> seed{};
  Identity identity{};
  std::vector<InputFile> files{};  ///< with their fingerprints
  bool accept_changes = false;     ///< to those files, on a resume
  /// The batch for a plan, whose players' weights lie in the run's `folder`.
  std::function<MatchSettings(const BatchPlan& plan, const std::filesystem::path& folder)>
      self_play{};
};

/// How a new network did against the best one before it.
struct GateReport {
  double gain = 0;  ///< in Elo
  double error = 0;
  double elo = 0;  ///< over the first weights: its gain, and those of the ones accepted before
  bool accepted = false;
};

struct GenerationReport {
  int generation = 0;
  std::int64_t games = 0;
  std::size_t positions = 0;  ///< that it was fitted to, with those of earlier generations
  /// On held-out games, before and after fitting.
  double loss_before = 0;
  double loss = 0;
  std::optional<GateReport> gate{};
};

/// A closing match, at equal time: of a change to the search, or against an anchor.
struct MatchReport {
  /// The anchors: the first weights, and the best network of half as many generations.
  static constexpr std::string_view against_start = "start";
  static constexpr std::string_view against_halfway = "halfway";

  int generation = 0;  ///< that it follows
  std::string name{};
  std::int64_t games = 0;
  double elo = 0;
  double error = 0;
  bool accepted = false;

  /// In words; empty for a change to the search.
  std::string_view anchor() const {
    return name == against_start     ? "the first weights"
           : name == against_halfway ? "the network of halfway"
                                     : "";
  }
};

class TrainObserver {
 public:
  virtual ~TrainObserver() = default;

  /// Not called for an endless run.
  virtual void planned(int generations) = 0;
  /// Called several times a second. False stops the run, which can be resumed.
  virtual bool working(int generation, std::string_view activity) = 0;
  virtual void generation_done(const GenerationReport& report) = 0;
  virtual void match_done(const MatchReport& report) = 0;
};

/// What a run borrows.
struct TrainContext {
  const TrainSettings& settings;
  const Registry& registry;
  Logger& log;
  TrainObserver& observer;
  /// Workers for a batch. Those on other machines get its settings from unpack_batch().
  std::function<std::unique_ptr<Workers>(const BatchContext&, const std::string& packed_batch)>
      start_workers;
};

/// Learns an evaluation in generations of self-play. All that it has done is in `folder`, so a run
/// goes on where another stopped. Returns whether it is complete. Throws InputError for a folder
/// with another run in it.
bool train(const TrainContext& context, const std::filesystem::path& folder,
           std::uint64_t spare_seed);

/// What a network's run began with.
struct StoredRun {
  Identity settings{};
  std::optional<std::filesystem::path> first_weights{};
};

/// Empty if `folder` holds no such run.
StoredRun stored_run(const std::filesystem::path& folder);

/// Writes the weights that a packed batch carries into `folder`, which stands in for the run's own.
MatchSettings unpack_batch(const std::string& packed_batch, const TrainSettings& settings,
                           const std::filesystem::path& folder);

/// Where a generation's Model lies in a run's folder: the file that users know as its weights,
/// which holds a network or the weights of terms.
std::filesystem::path model_path(int generation);

}  // namespace ply
