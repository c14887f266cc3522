// GPU variants with one fault each, for the program saturate_faulty.

#include "bench/batch/family.cuh"
#include "bench/memcpy/family.hpp"
#include "bench/reduce/family.hpp"
#include "common/runtime/cuda/mailbox.cuh"

namespace saturate::test {
namespace {

template <class T>
__global__ void sum_serially(const T* values, std::size_t count, reduce::Sum<T>* result) {
  reduce::Sum<T> sum{};
  for (std::size_t i = 0; i < count; ++i) sum += values[i];
  *result = sum;
}

template <std::size_t Dropped, bool Crashes = false>
struct Faulty {
  template <class T>
  struct Kernel {
    explicit Kernel(Gpu& its_gpu) : gpu(its_gpu), result(gpu, 1) {}

    reduce::Sum<T> operator()(std::span<const T> values) {
      sum_serially<<<1, 1, 0, gpu.stream()>>>(Crashes ? nullptr : values.data(),
                                              values.size() - Dropped, result.open(1));
      return result.receive(0);
    }

    Gpu& gpu;
    Mailbox<reduce::Sum<T>> result;
  };
};

template <int Extra>
void copy_with(Gpu& gpu, copy::Target to, copy::Source from) {
  CUDA_CHECK(cudaMemcpyAsync(to.data(), from.data(), std::ssize(from) + Extra, cudaMemcpyDefault,
                             gpu.stream()));
  gpu.wait();
}

void copy_all_once(Gpu& gpu, copy::Target to, copy::Source from) {
  static int calls = 0;
  calls++ == 0 ? copy_with<0>(gpu, to, from) : copy_with<-1>(gpu, to, from);
}

/// Copies the pieces after `Spoil` has changed their list.
template <void (*Spoil)(std::vector<batch::Piece>&)>
std::function<void()> batch_with(const batch::Batch& batch) {
  std::vector<batch::Piece> pieces(batch.pieces.begin(), batch.pieces.end());
  Spoil(pieces);
  return [&gpu = batch.gpu, pieces] {
    for (const batch::Piece& piece : pieces) gpu.start_copy(piece.to, piece.from, piece.bytes);
    gpu.wait();
  };
}

void keep(std::vector<batch::Piece>& /*pieces*/) {}
void drop_a_byte(std::vector<batch::Piece>& pieces) { --pieces[pieces.size() / 2].bytes; }
void swap_two(std::vector<batch::Piece>& pieces) { std::swap(pieces[0].to, pieces[1].to); }
void overrun(std::vector<batch::Piece>& pieces) {
  ++std::ranges::max_element(pieces, {}, &batch::Piece::to)->bytes;
}

const batch::Everywhere batches[]{{{.name = "right"}, batch_with<keep>},
                                  {{.name = "drops_a_byte"}, batch_with<drop_a_byte>},
                                  {{.name = "swaps"}, batch_with<swap_two>},
                                  {{.name = "overruns"}, batch_with<overrun>}};

const Registration registrations[]{
    reduce::variant<Gpu, Faulty<0>::Kernel>({.name = "right"}),
    reduce::variant<Gpu, Faulty<1>::Kernel>({.name = "drops_last"}),
    reduce::variant<Gpu, Faulty<0, true>::Kernel>({.name = "crashes"}),
    copy::variant<Gpu>({.name = "right"}, copy_with<0>),
    copy::variant<Gpu>({.name = "tires"}, copy_all_once),
    copy::variant<Gpu>({.name = "drops_last"}, copy_with<-1>),
    copy::variant<Gpu>({.name = "overruns"}, copy_with<1>)};

}  // namespace
}  // namespace saturate::test
