#include "tools/offload_advisor/advice.hpp"

#include <fmt/format.h>

#include "common/base/json.hpp"
#include "common/base/terminal.hpp"
#include "tools/offload_advisor/speeds.hpp"

namespace saturate::advisor {
namespace {

std::size_t size_of_task(const Question& question) { return question.size.value_or(GiB); }

Prediction prediction_for(const Question& question, Strategy strategy) {
  return predict(question.hardware, strategy,
                 {question.intensity.value(), static_cast<double>(size_of_task(question))});
}

struct BreakEven {
  BreakEven(const Question& question, Strategy strategy)
      : per_byte(break_even(question.hardware, strategy, question.size)) {
    if (per_byte) per_value = *per_byte * static_cast<double>(size_of(question.measured.type));
  }

  std::optional<double> per_byte;
  std::optional<double> per_value;
};

/// The gains of Strategy::concurrent: for a plain sum, where the link is as fast as the CPU, and at
/// most.
struct Gains {
  explicit Gains(const Question& question)
      : sum(concurrent_gain(question.hardware,
                            1 / static_cast<double>(size_of(question.measured.type)))),
        balance(question.hardware.cpu.value() / question.hardware.link.value()),
        at_balance(concurrent_gain(question.hardware, balance)),
        limit(concurrent_gain(question.hardware, 1e24)) {}

  double sum;
  double balance;  // FLOPs per byte
  double at_balance;
  double limit;
};

std::string hardware_text(const Question& question) {
  std::string text;
  for (const Speed& speed : speeds) {
    if (const auto value = question.hardware.*speed.member) {
      text += fmt::format("{:<44}{:>18}  {}\n", speed.meaning, speed.print(*value),
                          question.stated.*speed.member ? "stated" : "from the results");
    }
  }
  return text;
}

std::string break_even_text(const Question& question) {
  constexpr std::string_view columns = "{:<12}{:>10}{:>12}  {}\n";
  const auto or_never = [](std::optional<double> value) {
    return value ? rounded(*value) : "never";
  };
  std::string text = fmt::format(columns, "\nbreak-even  ", "FLOP/byte", "FLOP/value",
                                 fmt::format("({} values)", name_of(question.measured.type)));
  for (const Strategy strategy : paying_strategies) {
    const auto [per_byte, per_value] = BreakEven(question, strategy);
    text += fmt::format(columns, name_of(strategy), or_never(per_byte), or_never(per_value),
                        explain(strategy));
  }
  if (question.measured.has_sweep) {
    text += fmt::format(columns, "measured", or_never(question.measured.crossover), "",
                        "where the sweep's overlapped GPU overtook the CPU");
  }
  return text;
}

std::string gain_text(const Question& question) {
  const Gains gains(question);
  std::string text = fmt::format(
      "If {}, the GPU always pays, up to what the link and the DRAM allow: {:.2f}x for a plain "
      "sum, "
      "{:.2f}x at {} FLOP/byte, and at most {:.2f}x.",
      explain(Strategy::concurrent), gains.sum, gains.at_balance, rounded(gains.balance),
      gains.limit);
  if (const auto gain = question.measured.sum_gain)
    text += fmt::format(" The measured sum gained {:.2f}x.", *gain);
  return '\n' + wrapped("", text);
}

std::string prediction_text(const Question& question) {
  constexpr std::string_view columns = "{:<12}{:>10}{:>12}{:>12}  {}\n";
  std::string text = fmt::format("\n{} at {:g} FLOP/byte\n", exact_bytes(size_of_task(question)),
                                 question.intensity.value());
  text += fmt::format(columns, "strategy", "time", "speed-up", "GPU share", "bottleneck");
  for (const Strategy strategy : strategies) {
    const auto [seconds, speedup, gpu_share, bottleneck] = prediction_for(question, strategy);
    text +=
        fmt::format(columns, name_of(strategy), rounded_seconds(seconds), rounded(speedup) + 'x',
                    fmt::format("{:.1f}%", 100 * gpu_share), bottleneck);
  }
  return text;
}

Json::Value or_null(std::optional<double> value) {
  return value ? Json::Value(*value) : Json::Value();
}

Json::Value prediction_json(const Question& question) {
  Json::Value all;
  all["flop_per_byte"] = question.intensity.value();
  all["bytes"] = Json::UInt64{size_of_task(question)};
  for (const Strategy strategy : strategies) {
    const auto [seconds, speedup, gpu_share, bottleneck] = prediction_for(question, strategy);
    Json::Value& one = all[std::string(name_of(strategy))];
    one["seconds"] = seconds;
    one["speedup"] = speedup;
    one["gpu_share"] = gpu_share;
    one["bottleneck"] = std::string(bottleneck);
  }
  return all;
}

}  // namespace

std::string advice_as_text(const Question& question) {
  return hardware_text(question) + break_even_text(question) + gain_text(question) +
         (question.intensity ? prediction_text(question) : "");
}

std::string advice_as_json(const Question& question) {
  Json::Value advice;
  for (const Speed& speed : speeds)
    advice["hardware"][speed.json_key] = or_null(question.hardware.*speed.member);
  advice["type"] = std::string(name_of(question.measured.type));
  for (const Strategy strategy : paying_strategies) {
    const auto [per_byte, per_value] = BreakEven(question, strategy);
    advice["break_even_flop_per_byte"][std::string(name_of(strategy))] = or_null(per_byte);
    advice["break_even_flop_per_value"][std::string(name_of(strategy))] = or_null(per_value);
  }
  const Gains gains(question);
  Json::Value& gain = advice["concurrent_gain"];
  gain["sum"] = gains.sum;
  gain["at_balance"] = gains.at_balance;
  gain["limit"] = gains.limit;
  if (question.measured.sum_gain) gain["measured_sum"] = *question.measured.sum_gain;
  if (question.measured.has_sweep)
    advice["measured_crossover_flop_per_byte"] = or_null(question.measured.crossover);
  if (question.intensity) advice["prediction"] = prediction_json(question);
  return json_text(advice);
}

}  // namespace saturate::advisor
