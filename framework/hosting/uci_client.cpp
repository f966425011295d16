#include "hosting/uci_client.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

namespace ply::hosting {

namespace {

using protocol::Words;

bool is_stray(char c) { return static_cast<unsigned char>(c) >= 0x7f; }

/// A line's words from its first keyword on, past any prompt, byte order mark or other litter.
/// Empty if it has none.
std::vector<std::string_view> message_in(std::string_view line,
                                         std::initializer_list<std::string_view> keywords) {
  std::vector<std::string_view> all = words(line);
  for (auto word = all.begin(); word != all.end(); ++word) {
    const auto start = std::ranges::find_if(*word, [](char c) { return c >= 'a' && c <= 'z'; });
    std::string_view bare(start, std::find_if(start, word->end(), is_stray));
    if (bare.starts_with("m") && word->starts_with('['))
      bare.remove_prefix(1);  // the end of a colour code
    if (std::ranges::find(keywords, bare) == keywords.end()) continue;
    *word = bare;
    all.erase(all.begin(), word);
    return all;
  }
  return {};
}

}  // namespace

UciClient::UciClient(const ClientSettings& settings, Logger& log)
    : Client(settings, log), vocabulary_(protocol::Vocabulary::of(settings.dialect.protocol())) {}

void UciClient::greet() {
  exchange(fmt::format("{}{}\n", init_text(), vocabulary_.hello), vocabulary_.hello_done);
}

void UciClient::configure() {
  std::string lines;
  for (const KeyValues& group : {implied_options(), settings().options}) {
    for (const auto& [name, value] : group)
      lines += protocol::find_option(offered_, name).write_setoption(value);
  }
  synchronise(lines);
}

KeyValues UciClient::implied_options() const {
  if (settings().ponders && offered("Ponder") != nullptr) return {{"Ponder", "true"}};
  return {};
}

const protocol::EngineOption* UciClient::offered(std::string_view name) const {
  const auto found = std::ranges::find(offered_, lower_case(name),
                                       [](const auto& option) { return lower_case(option.name); });
  return found != offered_.end() ? &*found : nullptr;
}

void UciClient::assume_option(protocol::EngineOption option) {
  if (offered(option.name) == nullptr) offered_.push_back(std::move(option));
}

void UciClient::new_game(const State& state) {
  end_game();
  std::unique_ptr<State> start = rewound(state);
  const std::string_view keyword = dialect().protocol() == Protocol::usi ? "sfen" : "fen";
  std::string text = is_usual_start(*start)
                         ? "position startpos"
                         : fmt::format("position {} {}", keyword, dialect().write_position(*start));
  position_.emplace(std::move(start), std::move(text), dialect());
  announce_game();
}

void UciClient::announce_game() { synchronise(fmt::format("{}\n", vocabulary_.new_game)); }

void UciClient::synchronise(const std::string& lines) { exchange(lines + "isready\n", "readyok"); }

void UciClient::exchange(const std::string& lines, std::string_view reply) {
  constexpr std::size_t most_options = 10'000;
  const WaitLimit limit = prompt_limit(fmt::format("say '{}'", reply));
  pipes().send(lines, limit);
  while (true) {
    const std::vector<std::string_view> message =
        message_in(pipes().read_line(limit), {reply, "option", "info", "id"});
    if (message.empty()) continue;
    if (message.front() == reply) return;
    if (message.front() == "option" && offered_.size() < most_options)
      offered_.push_back(protocol::EngineOption::read(Words(message).subspan(1)));
  }
}

Action UciClient::think(const Turn& turn, const SearchLimits& limits, const WaitLimit& wait) {
  if (pondered_ && std::ranges::equal(pondered_->history(), turn.state.history())) {
    pondered_.reset();
    pipes().send("ponderhit\n", wait);
  } else {
    stop_pondering(wait);
    request_search(turn.state, {.clocks = turn.clocks, .limits = limits}, wait);
  }
  const Assessment assessment = await_best_move(wait);
  reply_is_due_at_ = turn.state.history().size() + 1;
  Action action = action_for(turn.state, best_move_);
  if (auto* play = std::get_if<Play>(&action)) play->assessment = assessment;
  return action;
}

Action UciClient::action_for(const State& state, std::string_view best_move) const {
  return Play{legal_move(state, best_move)};
}

void UciClient::request_search(const State& state, const protocol::Go& go, const WaitLimit& wait) {
  request_.assign(position_->for_state(state)).push_back('\n');
  go.write(request_, dialect().protocol(), state.to_move());
  pipes().send(request_, wait);
}

Assessment UciClient::await_best_move(const WaitLimit& wait) {
  Assessment assessment;
  while (true) {
    const std::vector<std::string_view> message =
        message_in(pipes().read_line(wait), {"info", "bestmove"});
    if (message.empty()) continue;
    if (message.front() == "info") {
      protocol::read_info(Words(message).subspan(1), assessment, dialect().protocol());
      continue;
    }
    best_move_ = message.size() > 1 ? message[1] : "";
    std::erase_if(best_move_, is_stray);
    expected_reply_ = message.size() > 3 && message[2] == "ponder" ? message[3] : "";
    return assessment;
  }
}

void UciClient::ponder(const Turn& turn, const SearchLimits& limits) {
  const std::string text = std::exchange(expected_reply_, {});
  if (text.empty() || turn.state.history().size() != reply_is_due_at_) return;
  const std::optional<Move> reply = dialect().read_move(turn.state, text);
  if (!reply) return;
  std::unique_ptr<State> expected = turn.state.clone();
  expected->push(*reply);
  if (expected->outcome() || expected->chance_to_move() ||
      expected->to_move() == turn.state.to_move())
    return;
  protocol::Go go{.clocks = turn.clocks, .limits = limits, .ponder = true};
  complete_limits(go.limits, turn.clocks[expected->to_move()].has_value());
  request_search(*expected, go, prompt_limit("read its input"));
  pondered_ = std::move(expected);
  pipes().read_ahead();
}

void UciClient::stop_pondering(const WaitLimit& wait) {
  if (!std::exchange(pondered_, nullptr)) return;
  pipes().send("stop\n", wait);
  await_best_move(wait);
}

void UciClient::end_game() {
  if (pondered_) stop_pondering(prompt_limit("stop pondering"));
  expected_reply_.clear();
}

}  // namespace ply::hosting
