#include "learn/generation_log.hpp"

#include <cmath>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/atomic_file.hpp"
#include "base/content_lines.hpp"
#include "base/setting.hpp"
#include "play/clock.hpp"

namespace ply {

namespace {

constexpr std::string_view log_key = "plyboard-training";
constexpr int log_version = 1;

}  // namespace

GenerationLog::GenerationLog(std::filesystem::path file)
    : file_(std::move(file)), start_(std::chrono::steady_clock::now()) {
  if (!std::filesystem::exists(file_)) return;
  ContentLines lines{LineReader(file_)};
  while (const std::optional<std::string> line = lines.next()) {
    const std::vector<std::string_view> parts = split(*line, ':');
    const std::optional<double> number =
        parts.size() == 2 ? parse_number(trim(parts[1])) : std::nullopt;
    if (!number || (*number < 0 && parts[0] != "gain") || std::abs(*number) > 1e12 ||
        (parts[0] == log_key && number != log_version))
      throw InputError(lines.place(), "this line is damaged, or from a later Plyboard");
    if (parts[0] != log_key) values_[std::string(parts[0])] = *number;
  }
  start_ -= from_seconds(std::min((*this)["seconds"], 1e9));
}

double GenerationLog::elapsed() const { return seconds(since(start_)); }

void GenerationLog::note(const std::map<std::string, double>& values) {
  for (const auto& [key, value] : values) values_[key] = value;
  values_["seconds"] = elapsed();
  std::string text = fmt::format("{}: {}\n", log_key, log_version);
  for (const auto& [key, value] : values_) text += fmt::format("{}: {}\n", key, value);
  std::filesystem::create_directories(file_.parent_path());
  write_file(file_, text);
}

}  // namespace ply
