#pragma once

#include <memory>

#include "common/cpu/team.hpp"
#include "common/memory/buffer.hpp"

namespace saturate {

/// Ordinary memory on transparent huge pages. Each member of the team writes its own chunk, so
/// the first write places every page on the NUMA node of the thread that will use it.
class HostBuffer : public Buffer {
 public:
  HostBuffer(Team& team, std::size_t size, std::size_t offset);

 private:
  [[nodiscard]] std::uint64_t* words() const override { return words_; }
  void write_image(const Image& image) override;
  [[nodiscard]] std::optional<std::size_t> first_difference(const Image& image) const override;

  template <class Visit>
  void for_each_run(const Image& image, Visit visit) const;

  Team& team_;
  std::shared_ptr<void> mapping_;
  std::uint64_t* words_;
};

}  // namespace saturate
