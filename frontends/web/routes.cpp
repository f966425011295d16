#include "web/routes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "page_files.hpp"

namespace ply::web {

namespace {

/// None unless the path fits the pattern.
std::optional<std::vector<std::string>> match(std::string_view pattern, std::string_view path) {
  const std::vector<std::string_view> wanted = split(pattern, '/');
  const std::vector<std::string_view> given = split(path, '/');
  if (wanted.size() != given.size()) return std::nullopt;
  std::vector<std::string> names;
  for (std::size_t part = 0; part < wanted.size(); ++part) {
    if (wanted[part] == "*") {
      names.emplace_back(given[part]);
    } else if (wanted[part] != given[part]) {
      return std::nullopt;
    }
  }
  return names;
}

Response page_file(std::string_view name) {
  const auto found = page_files().find(name.empty() ? "index.html" : name);
  if (found == page_files().end())
    throw Refusal(Status::not_found, "there is nothing at " + quote("/" + std::string(name)));
  const std::string_view type = name.ends_with(".js")    ? "text/javascript"
                                : name.ends_with(".css") ? "text/css"
                                : name.ends_with(".svg") ? "image/svg+xml"
                                                         : "text/html";
  return {Status::ok, fmt::format("{}; charset=utf-8", type), std::string(found->second)};
}

}  // namespace

Routes::Routes(Site site) : site_(std::move(site)), gallery_(site_.games, site_.queries) {
  add("GET", "/*", [](const Call& call) { return page_file(call.names[0]); }, Access::anyone);
  add_setup_routes();
  add_file_routes();
  add_board_routes();
  add_play_routes();
  add_study_routes();
  add_guest_routes();
  add_batch_routes();
  add_lab_routes();
}

void Routes::add(std::string_view method, std::string_view pattern, Answerer answer,
                 Access access) {
  routes_.push_back({method, pattern, access, std::move(answer)});
}

Response Routes::json_response(const Json& document, Status status) {
  return {status, "application/json", to_text(document)};
}

Response Routes::board_response(const Board& board, Status status, const KeyValues& more) {
  return {status, "application/json",
          board.feed().look([&more](const BoardState& state) { return state.as_text(more); })};
}

std::int64_t Routes::number_in(const char* what, std::string_view text) {
  return whole_number(Setting::scalar(what, std::string(text)), INT32_MAX);
}

std::size_t Routes::most_body_bytes(const Request& request) const {
  if (request.is_guest()) return std::size_t{16} << 10;
  return match(upload_pattern, request.path) ? FileStore::most_bytes : std::size_t{1} << 20;
}

Response Routes::answer(const Request& request, const std::shared_ptr<Listener>& listener) {
  try {
    return dispatch(request, listener);
  } catch (const Refusal& refusal) {
    return refuse(refusal.status(), refusal.what());
  } catch (const InputError& error) {
    return refuse(Status::bad_request, error.what());
  } catch (const std::exception& error) {
    site_.services.log.warn(error.what());
    return refuse(Status::broke, error.what());
  }
}

Response Routes::refuse(Status status, std::string_view cause) const {
  return json_response({{"error", cause}}, status);
}

Response Routes::dispatch(const Request& request, const std::shared_ptr<Listener>& listener) const {
  std::string_view method = request.method;
  if (method == "HEAD") method = "GET";
  std::vector<std::string_view> allowed;
  for (const Route& route : routes_) {
    std::optional<std::vector<std::string>> names = match(route.pattern, request.path);
    if (!names) continue;
    if (route.method == upgrade ? listener != nullptr : !listener && route.method == method) {
      Watcher caller = admit(request, route.access, *names);
      return route.answer({request, std::move(*names),
                           route.pattern == upload_pattern ? Setting{} : read_body(request.body),
                           listener, std::move(caller)});
    }
    allowed.push_back(route.method);
  }
  if (allowed.empty())
    throw Refusal(Status::not_found, "there is nothing at " + quote(request.path));
  Response refusal =
      refuse(Status::wrong_method,
             fmt::format("{} takes only {}", quote(request.path), fmt::join(allowed, " or ")));
  refusal.headers = {
      {"Allow", allowed.front() == upgrade ? "GET" : fmt::format("{}", fmt::join(allowed, ", "))}};
  return refusal;
}

// A wrong secret and an unknown board get the same answer, so that neither can be searched for.
Watcher Routes::admit(const Request& request, Access access,
                      const std::vector<std::string>& names) const {
  if (!request.is_guest() || access == Access::anyone) return {};
  if (access == Access::owner)
    throw Refusal(Status::forbidden,
                  "only the server's owner can do that, on its own machine; a guest needs the link "
                  "of an invitation");
  const std::optional<Invitations> invitations = site_.boards.invitations(names[0]);
  const std::optional<Watcher> guest =
      invitations ? invitations->holder_of(request.parameter("secret")) : std::nullopt;
  if (!guest)
    throw Refusal(Status::forbidden,
                  "this link is not an invitation to that board, or it has been withdrawn");
  if (access == Access::seat && !guest->seat)
    throw Refusal(Status::forbidden, "a spectator cannot play");
  const auto is_in_play = [](const BoardState& board) { return board.last.is_in_play(); };
  if (access == Access::guest_after_game && board_of(names[0])->feed().look(is_in_play))
    throw Refusal(Status::forbidden, "a guest can do that only once the game is over");
  return *guest;
}

}  // namespace ply::web
