#include "common/harness/context.hpp"

#include <json/reader.h>

#include <sstream>

#include "common/base/error.hpp"
#include "common/harness/conclusions.hpp"
#include "common/record/format_version.hpp"

namespace saturate {
namespace {

void add_build(Json::Value& context, const BuildInfo& build) {
  context["saturate_version"] = std::string(build.version);
  context["commit"] = std::string(build.commit);
  context["build_type"] = std::string(build.build_type);
  context["cxx_compiler"] = std::string(build.cxx_compiler);
  context["cuda_compiler"] = std::string(build.cuda_compiler);
  context["cuda_architectures"] = std::string(build.cuda_architectures);
  context["library_version"] = std::string(build.benchmark_library);
  // Distributions build the library as "debug", which says nothing about the measured code.
  context.removeMember("library_build_type");
}

void add_peak(Json::Value& object, const std::string& prefix, const Peak& peak) {
  if (peak.bytes_per_second) object[prefix + "_bytes_per_second"] = *peak.bytes_per_second;
  object[prefix + "_source"] = peak.source;
}

void add_hardware(Json::Value& context, const Machine& machine) {
  context["cpu_model"] = machine.cpu.brand;
  context["cpu_id"] = fmt::format("{} {}/{}/{}", machine.cpu.vendor, machine.cpu.family,
                                  machine.cpu.model, machine.cpu.stepping);
  context["virtual_machine"] = machine.cpu.virtual_machine;
  context["usable_threads"] = machine.usable_threads();
  context["huge_pages"] = machine.huge_pages;
  add_peak(context, "host_peak", machine.dram_peak);

  Json::Value& gpus = context["gpus"] = Json::arrayValue;
  for (const GpuModel& model : machine.gpus.devices) {
    Json::Value& gpu = gpus.append(Json::objectValue);
    gpu["name"] = model.name;
    gpu["pci_address"] = model.pci_address;
    gpu["compute_capability"] = model.compute_capability;
    gpu["multiprocessors"] = model.multiprocessors;
    gpu["memory_bytes"] = Json::UInt64{model.memory};
    gpu["l2_cache_bytes"] = Json::UInt64{model.l2_cache};
    add_peak(gpu, "peak", model.peak);
    add_peak(gpu, "link_peak", model.link.peak);
    if (model.link.numa_node) gpu["numa_node"] = *model.link.numa_node;
  }
}

}  // namespace

Json::Value make_context(const Runner& runner, const Machine& machine, const Options& options,
                         const BuildInfo& build) {
  Json::Value report;
  std::istringstream text(Runner::empty_report());
  text >> report;
  Json::Value context = report["context"];
  context["saturate_format_version"] = format_version;
  Conclusions().add_to(context);
  add_build(context, build);
  add_hardware(context, machine);
  if (options.selection.rank) context["rank"] = options.selection.rank->number;
  if (runner.counters() != nullptr) {
    Json::Value& unavailable = context["unavailable_counters"] = Json::objectValue;
    for (const auto& [why, names] : runner.counters()->unavailable()) {
      for (const std::string& name : names) unavailable[name] = why;
    }
  }

  for (const auto& [key, value] : options.context) {
    // The host's name may be replaced, for results that are to be published.
    if (context.isMember(key) && context[key] != value && key != "host_name") {
      throw UsageError("--benchmark_context: saturate itself records '{}'; use another key", key);
    }
    context[key] = value;
  }
  return context;
}

}  // namespace saturate
