#include "web/plugin_process.hpp"

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/either_stop.hpp"
#include "process/serialization.hpp"
#include "web/helper_role.hpp"

namespace ply::web {

std::string does_not_answer(std::string_view game) {
  return fmt::format("the plugin {} does not answer", quote(game));
}

PluginProcess::PluginProcess(const Services& services,
                             const std::vector<std::filesystem::path>& libraries)
    : services_(services), helper_(server_helper_role, services.log) {
  helper_.channel().send(pack(libraries));
}

// It counts its own periods and not the clock, so that time during which the whole server was
// suspended is not held against a plugin.
FromHelper PluginProcess::next(std::string_view game, const std::stop_token& stop) {
  using std::chrono::milliseconds;
  Channel& channel = helper_.channel();
  const EitherStop either(stop, services_.stopping);
  const std::stop_callback wake(either.token(), [&channel] { channel.shut_down(); });
  for (;;) {
    allow_search_if_due();
    const milliseconds period(queued_ ? 20 : 250);
    std::optional<std::string> bytes = channel.receive_within(period);
    if (services_.stopping.stop_requested()) throw Refusal(Status::busy, "the server is stopping");
    if (stop.stop_requested()) throw board_closed();
    if (bytes) {
      FromHelper message = read_from_helper(std::move(*bytes));
      if (!handle(message)) return message;
    } else if (channel.is_closed()) {
      fail(fmt::format("the plugin {} crashed ({})", quote(game), helper_.end()));
    } else if (!queued_) {
      time_left_ -= period;
      if (time_left_ < Duration{}) fail(does_not_answer(game));
    }
  }
}

bool PluginProcess::handle(const FromHelper& message) {
  if (const auto* wanted = std::get_if<WantSearch>(&message)) {
    slot_.emplace(services_.searches);
    queued_ = *wanted;
    return true;
  }
  if (const auto* progress = std::get_if<SearchGoesOn>(&message)) {
    if (slot_) slot_->note_progress(progress->elapsed);
    return true;
  }
  const bool search_ended = std::holds_alternative<SearchEnded>(message);
  const auto* failed = std::get_if<Failed>(&message);
  if (search_ended || failed != nullptr) {
    slot_.reset();
    queued_.reset();
  }
  if (!slot_) time_left_ = plugin_timeout;  // a search keeps the time that it was allowed
  if (const auto* settled = std::get_if<Settled>(&message))
    time_left_ = settled->longest_wait ? *settled->longest_wait + plugin_timeout : Duration::max();
  if (failed == nullptr) return search_ended;
  if (failed->status == Status::broke) fail(failed->cause);
  throw Refusal(failed->status, failed->cause);
}

void PluginProcess::allow_search_if_due() {
  if (!queued_ || !slot_->has_turn()) return;
  slot_->note_progress({});
  time_left_ = queued_->expected + plugin_timeout;
  send(SearchAllowed{std::exchange(queued_, std::nullopt)->number});
}

bool PluginProcess::is_alive() {
  return !helper_.channel().receive_within({}) && !helper_.channel().is_closed();
}

void PluginProcess::fail(const std::string& cause) const {
  services_.log.warn(cause);
  throw Refusal(Status::broke, cause);
}

}  // namespace ply::web
