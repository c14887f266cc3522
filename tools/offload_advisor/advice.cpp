#include "tools/offload_advisor/advice.hpp"

#include <fmt/format.h>

#include "common/base/element_type.hpp"
#include "common/base/json.hpp"
#include "common/base/terminal.hpp"
#include "common/render/table.hpp"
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

using enum Column::Kind;

std::string hardware_text(const Question& question) {
  Table table{{{""}, {"", figure}, {""}}};
  for (const Speed& speed : speeds) {
    if (const auto value = question.hardware.*speed.member) {
      table.rows.push_back({speed.meaning, speed.print(*value),
                            question.stated.*speed.member ? "stated" : "from the results"});
    }
  }
  return table.as_text(false);
}

std::string break_even_text(const Question& question) {
  const auto or_never = [](std::optional<double> value) {
    return value ? rounded(*value) : "never";
  };
  Table table{{{"break-even"},
               {"FLOP/byte", figure},
               {"FLOP/value", figure},
               {fmt::format("({} values)", question.measured.type)}}};
  for (const Strategy strategy : paying_strategies) {
    const auto [per_byte, per_value] = BreakEven(question, strategy);
    table.rows.push_back(
        {name_of(strategy), or_never(per_byte), or_never(per_value), explain(strategy)});
  }
  if (question.measured.has_sweep) {
    table.rows.push_back({"measured", or_never(question.measured.crossover), "",
                          "where the sweep's overlapped GPU overtook the CPU"});
  }
  return '\n' + table.as_text();
}

std::string gain_text(const Question& question) {
  const Gains gains(question);
  std::string text = fmt::format(
      "If {}, the GPU always pays, up to what the link and the DRAM allow: {:.2f}x for a plain "
      "sum, {:.2f}x at {} FLOP/byte, and at most {:.2f}x.",
      explain(Strategy::concurrent), gains.sum, gains.at_balance, rounded(gains.balance),
      gains.limit);
  if (const auto gain = question.measured.sum_gain)
    text += fmt::format(" The measured sum gained {:.2f}x.", *gain);
  return '\n' + wrapped("", text);
}

std::string prediction_text(const Question& question) {
  Table table{{{"strategy"},
               {"time", figure},
               {"speed-up", figure},
               {"GPU share", figure},
               {"bottleneck"}}};
  for (const Strategy strategy : strategies) {
    const auto [seconds, speedup, gpu_share, bottleneck] = prediction_for(question, strategy);
    table.rows.push_back({name_of(strategy), rounded_seconds(seconds), rounded(speedup) + 'x',
                          fmt::format("{:.1f}%", 100 * gpu_share), std::string(bottleneck)});
  }
  return fmt::format("\n{} at {:g} FLOP/byte\n{}", exact_bytes(size_of_task(question)),
                     question.intensity.value(), table.as_text());
}

Json prediction_json(const Question& question) {
  Json all{{"flop_per_byte", question.intensity}, {"bytes", size_of_task(question)}};
  for (const Strategy strategy : strategies) {
    const auto [seconds, speedup, gpu_share, bottleneck] = prediction_for(question, strategy);
    all.set(name_of(strategy), {{"seconds", seconds},
                                {"speedup", speedup},
                                {"gpu_share", gpu_share},
                                {"bottleneck", bottleneck}});
  }
  return all;
}

}  // namespace

std::string advice_as_text(const Question& question) {
  return hardware_text(question) + break_even_text(question) + gain_text(question) +
         (question.intensity ? prediction_text(question) : "");
}

std::string advice_as_json(const Question& question) {
  Json hardware;
  for (const Speed& speed : speeds) hardware.set(speed.json_key, question.hardware.*speed.member);
  Json per_byte;
  Json per_value;
  for (const Strategy strategy : paying_strategies) {
    const BreakEven intensity(question, strategy);
    per_byte.set(name_of(strategy), intensity.per_byte);
    per_value.set(name_of(strategy), intensity.per_value);
  }
  const Gains gains(question);
  Json gain{{"sum", gains.sum}, {"at_balance", gains.at_balance}, {"limit", gains.limit}};
  gain.add({{"measured_sum", question.measured.sum_gain}});
  Json advice{{"hardware", hardware},
              {"type", question.measured.type},
              {"break_even_flop_per_byte", per_byte},
              {"break_even_flop_per_value", per_value},
              {"concurrent_gain", gain}};
  if (question.measured.has_sweep)
    advice.set("measured_crossover_flop_per_byte", question.measured.crossover);
  if (question.intensity) advice.set("prediction", prediction_json(question));
  return advice.text();
}

}  // namespace saturate::advisor
