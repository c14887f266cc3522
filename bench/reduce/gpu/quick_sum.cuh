#pragma once

#include <type_traits>

#include "bench/reduce/family.hpp"

namespace saturate::reduce {

/// The narrowest accumulator that is right: a tree of float additions keeps enough precision, and
/// most GPUs are slow at doubles.
template <class T>
using QuickSum = std::conditional_t<std::is_integral_v<T>, Sum<T>, T>;

}  // namespace saturate::reduce
