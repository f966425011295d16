#include "config/yaml.hpp"

#include <sstream>

#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/line_reader.hpp"
#include "base/unicode.hpp"
#include "config/yaml_text.hpp"

namespace ply {

namespace {

constexpr std::size_t largest_file = 1 << 20;
// Aliases can make a small file describe an endless tree.
constexpr std::size_t most_values = 100'000;
constexpr std::size_t most_text = 16 << 20;
constexpr int deepest = 16;

/// yaml-cpp's own words for a tab, the commonest slip and an invisible one, do not mention it.
std::string cause_of(const YAML::Exception& error, std::string_view text) {
  if (dynamic_cast<const YAML::DeepRecursion*>(&error) != nullptr) return "it is too deeply nested";
  const std::vector<std::string_view> lines = split(text, '\n');
  const auto number = static_cast<std::size_t>(error.mark.line);
  const std::string_view line = number < lines.size() ? lines[number] : "";
  const bool has_tab = line.find('\t') < line.find_first_not_of(" \t");
  return has_tab ? "indent with spaces, not tabs" : printable(error.msg);
}

/// At a stray comma, yaml-cpp 0.7 finds empty documents for ever without reading on.
class ProgressCheck final : public YAML::EventHandler {
 public:
  static void run(const std::string& text) {
    std::istringstream stream(text);
    ProgressCheck check;
    for (YAML::Parser parser(stream); parser.HandleNextDocument(check);) {
    }
  }

 private:
  using Mark = YAML::Mark;
  using Style = YAML::EmitterStyle::value;

  void OnDocumentStart(const Mark& mark) override {
    if (std::exchange(last_start_, mark.pos) == mark.pos)
      throw YAML::ParserException(mark, "a comma or bracket is out of place");
  }
  void OnDocumentEnd() override {}
  void OnNull(const Mark&, YAML::anchor_t) override {}
  void OnAlias(const Mark&, YAML::anchor_t) override {}
  void OnScalar(const Mark&, const std::string&, YAML::anchor_t, const std::string&) override {}
  void OnSequenceStart(const Mark&, const std::string&, YAML::anchor_t, Style) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const Mark&, const std::string&, YAML::anchor_t, Style) override {}
  void OnMapEnd() override {}

  int last_start_ = -1;
};

class Converter {
 public:
  explicit Converter(const std::filesystem::path& path)
      : name_(printable(path.string())), folder_(path.parent_path()) {}
  /// For text that is in no file, and so has no lines to name.
  explicit Converter(std::string place) : name_(std::move(place)), has_lines_(false) {}

  const std::string& name() const { return name_; }

  std::string place(const YAML::Mark& mark) const {
    return mark.is_null() || !has_lines_ ? name_ : fmt::format("{}:{}", name_, mark.line + 1);
  }

  Setting convert(const YAML::Node& node, std::string key, const YAML::Mark& mark, int depth) {
    Setting setting{.key = std::move(key),
                    .form = Setting::Form::empty,
                    .place = place(mark),
                    .folder = folder_};
    text_ += setting.key.size() + (node.IsScalar() ? node.Scalar().size() : 0);
    if (++values_ > most_values || text_ > most_text || depth > deepest) {
      throw InputError(setting.place,
                       "the settings are too many or too deeply nested; check the aliases");
    }
    if (node.IsScalar()) {
      setting.form = Setting::Form::scalar;
      setting.text = node.Scalar();
    } else if (node.IsSequence()) {
      setting.form = Setting::Form::list;
      for (const YAML::Node& item : node)
        setting.children.push_back(convert(item, "", item.Mark(), depth + 1));
    } else if (node.IsMap()) {
      setting.form = Setting::Form::map;
      add_entries(setting, node, depth);
    }
    return setting;
  }

 private:
  void add_entries(Setting& map, const YAML::Node& node, int depth) {
    std::vector<Setting> merged;
    for (const auto& entry : node) {
      if (!entry.first.IsScalar())
        throw InputError(place(entry.first.Mark()), "a key must be a plain word");
      Setting child = convert(entry.second, entry.first.Scalar(), entry.first.Mark(), depth + 1);
      if (child.key == "<<" && child.form == Setting::Form::map) {
        merged.insert(merged.end(), child.children.begin(), child.children.end());
      } else {
        map.children.push_back(std::move(child));
      }
    }
    for (Setting& child : merged) {
      if (map.find(child.key) == nullptr) map.children.push_back(std::move(child));
    }
  }

  std::string name_;
  std::filesystem::path folder_;
  bool has_lines_ = true;
  std::size_t values_ = 0;
  std::size_t text_ = 0;
};

/// yaml-cpp reads `game:chess` as a word, and stumbles only over the line after it.
void refuse_glued_value(std::string_view text, YAML::Mark mark, const Converter& converter) {
  const std::vector<std::string_view> lines = split(text, '\n');
  for (int tries = 0; tries < 2 && std::cmp_less(mark.line, lines.size()) && mark.line >= 0;
       ++tries, --mark.line) {
    const std::string_view line = trim(lines[mark.line]);
    const std::size_t colon = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
    if (colon > 0 && colon < line.size() - 1 && !line.empty() && line[colon] == ':' &&
        line[colon + 1] != ' ')
      throw InputError(converter.place(mark),
                       "this is not valid YAML: put a space after the colon");
  }
}

Setting parse_document(const std::string& text, Converter converter) {
  std::vector<YAML::Node> documents;
  try {
    ProgressCheck::run(text);
    documents = YAML::LoadAll(text);
  } catch (const YAML::Exception& error) {
    refuse_glued_value(text, error.mark, converter);
    throw InputError(converter.place(error.mark),
                     "this is not valid YAML: " + cause_of(error, text));
  }
  std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
  if (documents.empty()) throw InputError(converter.name(), "the file holds no settings");
  if (documents.size() > 1) {
    throw InputError(converter.place(documents[1].Mark()),
                     "a second document starts here; a config holds one");
  }
  return converter.convert(documents.front(), "", documents.front().Mark(), 0);
}

}  // namespace

Setting read_yaml(const std::filesystem::path& path) {
  return parse_document(repair_pasted_yaml(read_text(path, largest_file)), Converter(path));
}

Setting read_yaml_value(const std::string& text, const std::string& place) {
  return parse_document(text, Converter(place));
}

}  // namespace ply
