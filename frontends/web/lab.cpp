#include "web/lab.hpp"

#include <fcntl.h>
#include <sys/wait.h>

#include <algorithm>
#include <fstream>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/atomic_file.hpp"
#include "base/own_program.hpp"
#include "base/sleep.hpp"
#include "base/unicode.hpp"
#include "process/child_process.hpp"
#include "process/helper.hpp"
#include "web/batch_reader.hpp"
#include "web/board_file.hpp"
#include "web/http.hpp"
#include "web/search_slots.hpp"

namespace ply::web {

namespace {

constexpr int run_version = 1;

std::string last_line_of(const std::filesystem::path& log) {
  constexpr std::streamoff most_bytes = 4096;
  std::ifstream stream(log, std::ios::binary | std::ios::ate);
  stream.seekg(std::max<std::streamoff>(stream.tellg() - most_bytes, 0));
  std::string last;
  for (std::string line; std::getline(stream, line);) {
    if (!trim(line).empty()) last = line;
  }
  return printable(last);
}

std::string network_name(const std::string& id) { return "Network " + id; }

}  // namespace

Lab::Lab(const std::filesystem::path& folder, std::vector<std::string> plugins, Logger& log)
    : folder_(std::filesystem::absolute(folder)), plugins_(std::move(plugins)), log_(log) {}

std::string Lab::start(const RunPlan& plan) {
  const std::lock_guard lock(commands_);
  require_idle();
  std::filesystem::create_directories(folder_);
  // No number is used twice, as a saved game may name the network of a run that has been deleted.
  std::int64_t number = parse_integer(contents_of(folder_ / "latest").value_or("")).value_or(0) + 1;
  while (!std::filesystem::create_directory(folder_ / std::to_string(number))) ++number;
  const std::string id = std::to_string(number);
  write_file(folder_ / "latest", id);
  write_file(folder_ / id / "config.yaml", plan.config.dump(2) + '\n');
  write_file(folder_ / id / "run.json",
             to_text({{"plyboard-run", run_version},
                      {"kind", plan.kind},
                      {"title", plan.title},
                      {"game", plan.config.at("game")},
                      {"options", plan.config.value("options", Json::object())},
                      {"arguments", plan.arguments},
                      {"directory", std::filesystem::current_path().string()},
                      {"state", "stopped"}}));
  launch(id);
  return id;
}

void Lab::resume(const std::string& id) {
  const std::lock_guard lock(commands_);
  if (kept(id).at("state") == "finished") throw Refusal(Status::conflict, "that run is finished");
  require_idle();
  launch(id);
}

void Lab::stop(const std::string& id) {
  const std::lock_guard lock(commands_);
  kept(id);
  if (is_running(id)) supervisor_ = {};
}

void Lab::discard(const std::string& id) {
  const std::lock_guard lock(commands_);
  kept(id);
  if (is_running(id)) supervisor_ = {};
  std::filesystem::remove_all(folder_ / id);
}

Json Lab::runs() const {
  Json listed = Json::array();
  for (const std::string& id : ids()) {
    try {
      listed.push_back(heading(id));
    } catch (const std::exception& unreadable) {
      log_.warn(unreadable.what());
    }
  }
  return listed;
}

Json Lab::run(const std::string& id) const {
  Json run = heading(id);
  run.update({{"folder", (folder_ / id / "out").string()},
              {"last_line", last_line_of(folder_ / id / "log.txt")},
              {"batch", nullptr}});
  if (run.at("kind") == "batch") {
    if (BatchReader::has_begun(results_of(id, {}))) run["batch"] = "lab." + id;
    return run;
  }
  const Json report =
      Json::parse(contents_of(folder_ / id / "out" / "report.json").value_or("{}"), nullptr, false);
  for (const char* key : {"generations", "matches"})
    run[key] = report.contains(key) ? report.at(key) : Json::array();
  // The games being played are those of the generation after the last that is done.
  for (std::int64_t generation = std::ssize(run["generations"]) + 1; generation >= 0;
       --generation) {
    if (!BatchReader::has_begun(results_of(id, generation))) continue;
    run["batch"] = fmt::format("lab.{}.{}", id, generation);
    break;
  }
  return run;
}

std::filesystem::path Lab::results_of(const std::string& id,
                                      std::optional<std::int64_t> generation) const {
  kept(id);
  const std::filesystem::path out = folder_ / id / "out";
  return generation ? out / fmt::format("generation-{}", *generation) : out;
}

std::vector<Opponent> Lab::networks(std::string_view game) const {
  std::vector<Opponent> found;
  for (const Json& run : runs()) {
    if (run.at("game") != game || run.at("network").is_null()) continue;
    const std::filesystem::path weights =
        folder_ / run.at("id").get<std::string>() / "out" / "weights";
    found.push_back(Opponent::with_weights(std::string(game), run.at("network"), weights.string()));
  }
  return found;
}

std::vector<std::string> Lab::ids() const {
  std::vector<std::string> found;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, error)) {
    const std::string name = entry.path().filename();
    if (parse_integer(name) && exists(entry.path() / "run.json", error)) found.push_back(name);
  }
  std::ranges::sort(found, std::greater{}, parse_integer);
  return found;
}

