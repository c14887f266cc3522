#include "common/analysis/verdicts/conclusion.hpp"

#include <algorithm>

#include "common/base/text.hpp"
#include "common/render/figures.hpp"

namespace saturate::compare {
namespace {

// A row that could be twice as slow as is allowed, unnoticed, has not been judged.
constexpr double doubling = 1;

const char* word_for(ExitStatus status) {
  return status == exit_ok ? "PASS" : status == exit_failed ? "FAIL" : "INCONCLUSIVE";
}

}  // namespace

void Conclusion::add_cleared(const std::string& name, double hidden, double threshold) {
  any_judged_ |= hidden < threshold + doubling;
  if (most_hidden_ >= hidden) return;
  most_hidden_ = std::max(hidden, 0.0);
  hiding_row_ = name;
}

ExitStatus Conclusion::status() const {
  if (worse_ > 0) return exit_failed;
  return doubtful_ > 0 || !any_judged_ ? exit_inconclusive : exit_ok;
}

void Conclusion::end(Document& document, const std::string& summary,
                     const std::string& advice) const {
  if (status() == exit_inconclusive) {
    const std::string why =
        doubtful_ == 0 ? "Nothing could be judged"
                       : "A slowdown is neither proved nor cleared in " + counted(doubtful_, "row");
    document.paragraph(fmt::format("{}. {}", why, advice));
  } else if (status() == exit_ok && !hiding_row_.empty()) {
    document.paragraph(fmt::format("The largest slowdown that could still hide is {}, in {}.",
                                   signed_percent(*most_hidden_), document.quoted(hiding_row_)));
  }
  document.paragraph(fmt::format("{}: {}", word_for(status()), summary));
}

void Conclusion::add_to(Json::Value& json, const std::string& advice) const {
  json["outcome"] = lower_case(word_for(status()));
  json["passed"] = status() == exit_ok;
  json["hidden_slowdown"] =
      status() == exit_ok && !hiding_row_.empty() ? *most_hidden_ : Json::Value();
  if (status() == exit_inconclusive) json["advice"] = advice;
}

}  // namespace saturate::compare
