#pragma once

#include <string>

#include "common/analysis/verdicts/fleet.hpp"
#include "common/analysis/verdicts/history.hpp"
#include "common/analysis/verdicts/verdict.hpp"
#include "common/base/json.hpp"
#include "common/render/document.hpp"
#include "common/render/figures.hpp"
#include "tools/compare_results/bisection.hpp"
#include "tools/compare_results/options.hpp"

namespace saturate::compare {

void write(Document& document, const Comparison& comparison, const Metric& metric);
void write(Document& document, const Bisection& bisection, const Metric& metric);
void write(Document& document, const History& history, const Metric& metric);
void write(Document& document, const Fleet& fleet, const Metric& metric);
[[nodiscard]] Json as_json(const Comparison& comparison, const Metric& metric);
[[nodiscard]] Json as_json(const Bisection& bisection, const Metric& metric);
[[nodiscard]] Json as_json(const History& history, const Metric& metric);
[[nodiscard]] Json as_json(const Fleet& fleet, const Metric& metric);

/// It begins by naming a metric other than the usual one.
[[nodiscard]] Document document_for(const Options& options);

template <class Answer>
[[nodiscard]] std::string formatted(const Answer& answer, const Options& options) {
  if (options.format == Format::json) {
    Json json = as_json(answer, options.metric);
    json.set("metric", options.metric.text());
    return json.text();
  }
  Document document = document_for(options);
  write(document, answer, options.metric);
  return document.text();
}

/// A record's speed, or else its figure by the metric.
[[nodiscard]] std::string figure_of(const Record& record, const Metric& metric);

/// Of a column of changes.
[[nodiscard]] const char* change_heading(const Metric& metric);

/// Ends a document with the outcome and `summary`. Before them, a pass says what could hide, and
/// an inconclusive one gives `advice`.
void conclude(Document& document, const Conclusion& conclusion, const std::string& summary,
              const std::string& advice);

/// The members that every answer has.
[[nodiscard]] Json as_json(const Conclusion& conclusion, double threshold,
                           const std::string& advice);

}  // namespace saturate::compare
