#include "plugin/compiler.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/find_program.hpp"
#include "base/unicode.hpp"
#include "plugin/file_stamp.hpp"
#include "plugin/search_path.hpp"
#include "process/child_process.hpp"

namespace ply {

namespace {

namespace fs = std::filesystem;

std::optional<fs::path> installed_program(std::string_view name) {
  try {
    return find_program(std::string(name), {});
  } catch (const InputError&) {
    return std::nullopt;
  }
}

fs::path sdk_headers() { return install_prefix() / "include" / "plyboard"; }

std::vector<std::string> sdk_libraries(const fs::path& prefix) {
  std::vector<std::string> libraries;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(prefix / "lib", error)) {
    const std::string name = entry.path().filename();
    if (name.starts_with("libplyboard_") && name.ends_with(".a")) libraries.push_back(entry.path());
  }
  std::ranges::sort(libraries);
  return libraries;
}

/// The files after the target in a rule for `make`, as -MMD writes it.
std::vector<fs::path> read_dependencies(const fs::path& rule) {
  std::string text;
  std::getline(std::ifstream(rule), text, '\0');
  std::vector<fs::path> files;
  std::string name;
  for (std::size_t at = text.find(':') + 1; at < text.size(); ++at) {
    const std::string_view pair = std::string_view(text).substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      name += text[++at];
    } else if (pair != "\\\n" && text[at] != ' ' && text[at] != '\n') {
      name += text[at];
    } else if (!name.empty()) {
      files.push_back(fs::absolute(std::exchange(name, {})));
    }
  }
  return files;
}

}  // namespace

Compiler::Compiler() {
  const char* chosen = std::getenv("CXX");
  const std::vector<std::string_view> command = words(chosen != nullptr ? chosen : "");
  if (!command.empty()) {
    program_ = installed_program(command.front()).value_or("");
    if (program_.empty())
      throw InputError(fmt::format("the compiler {}, which CXX names, is missing", quote(chosen)));
    own_arguments_.assign(command.begin() + 1, command.end());
  }
  for (const char* name : {"c++", "g++", "clang++"}) {
    if (program_.empty()) program_ = installed_program(name).value_or("");
  }
  if (program_.empty()) {
    throw InputError(
        "there is no C++ compiler on PATH; install g++ and libfmt-dev, or name a compiler in CXX");
  }

  const fs::path prefix = install_prefix();
  const std::vector<std::string> libraries = sdk_libraries(prefix);
  std::error_code error;
  if (libraries.empty() || !fs::exists(sdk_headers(), error)) {
    throw InputError(fmt::format("the SDK's headers and libraries are missing from {}",
                                 printable(prefix.string())));
  }
  compile_flags_ = {"-std=c++20",
                    "-O2",
                    "-pipe",
                    "-fPIC",
                    "-pthread",
                    "-fvisibility=hidden",
                    "-fvisibility-inlines-hidden",
                    "-DFMT_SHARED",
                    "-I" + (prefix / "include").string()};
  if (can_run_tuned_builds()) compile_flags_.emplace_back("-march=x86-64-v3");
  link_flags_ = {"-shared",
                 "-pthread",
                 "-Wl,--no-undefined",
                 "-Xlinker",
                 "--version-script=" + (prefix / "lib/cmake/plyboard/plugin.map").string(),
                 "-Wl,--start-group"};
  std::ranges::copy(libraries, std::back_inserter(link_flags_));
  // The libraries that the launcher itself loads, so that no development package is needed.
  link_flags_.insert(link_flags_.end(), {"-Wl,--end-group", "-lfmt", PLYBOARD_ICU_FOR_PLUGINS,
                                         PLYBOARD_ZSTD_FOR_PLUGINS});
  identity_ = describe();
}

std::string Compiler::describe() const {
  std::string text = fmt::format("{} {} {} {} {}", program_.string(), stamp_of(program_),
                                 fmt::join(own_arguments_, " "), fmt::join(compile_flags_, " "),
                                 fmt::join(link_flags_, " "));
  for (const std::string& library : sdk_libraries(install_prefix())) text += stamp_of(library);
  std::error_code error;
  std::set<std::string> headers;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(sdk_headers(), error))
    headers.insert(stamp_of(entry.path()));
  for (const std::string& stamp : headers) text += stamp;
  return text;
}

// In two steps, so that a compiler that is killed leaves nothing in the temporary folder.
std::optional<Compiler::Result> Compiler::build(const fs::path& source, const fs::path& header,
                                                const fs::path& library,
                                                const std::function<bool()>& keep_going) const {
  const std::string object = library.string() + ".o";
  const std::string rule = library.string() + ".d";
  std::vector<std::string> arguments = compile_flags_;
  if (!header.empty()) arguments.insert(arguments.end(), {"-include", header});
  arguments.insert(arguments.end(),
                   {"-MMD", "-MT", "plugin", "-MF", rule, "-o", object, "-c",
                    source.string().starts_with('-') ? "./" + source.string() : source.string()});
  std::optional<Result> result = run(std::move(arguments), keep_going);
  if (result && result->succeeded) {
    arguments = {"-o", library, object};
    std::ranges::copy(link_flags_, std::back_inserter(arguments));
    result = run(std::move(arguments), keep_going);
  }
  if (!result) return result;
  result->inputs = read_dependencies(rule);
  // These are part of identity(), and are not listed when they were precompiled.
  std::erase_if(result->inputs, [&, sdk = sdk_headers()](const fs::path& input) {
    return input == header || input.native().starts_with((sdk / "").native());
  });
  return result;
}

bool Compiler::precompile(const fs::path& header, const fs::path& output,
                          const std::function<bool()>& keep_going) const {
  std::vector<std::string> arguments = compile_flags_;
  arguments.insert(arguments.end(), {"-o", output, "-x", "c++-header", header});
  const std::optional<Result> result = run(std::move(arguments), keep_going);
  return result && result->succeeded;
}

std::optional<Compiler::Result> Compiler::run(std::vector<std::string> arguments,
                                              const std::function<bool()>& keep_going) const {
  // The first errors are the ones to mend, and those of a template can run to megabytes.
  constexpr std::size_t most_output = 16 << 10;
  arguments.insert(arguments.begin(), own_arguments_.begin(), own_arguments_.end());
  Pipe pipe;
  ChildProcess compiler(
      {.program = program_,
       .arguments = std::move(arguments),
       .descriptors = {ProcessSpec::null_device, pipe.write_end.get(), pipe.write_end.get()}});
  pipe.write_end = Descriptor();

  Result result;
  for (bool exited = false;;) {
    if (!keep_going()) return std::nullopt;
    std::array<char, 4096> chunk;
    const ssize_t count = wait_readable(pipe.read_end.get(), std::chrono::milliseconds(50))
                              ? ::read(pipe.read_end.get(), chunk.data(), chunk.size())
                              : 0;
    if (count > 0 && result.output.size() < most_output) result.output.append(chunk.data(), count);
    if (count > 0) continue;
    if (exited) break;
    exited = compiler.exits_within(std::chrono::milliseconds(5));
  }
  if (result.output.size() >= most_output)
    result.output = result.output.substr(0, result.output.rfind('\n')) + "\n(and more)\n";
  const int status = compiler.end();
  result.succeeded = status == 0;
  if (!result.succeeded && result.output.empty())
    result.output = fmt::format("{} failed ({})\n", program_.string(), describe_exit(status));
  return result;
}

}  // namespace ply
