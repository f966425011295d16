#include "web/wire.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

namespace ply::web {

namespace {

Setting setting_of(const std::string& key, const Json& value) {
  if (value.is_null()) return {.key = key, .form = Setting::Form::empty};
  if (value.is_primitive())
    return Setting::scalar(key, value.is_string() ? value.get<std::string>() : value.dump());
  Setting group{.key = key, .form = value.is_array() ? Setting::Form::list : Setting::Form::map};
  for (const auto& item : value.items()) {
    if (value.is_array() || !item.value().is_null())
      group.children.push_back(setting_of(value.is_array() ? key : item.key(), item.value()));
  }
  return group;
}

}  // namespace

Setting read_body(const std::string& body) {
  if (trim(body).empty()) return {};
  constexpr int deepest = 4;
  constexpr int most_values = 20'000;
  int values = 0;
  const auto within_limits = [&values](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > deepest || ++values > most_values)
      throw InputError("the request's JSON has too many values, or nests too deeply");
    return true;
  };
  try {
    const Json document = Json::parse(body, within_limits);
    if (!document.is_object()) throw InputError("the request's body must be a JSON object");
    return setting_of("", document);
  } catch (const Json::parse_error& error) {
    throw InputError(fmt::format("the request's body is not valid JSON, at byte {}", error.byte));
  } catch (const Json::out_of_range&) {
    throw InputError("the request's JSON has a number that is too large");
  }
}

const Setting& required_field(const Setting& body, const char* key) {
  const Setting* field = body.find(key);
  if (field == nullptr) throw InputError(fmt::format("the request needs the key '{}'", key));
  return *field;
}

std::int64_t whole_number(const Setting& field, std::int64_t most) {
  return read_options({.children = {field}},
                      {{.name = lower_case(field.key), .kind = OptionKind::integer, .max = most}},
                      "request")
      .integer(lower_case(field.key));
}

bool optional_flag(const Setting& body, const char* key) {
  const Setting* field = body.find(key);
  if (field == nullptr) return false;
  return read_options({.children = {*field}}, {{.name = key, .kind = OptionKind::flag}}, "request")
      .flag(key);
}

std::vector<std::string> list_of_texts(const Setting& field) {
  if (field.form != Setting::Form::list)
    throw InputError(fmt::format("{} must be a list", quote(field.key)));
  std::vector<std::string> texts;
  texts.reserve(field.children.size());
  for (const Setting& item : field.children) texts.push_back(item.as_text());
  return texts;
}

std::string to_text(const Json& document) {
  return document.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string to_text(const Json& object, const KeyValues& written) {
  std::string text = to_text(object);
  text.pop_back();
  for (const auto& [key, value] : written) {
    if (!object.contains(key))
      text.append(text.size() > 1 ? "," : "").append(to_text(key)).append(":").append(value);
  }
  return text + '}';
}

}  // namespace ply::web
