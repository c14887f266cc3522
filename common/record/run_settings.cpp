#include "common/record/run_settings.hpp"

#include <algorithm>
#include <optional>

#include "common/base/text.hpp"

namespace saturate {

RunSettings::RunSettings(std::string_view name) {
  // Takes the last part off the name if it is `word`, with a number if that ends in a colon.
  const auto take = [&name](std::string_view word) -> std::optional<double> {
    const std::size_t slash = name.rfind('/');
    if (slash == name.npos || !name.substr(slash + 1).starts_with(word)) return std::nullopt;
    const std::string_view rest = name.substr(slash + 1 + word.size());
    const auto number = word.ends_with(':') ? to_number<double>(rest)
                        : rest.empty()      ? std::optional(0.0)
                                            : std::nullopt;
    if (number) name.remove_suffix(name.size() - slash);
    return number;
  };
  // In the reverse of the library's order.
  if (const auto count = take("threads:"); count > 1.0) {
    threads = static_cast<int>(std::min(*count, 1e9));
  }
  manual_time = take("manual_time").has_value();
  rates_by_cpu_time = !take("real_time") && !manual_time;
  take("process_time");
  take("repeats:");
  fixed_iterations = take("iterations:").has_value();
  take("min_warmup_time:");
  take("min_time:");

  identity = name;
  if (manual_time) identity += "/manual_time";
  if (threads > 1) identity += "/threads:" + std::to_string(threads);
}

}  // namespace saturate
