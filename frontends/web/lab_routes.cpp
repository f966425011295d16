// The routes of batches and training runs.

#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "web/routes.hpp"

namespace ply::web {

void Routes::add_batch_routes() {
  const auto batch_of = [this](const Call& call) {
    return batch_named(call.names.empty() ? "batch" : call.names[0]);
  };
  const auto standings = [batch_of](const Call& call) {
    return json_response(batch_of(call).standings());
  };
  const auto games = [batch_of](const Call& call) {
    const auto& parameters = call.request.parameters;
    if (parameters.size() > parameters.count("before"))
      throw InputError("the only parameter is 'before'");
    const std::int64_t end =
        parameters.empty() ? INT64_MAX : number_in("before", parameters.at("before"));
    return json_response({{"games", batch_of(call).games(end)}});
  };
  add("GET", "/api/batch", standings);
  add("GET", "/api/batch/games", games);
  add("GET", "/api/batches/*", standings);
  add("GET", "/api/batches/*/games", games);
  add("GET", "/api/batches/*/scores", [batch_of](const Call& call) {
    return json_response({{"scores", batch_of(call).scores()}});
  });
}

void Routes::add_lab_routes() {
  Lab& lab = site_.lab;
  add("GET", "/api/lab", [&lab](const Call&) { return json_response({{"runs", lab.runs()}}); });
  add("POST", "/api/lab", [this, &lab](const Call& call) {
    const GameVersion game = site_.games.named(required_field(call.body, "game").as_text());
    const RunPlan plan = RunPlan::from(call.body, game->name, site_.services.opponents(game->name));
    // As for a board, this refuses an option that names a file.
    site_.queries.ask(
        game, {"start",
               {{"body", to_text({{"options", plan.config.value("options", Json::object())}})}}});
    return json_response(lab.run(lab.start(plan)), Status::created);
  });
  add("GET", "/api/lab/*",
      [&lab](const Call& call) { return json_response(lab.run(call.names[0])); });
  add("POST", "/api/lab/*/stop", [&lab](const Call& call) {
    lab.stop(call.names[0]);
    return json_response(lab.run(call.names[0]));
  });
  add("POST", "/api/lab/*/resume", [&lab](const Call& call) {
    lab.resume(call.names[0]);
    return json_response(lab.run(call.names[0]));
  });
  add("DELETE", "/api/lab/*", [&lab](const Call& call) {
    lab.discard(call.names[0]);
    return json_response(Json::object());
  });
}

BatchReader Routes::batch_named(std::string_view key) const {
  if (key == "batch") {
    if (!site_.results)
      throw Refusal(Status::not_found, "no batch is shown; start the server with --results DIR");
    return {*site_.results, site_.write_standings};
  }
  const std::vector<std::string_view> parts = split(key, '.');
  if (parts.size() < 2 || parts.size() > 3 || parts[0] != "lab")
    throw Refusal(Status::not_found, "there is no batch " + quote(key));
  const std::optional<std::int64_t> generation =
      parts.size() == 3 ? std::optional(number_in("generation", parts[2])) : std::nullopt;
  return {site_.lab.results_of(std::string(parts[1]), generation), site_.write_standings};
}

}  // namespace ply::web
