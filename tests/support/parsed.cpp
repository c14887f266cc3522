#include "tests/support/parsed.hpp"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <set>
#include <stdexcept>

namespace saturate::test {
namespace {

void require(bool holds, const std::string& fault) {
  if (!holds) throw std::runtime_error(fault);
}

}  // namespace

Parsed::Parsed(const std::string& text) {
  const auto document = std::make_shared<rapidjson::Document>();
  document->Parse<rapidjson::kParseValidateEncodingFlag | rapidjson::kParseFullPrecisionFlag>(
      text.c_str());
  require(!document->HasParseError(), "this is not JSON: " + text);
  value_ = document;
  for (std::vector<Parsed> left{*this}; !left.empty();) {
    const Parsed next = left.back();
    left.pop_back();
    const std::vector<std::string> names = next.keys();
    require(std::set(names.begin(), names.end()).size() == names.size(), "a key comes twice");
    for (const std::string& name : names) left.push_back(next[name]);
    for (const Parsed& item : next.items()) left.push_back(item);
  }
}

Parsed Parsed::operator[](const std::string& key) const {
  return has(key.c_str()) ? part((*value_)[key.c_str()]) : Parsed();
}

std::vector<Parsed> Parsed::items() const {
  std::vector<Parsed> all;
  if (!value_->IsArray()) return all;
  for (const rapidjson::Value& item : value_->GetArray()) all.push_back(part(item));
  return all;
}

std::vector<std::string> Parsed::keys() const {
  std::vector<std::string> all;
  if (!value_->IsObject()) return all;
  for (auto member = value_->MemberBegin(); member < value_->MemberEnd(); ++member)
    all.emplace_back(member->name.GetString());
  return all;
}

std::string Parsed::text() const {
  require(is_null() || value_->IsString(), "this is not text");
  return is_null() ? "" : value_->GetString();
}

double Parsed::number() const {
  require(is_null() || value_->IsNumber(), "this is not a number");
  return is_null() ? 0 : value_->GetDouble();
}

std::ostream& operator<<(std::ostream& stream, const Parsed& parsed) {
  rapidjson::StringBuffer text;
  rapidjson::Writer writer(text);
  parsed.value_->Accept(writer);
  return stream << text.GetString();
}

Parsed Parsed::part(const rapidjson::Value& value) const {
  Parsed inner;
  inner.value_ = {value_, &value};
  return inner;
}

std::map<std::string, Parsed> records_of(const std::string& text) {
  std::map<std::string, Parsed> records;
  for (const Parsed& record : Parsed(text)["benchmarks"].items())
    records[record["name"].text()] = record;
  return records;
}

}  // namespace saturate::test
