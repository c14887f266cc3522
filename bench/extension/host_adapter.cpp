#include "bench/extension/adapters.hpp"

namespace saturate::extension {

void HostAdapter::for_each_chunk(std::size_t count, const Job& job) {
  cpu_.team().for_each_chunk(count, [&](int /*member*/, Range chunk) {
    if (chunk.begin < chunk.end) job(chunk.begin, chunk.end);
  });
}

void HostAdapter::call(const std::function<void()>& job) {
  if (arena_ == nullptr) arena_ = &cpu_.arena();
  // OpenMP's threads, say, would otherwise all inherit the caller's one CPU.
  cpu_.team().roam([&] { arena_->run(job); });
}

void HostAdapter::copy(std::span<std::byte> to, std::span<const std::byte> from) {
  std::ranges::copy(from, to.data());
}

}  // namespace saturate::extension
