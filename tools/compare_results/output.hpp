#pragma once

#include <string>

#include "common/analysis/verdicts/fleet.hpp"
#include "common/analysis/verdicts/history.hpp"
#include "common/analysis/verdicts/verdict.hpp"
#include "common/base/json.hpp"
#include "common/render/document.hpp"
#include "common/render/figures.hpp"
#include "tools/compare_results/options.hpp"

namespace saturate::compare {

[[nodiscard]] std::string as_document(const Comparison& comparison, Document document);
[[nodiscard]] std::string as_document(const History& history, Document document);
[[nodiscard]] std::string as_document(const Fleet& fleet, Document document);
[[nodiscard]] Json as_json(const Comparison& comparison);
[[nodiscard]] Json as_json(const History& history);
[[nodiscard]] Json as_json(const Fleet& fleet);

template <class Answer>
[[nodiscard]] std::string formatted(const Answer& answer, Format format) {
  if (format == Format::json) return as_json(answer).text();
  return as_document(answer,
                     Document(format == Format::markdown ? Markup::markdown : Markup::text));
}

/// Ends a document with the outcome and `summary`. Before them, a pass says what could hide, and
/// an inconclusive one gives `advice`.
void conclude(Document& document, const Conclusion& conclusion, const std::string& summary,
              const std::string& advice);

/// The members that every answer has.
[[nodiscard]] Json as_json(const Conclusion& conclusion, double threshold,
                           const std::string& advice);

}  // namespace saturate::compare