Json Lab::kept(const std::string& id) const {
  const std::filesystem::path file = folder_ / id / "run.json";
  const std::optional<std::string> text = parse_integer(id) ? contents_of(file) : std::nullopt;
  if (!text) throw Refusal(Status::not_found, "there is no run " + quote(id));
  Json run = Json::parse(*text, nullptr, false);
  if (!run.is_object() || run.value("plyboard-run", Json()) != run_version)
    throw InputError(printable(file.string()), "this file is damaged, or a later release wrote it");
  return run;
}

Json Lab::heading(const std::string& id) const {
  const bool runs_now = is_running(id);  // asked first, as its file changes before it stops running
  const Json run = kept(id);
  std::error_code error;
  const bool has_network =
      run.at("kind") == "training" && exists(folder_ / id / "out" / "weights", error);
  return {{"id", id},
          {"kind", run.at("kind")},
          {"title", run.at("title")},
          {"game", run.at("game")},
          {"options", run.at("options")},
          {"state", runs_now ? Json("running") : run.at("state")},
          {"network", has_network ? Json(network_name(id)) : Json(nullptr)}};
}

void Lab::launch(const std::string& id) {
  supervisor_ = {};
  const std::lock_guard lock(mutex_);
  running_ = id;
  supervisor_ = std::jthread([this, id](const std::stop_token& stop) {
    try {
      supervise(id, stop);
    } catch (const std::exception& error) {
      log_.warn(fmt::format("run {}: {}", id, error.what()));
    }
    const std::lock_guard ending(mutex_);
    running_.clear();
  });
}

void Lab::supervise(const std::string& id, const std::stop_token& stop) {
  constexpr std::chrono::milliseconds period{50};
  constexpr std::chrono::seconds time_to_stop{15};
  const std::filesystem::path own = folder_ / id;
  Json run = kept(id);
  const auto note_state = [&](const char* state) {
    run["state"] = state;
    write_file(own / "run.json", to_text(run));
  };
  note_state("stopped");  // which is what holds if the server is killed

  std::vector<std::string> arguments = run.at("arguments");
  arguments.insert(arguments.begin(), {run.at("kind") == "batch" ? "match" : "train",
                                       own / "config.yaml", "--out", own / "out"});
  for (const std::string& plugin : plugins_)
    arguments.insert(arguments.end(), {"--plugins", plugin});
  const Descriptor log(
      ::open((own / "log.txt").c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (!log) throw_system_error("cannot write " + (own / "log.txt").string());
  std::error_code gone;
  const std::filesystem::path directory = run.at("directory").get<std::string>();
  lower_thread_priority();  // which the program inherits
  const OwnProgram self = own_program();
  ChildProcess program({.program = self.file,
                        .arguments = self.arguments(arguments),
                        .folder = is_directory(directory, gone) ? directory : own,
                        .descriptors = {ProcessSpec::null_device, log.get(), log.get()},
                        .keeps_descriptors = true});
  while (!program.has_exited() && sleep_for(period, stop)) {
  }
  program.interrupt();
  program.exits_within(time_to_stop);
  const int status = program.end();
  const bool is_done = WIFEXITED(status) && WEXITSTATUS(status) == 0;
  note_state(is_done ? "finished" : stop.stop_requested() ? "stopped" : "failed");
}

void Lab::require_idle() const {
  const std::lock_guard lock(mutex_);
  if (!running_.empty())
    throw Refusal(Status::conflict,
                  fmt::format("run {} has the processor; stop it first", running_));
}

bool Lab::is_running(const std::string& id) const {
  const std::lock_guard lock(mutex_);
  return running_ == id;
}

}  // namespace ply::web
