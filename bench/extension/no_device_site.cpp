// Takes the place of device_site.cu in a build without CUDA, which plans no GPU rows.

#include <stdexcept>

#include "bench/extension/sites.hpp"

namespace saturate::extension {

RowDevice::RowDevice(Stage& /*stage*/) : Device{} {
  throw std::logic_error("this build has no CUDA");
}

void RowDevice::call(const std::function<void()>& /*job*/) {}

void RowDevice::copy(std::span<std::byte> /*to*/, std::span<const std::byte> /*from*/) {}

}  // namespace saturate::extension
