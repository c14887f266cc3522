#!/usr/bin/env bash
# Prints our best CPU variant against the best matching kernel of likwid-bench and the best library
# variant, as a Markdown table of GB/s. The two programs take turns, and each figure is a median.
# usage: likwid.sh THREADS KILOBYTES_PER_BUFFER...     It needs Debian's likwid, and a build.
set -euo pipefail

saturate=$(dirname "$0")/../../build/bin/saturate
threads=$1 rounds=${ROUNDS:-5}
isa=avx
grep -q avx512bw /proc/cpuinfo && isa=avx512
declare -A buffers=([reduce]=1 [memcpy]=2 [fill]=1 [triad]=3)
declare -A kernels=([reduce]=sum_sp_$isa [memcpy]="copy_$isa copy_mem_$isa"
  [fill]="store_$isa store_mem_$isa" [triad]="stream_sp_${isa}_fma stream_sp_mem_$isa")

best() { sort -g | tail -n 1; }
median() { printf '%s\n' "$@" | sort -g | sed -n "$((($# + 1) / 2))p"; }
rates_of() { awk -F, -v variants="/($1)/" '$1 ~ variants && /_median/ { print $6 / 1e9 }'; }

likwid_rates() { # family, kilobytes per buffer
  local kernel total=$(($2 * buffers[$1]))
  for kernel in ${kernels[$1]}; do
    likwid-bench -t "$kernel" -W "N:${total}kB:$threads" -i $((10000000 / total + 2)) 2>/dev/null |
      awk '/^MByte/ { print $2 / 1e3 }'
  done
}

echo '| Work | kB | Threads | Ours | likwid-bench | Ratio | Library | Ratio |'
echo '|---|--:|--:|--:|--:|--:|--:|--:|'
for family in reduce memcpy fill triad; do
  for size in "${@:2}"; do
    ours=() likwid=() library=()
    for ((round = 0; round < rounds; ++round)); do
      rows=$("$saturate" --benchmark_filter="^$family/cpu/(avx2|avx512|pstl|tbb|libc|loop)/" \
        --size="${size}kB" --threads="$threads" --benchmark_min_time=0.02 --benchmark_repetitions=3 \
        --benchmark_enable_random_interleaving --benchmark_format=csv 2>/dev/null)
      ours+=("$(rates_of 'avx2|avx512' <<<"$rows" | best)")
      library+=("$(rates_of 'pstl|tbb|libc|loop' <<<"$rows" | best)")
      likwid+=("$(likwid_rates "$family" "$size" | best)")
    done
    echo "$family $size $threads $(median "${ours[@]}") $(median "${likwid[@]}") $(median "${library[@]}")" |
      awk '{ printf "| %s | %s | %s | %.1f | %.1f | %.2f | %.1f | %.2f |\n", $1, $2, $3, $4, $5, $4 / $5, $6, $4 / $6 }'
  done
done
