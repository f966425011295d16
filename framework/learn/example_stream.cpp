#include "learn/example_stream.hpp"

#include <malloc.h>

#include <atomic>

#include "base/unicode.hpp"

namespace ply {

ExampleStream::ExampleStream(const GameSetup& game, const Inputs& inputs, int threads,
                             std::uint64_t seed)
    : game_(game), inputs_(inputs), threads_(threads), random_(seed) {}

void ExampleStream::add_file(const std::filesystem::path& file, TargetSettings targets) {
  for (PackedBlock& block : blocks_in(file)) {
    steps_ += block.steps;
    sources_.push_back({std::move(block), targets});
  }
}

std::vector<ExampleStream::Source> ExampleStream::take(std::size_t steps) {
  if (steps >= steps_) return sources_;
  std::vector<Source> taken;
  for (std::size_t so_far = 0; so_far < steps; so_far += taken.back().block.steps) {
    if (untaken_ == 0) untaken_ = sources_.size();
    std::swap(sources_[random_.below(untaken_)], sources_[untaken_ - 1]);
    taken.push_back(sources_[--untaken_]);
  }
  return taken;
}

std::optional<Examples<NetworkExample>> ExampleStream::load(
    std::size_t steps, const std::function<bool()>& keep_going) {
  constexpr int held_out_one_in = 20;
  ::malloc_trim(0);  // or the last load's memory stays in heaps that new threads may not be given
  const std::vector<Source> taken = take(steps);
  std::vector<Examples<NetworkExample>> parts(taken.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&](int /*thread*/, const std::stop_token& stop) {
    NetworkExampleMaker maker(game_, inputs_);
    for (std::size_t at = next++; at < taken.size() && !stop.stop_requested(); at = next++) {
      const PackedBlock& block = taken[at].block;
      std::int64_t number = block.first_game;
      for (const PackedGame& game : block.read()) {
        located(printable(block.file.string()), [&] {
          maker.add(game, taken[at].targets, is_held_out(number++, held_out_one_in), parts[at]);
        });
      }
    }
  };
  if (!run_in_parallel(threads_, work, keep_going)) return std::nullopt;
  Examples<NetworkExample> all;
  for (Examples<NetworkExample>& part : parts) all.append(std::move(part));
  return all;
}

}  // namespace ply
