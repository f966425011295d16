#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>
#include <plyboard/game/record_format.hpp>

#include "base/unicode.hpp"

namespace ply {

namespace {

class LineCollector final : public RecordFormat::Collector {
 public:
  explicit LineCollector(std::function<bool(std::string_view)> starts_next)
      : starts_next_(std::move(starts_next)) {}

  std::optional<std::size_t> add_line(std::string_view bytes) override {
    if (starts_next_(trim(bytes)) && size_ > 0) return 0;
    size_ += bytes.size() + 1;
    if (size_ <= most_bytes) text_.append(to_utf8(bytes)).push_back('\n');
    return std::nullopt;
  }

  std::string text() const override {
    if (size_ > most_bytes)
      throw InputError(
          fmt::format("the games under one heading take more than {} MiB", most_bytes >> 20));
    return text_;
  }

 private:
  static constexpr std::size_t most_bytes = std::size_t{8} << 20;

  std::function<bool(std::string_view)> starts_next_;
  std::string text_;
  std::size_t size_ = 0;
};

}  // namespace

std::unique_ptr<RecordFormat::Collector> RecordFormat::line_collector(
    std::function<bool(std::string_view)> starts_next) {
  return std::make_unique<LineCollector>(std::move(starts_next));
}

}  // namespace ply
