#include "web/query_pool.hpp"

#include <algorithm>

namespace ply::web {

Json QueryPool::ask(const GameVersion& game, Query query, const std::stop_token& stop,
                    const std::function<void(Json)>& on_partial) {
  std::unique_ptr<PluginProcess> process = take(game, on_partial != nullptr);
  query.game = game->name;
  if (services_.tablebases.contains(game->name))
    query.tablebases = services_.tablebases.at(game->name);
  process->send(std::move(query));
  try {
    for (;;) {
      Answer answer = std::get<Answer>(process->next(game->name, stop));
      if (answer.partial) {
        on_partial(std::move(answer.content));
        continue;
      }
      keep({game, std::move(process)});
      return std::move(answer.content);
    }
  } catch (const Refusal& refusal) {
    if (refusal.status() == Status::bad_request) keep({game, std::move(process)});
    throw;
  }
}

// A long search leaves the last idle helper, so that the next click need not wait for one to start.
std::unique_ptr<PluginProcess> QueryPool::take(const GameVersion& game, bool leaves_one) {
  std::unique_lock lock(mutex_);
  std::unique_ptr<PluginProcess> process;
  if (std::ranges::count(idle_, game, &Entry::first) > (leaves_one ? 1 : 0)) {
    const auto found = std::ranges::find(idle_, game, &Entry::first);
    process = std::move(found->second);
    idle_.erase(found);
  }
  lock.unlock();
  if (process && process->is_alive()) return process;
  return std::make_unique<PluginProcess>(services_, game->libraries);
}

void QueryPool::keep(Entry idle) {
  constexpr std::size_t most_idle = 4;
  const std::lock_guard lock(mutex_);
  idle_.push_front(std::move(idle));
  if (idle_.size() > most_idle) idle_.pop_back();
}

}  // namespace ply::web
