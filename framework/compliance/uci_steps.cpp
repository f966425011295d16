// The steps for UCI, and for UGI and USI, which are forms of it.

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "compliance/trial.hpp"
#include "hosting/uci_client.hpp"

namespace ply::compliance {

namespace {

using hosting::UciClient;

void names_itself(Trial& trial) {
  for (const std::string_view field : {"name", "author"}) {
    const auto gives_it = [field](const std::string& line) {
      const std::vector<std::string_view> all = words(line);
      return all.size() > 2 && all[0] == "id" && all[1] == field;
    };
    if (std::ranges::none_of(trial.heard(), gives_it))
      throw Failure(fmt::format("sent no 'id {}'", field));
  }
}

void describes_its_options(Trial& trial) {
  for (const protocol::EngineOption& option : trial.client<UciClient>().options()) {
    if (option.name.empty()) throw Failure("sent an option without a name");
    const std::string name = "the option " + quote(option.name);
    const bool is_text = option.type == "string" ||
                         (option.type == "filename" && trial.dialect().protocol() == Protocol::usi);
    if (is_text || option.type == "button") continue;
    if (option.type != "check" && option.type != "spin" && option.type != "combo")
      throw Failure(fmt::format("{} has the unknown type {}", name, quote(option.type)));
    if (option.type == "spin" && (!option.min || !option.max))
      throw Failure(name + " lacks its min or its max");
    try {
      option.check(option.fallback);
    } catch (const InputError&) {
      throw Failure(
          fmt::format("{} cannot take its own default, {}", name, quote(option.fallback)));
    }
  }
}

void ignores_an_unknown_command(Trial& trial) {
  trial.client<UciClient>().synchronise("no_such_command\n");
}

void check_line_of_play(const Trial& trial, const State& root, protocol::Words moves) {
  const std::unique_ptr<State> state = root.clone();
  for (const std::string_view text : moves) {
    const std::optional<Move> move = trial.dialect().read_move(*state, text);
    if (!move) throw Failure(fmt::format("its pv has the illegal move {}", quote(text)));
    state->push(*move);
  }
}

void check_info(const Trial& trial, const State& state, protocol::Words all) {
  static constexpr std::array<std::string_view, 11> numbered{
      "depth", "seldepth", "multipv", "nodes",   "nps",           "time",
      "cp",    "hashfull", "tbhits",  "cpuload", "currmovenumber"};
  const auto is_keyword = [](std::string_view word) {
    return std::ranges::count(numbered, word) > 0 || word == "score" || word == "string";
  };
  for (auto word = all.begin(); word != all.end() && *word != "string"; ++word) {
    const std::string_view next = word + 1 != all.end() ? word[1] : "";
    if (std::ranges::count(numbered, *word) > 0 && !parse_integer(next))
      throw Failure(
          fmt::format("its info has {} for '{}', not a whole number", quote(next), *word));
    if (*word == "score" && next != "cp" && next != "mate")
      throw Failure(fmt::format("its score starts with {}, not with cp or mate", quote(next)));
    if (*word == "pv")
      check_line_of_play(trial, state, {word + 1, std::find_if(word + 1, all.end(), is_keyword)});
  }
}

void writes_sound_info(Trial& trial) {
  const std::unique_ptr<State> state = trial.new_game(4);
  trial.ask_patiently(*state);
  if (!trial.has_heard("info")) throw NotApplicable("it sends no info");
  for (const std::string& line : trial.heard()) {
    const std::vector<std::string_view> all = words(line);
    if (!all.empty() && all.front() == "info") check_info(trial, *state, all);
  }
}

/// Starts a search that must not end by itself.
std::unique_ptr<State> search_without_end(Trial& trial, std::string_view go) {
  std::unique_ptr<State> state = trial.new_game(4);
  trial.send(fmt::format("{}{}", trial.client<UciClient>().position_line(*state), go));
  trial.listen_briefly();
  if (trial.has_heard("bestmove"))
    throw Failure(fmt::format("gave its move during '{}', before it was asked to", trim(go)));
  return state;
}

void end_search(Trial& trial, const State& state, const std::string& command) {
  trial.send(command + '\n');
  const std::string line = trial.await({"bestmove"}, fmt::format("answer '{}'", command));
  const std::vector<std::string_view> all = words(line);
  if (all.size() < 2 || (all[1] != "resign" && !trial.dialect().read_move(state, all[1])))
    throw Failure(fmt::format("{} is no legal move", quote(line)));
}

void stops(Trial& trial) { end_search(trial, *search_without_end(trial, "go infinite\n"), "stop"); }

void is_ready_during_a_search(Trial& trial) {
  const std::unique_ptr<State> state = search_without_end(trial, "go infinite\n");
  trial.send("isready\n");
  if (trial.await({"readyok", "bestmove"}, "say 'readyok' during a search") != "readyok")
    throw Failure("ended its search at 'isready'");
  end_search(trial, *state, "stop");
}

void ponders(Trial& trial) {
  const UciClient& client = trial.client<UciClient>();
  if (trial.dialect().protocol() != Protocol::usi && client.offered("Ponder") == nullptr)
    throw NotApplicable("it has no option Ponder");
  std::string go;
  const ClockReading clock{.remaining = std::chrono::seconds(1)};
  protocol::Go{.clocks = {clock, clock}, .ponder = true}.write(go, trial.dialect().protocol(),
                                                               Side::first);
  end_search(trial, *search_without_end(trial, go), "ponderhit");
}

void answers_queries(Trial& trial) {
  const std::unique_ptr<State> state = trial.new_game(1);
  trial.send(trial.client<UciClient>().position_line(*state));
  const KeyValues expected{{"p1turn", state->to_move() == Side::first ? "true" : "false"},
                           {"gameover", "false"},
                           {"result", "none"}};
  for (const auto& [query, answer] : expected) {
    trial.send(fmt::format("query {}\n", query));
    const std::string line = trial.await({"response"}, fmt::format("answer 'query {}'", query));
    if (words(line).back() != answer)
      throw Failure(fmt::format("answered 'query {}' with {}, not {}", query, quote(line), answer));
  }
}

}  // namespace

ProtocolSteps uci_steps(Protocol protocol) {
  ProtocolSteps steps{{{"id", names_itself}, {"options", describes_its_options}},
                      {{"unknown command", ignores_an_unknown_command},
                       {"info", writes_sound_info},
                       {"stop", stops},
                       {"ready in search", is_ready_during_a_search},
                       {"ponder", ponders}}};
  if (protocol == Protocol::ugi) steps.in_play.push_back({"queries", answers_queries});
  return steps;
}

}  // namespace ply::compliance
