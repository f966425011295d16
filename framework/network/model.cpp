#include "network/model.hpp"

#include <fstream>
#include <sstream>

#include <fmt/format.h>
#include <plyboard/detail/network_evaluator.hpp>

#include "base/unicode.hpp"
#include "game/weights_file.hpp"
#include "network/network_file.hpp"

namespace ply {

namespace {

std::string built_in_name(const GameInfo& game) { return game.name + "'s own network"; }

// Anything else may be a pipe, which can be read only once.
bool is_binary_network(const std::string& path) {
  std::error_code error;
  std::string title(binary_network_title.size(), ' ');
  if (std::filesystem::is_regular_file(path, error))
    std::ifstream(path).read(title.data(), std::ssize(title));
  return title == binary_network_title;
}

const detail::Network* first_that_fits(const detail::Network* network, const State& state) {
  while (network != nullptr && network->inputs().misfit(state)) network = network->next.get();
  return network;
}

}  // namespace

// Weights are too small for their bytes to spell a title, so one always starts another file.
std::shared_ptr<const detail::Network> detail::built_in_network(std::string_view text,
                                                                const GameInfo& game) {
  const std::size_t end = text.find(binary_network_title, 1);
  Network network = read_network(built_in_name(game), text.substr(0, end), game.name);
  if (end != std::string_view::npos) network.next = built_in_network(text.substr(end), game);
  return std::make_shared<const Network>(std::move(network));
}

const detail::Network* detail::default_network_for(const State& state) {
  return first_that_fits(state.game().default_network().get(), state);
}

Model::Model(const std::string& choice, const Game& game)
    : weights_(choice == "none" ? untrained_weights(game.terms()) : game.default_weights()) {
  if (choice == "default") network_ = game.default_network();
  if (std::ranges::count(weights_option().choices, choice) > 0) return;
  file_ = printable(choice);
  std::error_code error;
  if (std::filesystem::file_size(choice, error) > largest_file && !error)
    throw InputError(file_, fmt::format("the file is larger than {} MiB", largest_file >> 20));
  if (is_binary_network(choice)) {
    network_ = std::make_shared<const detail::Network>(
        read_network(file_, bytes_of_model(choice), game.info().name));
    return;
  }
  WeightsLines lines{LineReader(choice)};
  if (lines.is_network()) {
    network_ =
        std::make_shared<const detail::Network>(read_network(std::move(lines), game.info().name));
  } else {
    weights_ = read_weights(std::move(lines), game);
  }
}

std::vector<const detail::Network*> Model::networks() const {
  std::vector<const detail::Network*> all;
  for (const detail::Network* one = network_.get(); one != nullptr; one = one->next.get())
    all.push_back(one);
  return all;
}

const detail::Network* Model::network_for(const State& state) const {
  const detail::Network* fitting = first_that_fits(network_.get(), state);
  if (fitting == nullptr && network_ && !file_.empty())
    throw InputError(file_, network_->inputs().misfit(state).value());
  return fitting;
}

std::string Model::text_for(const State& state) const {
  const detail::Network* network = network_for(state);
  return network != nullptr ? write_network(*network) : write_weights(weights_, state.game());
}

std::string bytes_of_model(const std::filesystem::path& file) {
  std::ostringstream bytes;
  if (!(bytes << std::ifstream(file, std::ios::binary).rdbuf()))
    throw InputError(printable(file.string()), "the file is empty, or cannot be read");
  return std::move(bytes).str();
}

void check_weights(const std::string& choice, const GameSetup& game) {
  const Model model(choice, *game.game);
  const detail::Network* network = model.network_for(*game.start());
  if (network == nullptr || !network->inputs().reads_view()) return;
  if (const std::optional<std::string> stale = network->inputs().view.renamed_piece(game))
    throw InputError(choice == "default" ? built_in_name(game.info()) : printable(choice), *stale);
}

OptionSpec toolkit::weights_option() {
  return {
      .name = "weights",
      .kind = OptionKind::path,
      .help = "a file from 'plyboard train', 'classic' for no network, or 'none' for no training",
      .choices = {"default", "classic", "none"}};
}

}  // namespace ply
