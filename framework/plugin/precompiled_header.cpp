#include "plugin/precompiled_header.hpp"

#include <fstream>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/atomic_file.hpp"
#include "base/scratch_folder.hpp"
#include "plugin/cache_folder.hpp"

namespace ply {

namespace {

namespace fs = std::filesystem;

std::string leading_includes(const fs::path& source) {
  std::string includes;
  std::ifstream file(source);
  for (std::string line; std::getline(file, line) && !trim(line).ends_with('\\');) {
    const std::string_view code = trim(std::string_view(line).substr(0, line.find("//")));
    if (code.empty()) continue;
    if (!code.starts_with("#include <") || !code.ends_with('>')) break;
    includes.append(code) += '\n';
  }
  return includes;
}

}  // namespace

PrecompiledHeader::PrecompiledHeader(const fs::path& source, const Compiler& compiler,
                                     const fs::path& folder)
    : compiler_(compiler),
      text_(leading_includes(source)),
      header_(folder /
              fmt::format("{:016x}.hpp", std::hash<std::string>{}(compiler.identity() + text_))),
      compiled_(header_.string() + ".gch") {}

fs::path PrecompiledHeader::if_ready() const {
  std::error_code error;
  return fs::exists(compiled_, error) && fs::exists(header_, error) ? header_ : fs::path();
}

void PrecompiledHeader::make(const std::function<bool()>& keep_going) const try {
  if (text_.empty() || !if_ready().empty()) return;
  fs::create_directories(header_.parent_path());
  if (!fs::exists(header_)) write_file(header_, text_);
  const ScratchFolder scratch(header_.parent_path());
  const fs::path draft = scratch.path() / "header.gch";
  if (!compiler_.precompile(header_, draft, keep_going)) return;
  move_into_cache(draft, compiled_);
  constexpr std::size_t most_kept = 2;  // each is over 100 MB
  prune_cache(header_.parent_path(), ".gch", most_kept);
} catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): such as a full disk
}

}  // namespace ply
