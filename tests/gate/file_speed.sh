#!/usr/bin/env bash
# Times the comparison of made-up result files: small ones against compare.py, large ones, a fleet.
# It needs the packages hyperfine, time, libbenchmark-tools and python3-scipy.
set -euo pipefail

compare=${BUILD:-$(dirname "$0")/../../build}/bin/compare_results
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

result_file() { # rows, repetitions, seed
  awk -v rows="$1" -v repetitions="$2" -v seed="$3" 'BEGIN {
    srand(seed)
    printf "{\"context\": {\"host_name\": \"node%d\", \"num_cpus\": 2}, \"benchmarks\": [", seed
    for (record = 0; record < rows * repetitions; record++) {
      name = "\"BM_row/" int(record / repetitions) "\""
      time = 1000 + 10 * rand()
      printf "%s\n{\"name\": %s, \"run_name\": %s, \"run_type\": \"iteration\", \"threads\": 1, ",
        record ? "," : "", name, name
      printf "\"repetitions\": %d, \"repetition_index\": %d, \"iterations\": 1000, ",
        repetitions, record % repetitions
      printf "\"real_time\": %.12e, \"cpu_time\": %.12e, \"time_unit\": \"ns\", ", time, time
      printf "\"bytes_per_second\": %.12e}", 1e13 / time
    }
    print "]}"
  }'
}

measure() { # what, arguments of compare_results
  env time -f "$1: %e s, %M KiB" "$compare" "${@:2}" >/dev/null
}

for rows in 25 10000 100000; do
  for seed in 1 2; do result_file "$rows" 5 "$seed" >"$work/$rows-$seed.json"; done
  measure "$rows rows of 5 repetitions" "$work/$rows"-{1,2}.json
done

mkdir "$work/fleet"
for seed in {1..1000}; do result_file 100 5 "$seed" >"$work/fleet/$seed.json"; done
measure "a fleet of 1000 files of 100 rows" fleet "$work/fleet"

hyperfine --shell=none --warmup 1 "'$compare' '$work/25-1.json' '$work/25-2.json'" \
  "/usr/bin/python3 /usr/share/benchmark/compare.py benchmarks '$work/25-1.json' '$work/25-2.json'"
