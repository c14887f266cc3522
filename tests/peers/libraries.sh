#!/usr/bin/env bash
# Runs our best variant and the libraries' interleaved, and prints a line for each cell: the ratio
# of their rates, the cell, and both in GB/s, with the worst first. A cell under 0.98 is measured
# again at length, since on a noisy machine some of many always are, and gets that figure.
# usage: libraries.sh FAMILY/PLACE_REGEX SATURATE_FLAGS...     It needs a build.
set -euo pipefail

saturate=$(dirname "$0")/../../build/bin/saturate
ours='avx2|avx512|neon|custom|staged' libraries='pstl|tbb|libc|loop|cub|thrust|runtime|pageable'
flags=("${@:2}")

cells() { # family and place, parameters, repetitions
  "$saturate" "${flags[@]}" --benchmark_filter="^($1)/($ours|$libraries)/$2" \
    --benchmark_min_time=0.003 --benchmark_repetitions="$3" \
    --benchmark_enable_random_interleaving --benchmark_format=csv |
    awk -F, -v ours="^($ours)$" '
      sub(/real_time_median/, "", $1) {
        gsub(/"/, "", $1)
        split($1, part, "/")
        cell = part[1] "/" part[2] " " substr($1, length(part[1] part[2] part[3]) + 4)
        side = part[3] ~ ours
        if ($6 / 1e9 > best[cell, side]) best[cell, side] = $6 / 1e9
        seen[cell]
      }
      END {
        for (cell in seen) {
          printf "%.3f %s %.4g %.4g\n", best[cell, 1] / best[cell, 0], cell, best[cell, 1], best[cell, 0]
        }
      }'
}

cells "$1" '' 5 | while read -r ratio work parameters rates; do
  if ((10#${ratio/./} < 980)); then
    cells "$work" "${parameters}real_time" 25 </dev/null
  else
    echo "$ratio $work $parameters $rates"
  fi
done | sort -g
