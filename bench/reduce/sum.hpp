#pragma once

#include <cstdint>
#include <type_traits>

namespace saturate::reduce {

template <class T>
using Sum = std::conditional_t<std::is_integral_v<T>, std::int64_t, double>;

/// The narrowest accumulator that is right: a tree of float additions keeps enough precision, and
/// most GPUs are slow at doubles.
template <class T>
using QuickSum = std::conditional_t<std::is_integral_v<T> || sizeof(T) == 8, Sum<T>, float>;

}  // namespace saturate::reduce
