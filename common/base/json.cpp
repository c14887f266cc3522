#include "common/base/json.hpp"

#include <fmt/format.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include <cmath>

#include "common/base/text.hpp"

namespace saturate {
namespace {

rapidjson::CrtAllocator heap;

JsonValue view_of(std::string_view text) {
  return JsonValue(rapidjson::StringRef(text.empty() ? "" : text.data(), text.size()));
}

}  // namespace

JsonView JsonView::operator[](std::string_view key) const {
  static const JsonValue absent;
  if (!value_->IsObject()) return absent;
  const auto member = value_->FindMember(view_of(key));
  return member == value_->MemberEnd() ? absent : member->value;
}

std::span<const JsonValue> JsonView::elements() const {
  if (!value_->IsArray()) return {};
  return {value_->Begin(), value_->Size()};
}

std::span<const JsonValue::Member> JsonView::members() const {
  if (!value_->IsObject() || value_->MemberCount() == 0) return {};
  return {&*value_->MemberBegin(), value_->MemberCount()};
}

std::string_view JsonView::text() const {
  if (!value_->IsString()) return {};
  return {value_->GetString(), value_->GetStringLength()};
}

std::optional<double> JsonView::positive() const {
  // The limits keep the products and quotients of a few figures finite.
  const double number = value_->IsNumber() ? value_->GetDouble() : 0;
  return number > 1e-30 && number < 1e30 ? std::optional(number) : std::nullopt;
}

std::size_t JsonView::whole() const {
  const double number = positive().value_or(0);
  return number <= 1e15 ? static_cast<std::size_t>(number) : 0;
}

Json::Json(Members members) : value_(rapidjson::kObjectType) {
  for (const auto& [key, value] : members) set(key, value);
}

Json::Json(const Json& other) : value_(other.value_, heap) {}

Json Json::parsed(const std::string& text, const char* key) {
  Json json;
  json.value_.Swap(JsonTree().Parse<rapidjson::kParseNanAndInfFlag>(text.c_str())[key]);
  return json;
}

void Json::set(std::string_view key, Json value) {
  if (value_.IsNull()) value_.SetObject();
  Json name(key);
  if (value_.HasMember(name.value_)) {
    value_[name.value_] = std::move(value.value_);
  } else {
    value_.AddMember(name.value_, value.value_, heap);
  }
}

void Json::add(Members members) {
  for (const auto& [key, value] : members) {
    const JsonView given = value.view();
    if (given->IsString() ? !given.text().empty() : !given->IsNull()) set(key, value);
  }
}

std::string Json::text() const {
  rapidjson::StringBuffer text;
  rapidjson::PrettyWriter writer(text);
  writer.SetIndent(' ', 2);
  value_.Accept(writer);
  return std::string(text.GetString(), text.GetSize()) + '\n';
}

void Json::append(Json item) { value_.PushBack(item.value_, heap); }

void Json::set_real(double number) {
  // No measurement has more digits, and they would only make files longer.
  if (std::isfinite(number))
    value_.SetDouble(to_number<double>(fmt::format("{:.12g}", number)).value_or(number));
}

void Json::set_text(std::string_view text) {
  const std::string valid = well_formed(text);
  value_.SetString(valid.data(), static_cast<rapidjson::SizeType>(valid.size()), heap);
}

}  // namespace saturate
