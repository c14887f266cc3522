#pragma once

#include <string>

#include "common/record/record.hpp"

// What a reader who has never run saturate calls its rows and figures.
namespace saturate::report {

/// Whether it is of a project that does not use saturate.
[[nodiscard]] inline bool is_foreign(const Row& row) { return row.place.empty(); }

/// Whether its family is one of ours, whose axes have a known meaning.
[[nodiscard]] bool is_known(const Row& row);

/// `resident` is timed without a launch, so its rate stands for no other kernel's.
[[nodiscard]] inline bool is_typical(const Row& row) { return row.variant != "resident"; }

/// A row's name without the ending that all of ours have.
[[nodiscard]] std::string short_name(const std::string& name);

/// "Row sums on the GPU"
[[nodiscard]] std::string work_of(const Row& row);

/// "cudaMemcpy", "CUB" or "our kernel"
[[nodiscard]] std::string variant_of(const Row& row);

/// "96% of the peak". Where the peak says nothing, "in L2" or "80% of attainable"; or else empty.
[[nodiscard]] std::string share_of(const Record& record);

/// "4601.5 GB/s (96% of the peak)"
[[nodiscard]] std::string speed_and_share(const Record& record);

/// "4 KiB" for a size, and "17" for a length.
[[nodiscard]] std::string value_on(const Row& row, std::string_view axis, double value);

/// "length 17", "4 KiB" or "16 threads"
[[nodiscard]] std::string point_on(const Record& record, const std::string& axis);

/// "2.1 times"
[[nodiscard]] std::string times(double ratio);

}  // namespace saturate::report
