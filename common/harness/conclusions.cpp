#include "common/harness/conclusions.hpp"

#include <fmt/format.h>

#include "common/base/terminal.hpp"

namespace saturate {

std::string Conclusions::text() const {
  std::string text;
  for (const std::string& finding : findings) text += wrapped("- ", finding);
  for (const auto& [requirement, row, measured, met] : verdicts) {
    text +=
        wrapped(met ? "PASS " : "FAIL ", fmt::format("{}: {} in {}", requirement, measured, row));
  }
  return text.empty() ? "" : '\n' + text;
}

void Conclusions::add_to(Json::Value& context) const {
  context["interrupted"] = interrupted;
  Json::Value& sentences = context["findings"] = Json::arrayValue;
  for (const std::string& finding : findings) sentences.append(finding);
  Json::Value& entries = context["requirements"] = Json::arrayValue;
  for (const auto& [requirement, row, measured, met] : verdicts) {
    Json::Value& entry = entries.append(Json::objectValue);
    entry["requirement"] = requirement;
    entry["name"] = row;
    entry["measured"] = measured;
    entry["met"] = met;
  }
}

}  // namespace saturate
