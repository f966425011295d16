#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/atomic_file.hpp"
#include "cli/command.hpp"
#include "cli/json.hpp"
#include "templates.hpp"

namespace ply::cli {

namespace {

namespace fs = std::filesystem;

void check_name(const std::string& name, const std::string& kind, const Registry& registry) {
  if (name.empty() || name.front() < 'a' || name.front() > 'z' || !is_plugin_name(name)) {
    throw InputError(quote(name) +
                     " will not do as a name: start with a lower-case letter, and go on with "
                     "those, digits, - and _");
  }
  const bool loaded = kind == "game"
                          ? registry.games().contains(name) && !registry.game(name).info().gives_way
                      : kind == "player" ? registry.players().contains(name)
                                         : registry.searchers().contains(name);
  if (loaded) throw InputError(fmt::format("there is already a {} called {}", kind, quote(name)));
  if (kind == "player" && (name == "u" || (name.front() == 'c' && parse_integer(name.substr(1))))) {
    throw InputError(quote(name) + " is already short for another player");
  }
  std::error_code error;
  if (fs::exists(name, error) && !(fs::is_directory(name, error) && fs::is_empty(name, error))) {
    throw InputError(fmt::format("./{} already exists; nothing was written", name));
  }
}

std::string class_name(const std::string& name) {
  std::string result;
  bool starts_word = true;
  for (const char c : name) {
    const bool separates = c == '-' || c == '_';
    if (!separates) result += starts_word ? static_cast<char>(std::toupper(c)) : c;
    starts_word = separates;
  }
  return result;
}

/// In one pass, so that nothing that is put in is taken for a placeholder.
std::string fill_in(std::string_view text, const KeyValues& values) {
  std::string filled;
  while (!text.empty()) {
    const auto found = std::ranges::find_if(
        values, [text](const auto& value) { return text.starts_with(value.first); });
    filled += found != values.end() ? std::string_view(found->second) : text.substr(0, 1);
    text.remove_prefix(found != values.end() ? found->first.size() : 1);
  }
  return filled;
}

std::string for_cmake(const std::string& text) {
  return fill_in(text, {{"\\", "\\\\"}, {"\"", "\\\""}, {"$", "\\$"}});
}

std::string next_steps(const std::string& name, const std::string& kind) {
  const std::string play = kind == "game" ? name
                           : kind == "player"
                               ? PLYBOARD_DEFAULT_GAME " U " + name
                               : PLYBOARD_DEFAULT_GAME " U computer:searcher=" + name;
  return fmt::format(
      "Wrote the {0} {1} into ./{1}. Build it, test it and play it:\n\n"
      "  cd {1}\n  cmake -B build && cmake --build build\n  ctest --test-dir build "
      "--output-on-failure\n"
      "  plyboard play {2} --plugins build\n",
      kind, name, play);
}

std::string next_steps_in_python(const std::string& name, const std::string& kind) {
  const std::string commands =
      kind == "game" ? "  plyboard check {1} --plugins {1}.py\n  plyboard serve --plugins {1}.py\n"
                     : "  plyboard play " PLYBOARD_DEFAULT_GAME " U {1} --plugins {1}.py\n";
  return fmt::format(
      fmt::runtime("Wrote the {0} {1} into ./{1}. It needs no building:\n\n  cd {1}\n" + commands),
      kind, name);
}

/// Each file's name and template.
KeyValues files_for(const std::string& name, const std::string& kind, bool in_python) {
  const auto text = [](const std::string& file) { return std::string(templates().at(file)); };
  if (in_python) return {{name + ".py", text(kind + ".py")}};
  return {{name + ".cpp", text(kind + ".cpp")},
          {"CMakeLists.txt", text("project.cmake") + text(kind + "_tests.cmake")},
          {".gitignore", "/build/\n"}};
}

ExitStatus run_new(const Invocation& call) {
  const std::string& name = call.options.text("name");
  const std::string& kind = call.options.text("kind");
  const bool in_python = call.options.text("language") == "python";
  if (in_python && kind == "searcher")
    throw InputError(
        "--language",
        "a searcher must be in C++; in Python, write a player, which can search as it likes");
  check_name(name, kind, call.registry);
  std::error_code error;
  fs::create_directory(name, error);
  if (error) throw InputError(name, "cannot make this folder: " + error.message());

  const KeyValues values{{"my_name", name},
                         {"MyName", class_name(name)},
                         {"@PREFIX@", for_cmake(install_prefix())},
                         {"@GAME@", PLYBOARD_DEFAULT_GAME}};
  Json written = Json::array();
  for (const auto& [file, text] : files_for(name, kind, in_python)) {
    write_file(fs::path(name) / file, fill_in(text, values));
    written.push_back((fs::path(name) / file).string());
  }
  if (call.json()) {
    print_json(call.out, {{"name", name}, {"kind", kind}, {"files", written}});
  } else {
    call.out.print(in_python ? next_steps_in_python(name, kind) : next_steps(name, kind));
  }
  return done;
}

}  // namespace

Command new_command() {
  return {.name = "new",
          .help = "Write a small working plugin into ./NAME, to make your own from",
          .operands = {{.name = "name", .help = "What users will call it", .required = true}},
          .flags = {{{.name = "kind",
                      .kind = OptionKind::choice,
                      .help = "game (the default), player or searcher",
                      .fallback = "game",
                      .choices = {"game", "player", "searcher"}},
                     "KIND"},
                    {{.name = "language",
                      .kind = OptionKind::choice,
                      .help = "cpp (the default) or python",
                      .fallback = "cpp",
                      .choices = {"cpp", "python"}},
                     "LANGUAGE"}},
          .examples =
              "  plyboard new mygame\n  plyboard new mygame --language python\n  plyboard new "
              "greedy --kind player",
          .run = run_new};
}

}  // namespace ply::cli
