#include "bench/batch/family.cuh"

#include "bench/contention/family.cuh"

namespace saturate::batch {

Moves shuffled_pieces(std::size_t bytes, std::size_t piece) {
  const std::size_t count = bytes / piece;
  return {count, piece, Slots(piece, count, 1), Slots(piece, count, 2)};
}

List::List(const Ends& ends) : ends_(ends), pieces_(pinned_array<Piece>(ends.moves.count)) {
  const Moves& moves = ends.moves;
  for (std::size_t i = 0; i < moves.count; ++i)
    pieces_[i] = {ends.to() + moves.to[i], ends.from() + moves.from[i], moves.bytes};
}

Batch List::batch(const Gpu& gpu, const Axes& axes) const {
  const Moves& moves = ends_.moves;
  return {gpu,
          {pieces_.get(), moves.count},
          moves.count * moves.bytes,
          ends_.link != nullptr,
          axes.number<unsigned>("multiprocessors")};
}

Everywhere::Everywhere(const Variant& variant, Prepare prepare) {
  for (const Place& place : places) {
    const Registration registration(variant.in(family(place), [prepare](Stage& stage) {
      const Moves moves = shuffled_pieces(stage.axes.size(), bytes_of(stage.axes, "piece"));
      const Ends& ends = Ends::of(stage, moves, moves.count * moves.bytes);
      return workload(ends, prepare(stage.shared<List>(ends).batch(ends.gpu, stage.axes)));
    }));
  }
  const Registration registration(contention::variant(variant, prepare));
}

}  // namespace saturate::batch
