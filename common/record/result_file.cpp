#include "common/record/result_file.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/base/units.hpp"
#include "common/record/commit_order.hpp"
#include "common/record/format_version.hpp"
#include "common/record/reader.hpp"

namespace saturate {
namespace {

/// Versions up to 1.5.0 took the system's "32K" for 32,000 bytes, and some for 32,000,000.
std::size_t true_cache_size(std::size_t bytes) {
  if (bytes % 1000 != 0) return bytes;
  return bytes / (bytes % 1'000'000 == 0 ? 1'000'000 : 1000) * KiB;
}

Hardware host_of(JsonView context) {
  Hardware hardware{.cpu_model = std::string(trimmed(context["cpu_model"].text())),
                    .cpus = context["num_cpus"].count()};
  for (const JsonView cache : context["caches"].elements()) {
    if (cache["type"].text() == "Instruction") continue;
    const double bytes = std::min(cache["size"].positive().value_or(0), 1e15);
    hardware.caches.insert(
        {cache["level"].count(), true_cache_size(static_cast<std::size_t>(bytes))});
  }
  return hardware;
}

/// Other projects name theirs "GIT_COMMIT_HASH", "git_sha" and the like.
std::string commit_of(JsonView context) {
  if (const auto own = trimmed(context["commit"].text()); !own.empty()) return std::string(own);
  for (const auto& [key, value] : context.members()) {
    const std::string name = lower_case(JsonView(key).text());
    const std::string_view text = trimmed(JsonView(value).text());
    const bool named = name.starts_with("git") || name.starts_with("commit");
    if (named && name.find("date") == name.npos && name.find("time") == name.npos && is_hash(text))
      return std::string(text);
  }
  return "";
}

std::vector<SpecPeak> peaks_of(JsonView context) {
  std::vector<SpecPeak> peaks;
  const auto add = [&](std::string of, JsonView object, const std::string& prefix) {
    const std::string_view source = object[(prefix + "_source").c_str()].text();
    if (source.empty()) return;
    peaks.push_back({std::move(of), object[(prefix + "_bytes_per_second").c_str()].positive(),
                     std::string(source)});
  };
  add("Host", context, "host_peak");
  int index = 0;
  for (const JsonView gpu : context["gpus"].elements()) {
    add(fmt::format("GPU {}", index), gpu, "peak");
    add(fmt::format("Link {}", index++), gpu, "link_peak");
  }
  return peaks;
}

std::vector<std::size_t> devices_of(std::string_view name) {
  std::vector<std::size_t> devices;
  for (const std::string_view index : split(parameter(name, "device"), ',')) {
    if (const auto number = to_number<std::size_t>(index)) devices.push_back(*number);
  }
  return devices;
}

/// Notes the models of the GPUs that rows used, and numbers them from 0 in the rows' keys.
void identify_gpus(Run& run, std::span<const rapidjson::Value> gpus) {
  const auto with_model = [&](std::size_t index) {
    return std::pair(index < gpus.size() ? JsonView(gpus[index])["name"].text() : "", index);
  };
  std::map<std::pair<std::string_view, std::size_t>, int> ranks;
  for (const Record& result : run.records) {
    for (const std::size_t index : devices_of(result.name)) ranks[with_model(index)];
  }
  for (std::size_t index = 0, count = ranks.empty() ? gpus.size() : 0; index < count; ++index) {
    ranks[with_model(index)];
  }
  run.hardware.gpus.emplace();
  int next = 0;
  for (auto& [gpu, rank] : ranks) {
    run.hardware.gpus->emplace(gpu.first);
    rank = next++;
  }
  give_keys(run.records, [&](std::string name) {
    std::vector<int> ranked;
    for (const std::size_t index : devices_of(name)) ranked.push_back(ranks[with_model(index)]);
    if (ranked.empty()) return name;
    const std::string_view indices = parameter(name, "device");
    return name.replace(static_cast<std::size_t>(indices.data() - name.data()), indices.size(),
                        fmt::to_string(fmt::join(ranked, ",")));
  });
}

Run run_of(const std::string& path, JsonView report) {
  const JsonView context = report["context"];
  if (!report["benchmarks"].is_array()) {
    throw UsageError("it is not from Google Benchmark: it has no list of \"benchmarks\"");
  }
  if (context["saturate_format_version"].positive() > format_version) {
    throw UsageError("it is from a later release of saturate");
  }
  Run run{
      .path = path,
      .date = std::string(context["date"].text()),
      .host_name = std::string(context["host_name"].text()),
      .rank = context["rank"].is_number() ? std::optional(context["rank"].count()) : std::nullopt,
      .commit = commit_of(context),
      .hardware = host_of(context),
      .peaks = peaks_of(context),
      .records = read_records(report)};
  if (run.records.empty()) throw UsageError("it has no rows: its list of benchmarks is empty");
  for (const JsonView finding : context["findings"].elements()) {
    run.findings.emplace_back(finding.text());
  }
  context["gpus"].is_array() ? identify_gpus(run, context["gpus"].elements())
                             : give_keys(run.records);
  return run;
}

}  // namespace

Run read_result_file(const std::string& path) {
  try {
    return run_of(path, JsonDocument(path).root());
  } catch (const UsageError& error) {
    throw UsageError("cannot use '{}': {}", path, error.what());
  }
}

}  // namespace saturate
