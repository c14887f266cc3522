#!/usr/bin/env bash
# Runs the workflows' own commands in clones of a scratch repository. Its "saturate" is a benchmark
# whose time is the number in the file "scale".
set -euo pipefail

# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
export COMPARE_RESULTS=$1 FOREIGN_BENCHMARK=$2 GITHUB_STEP_SUMMARY=$work/calls GITHUB_BASE_REF=main
export GIT_CONFIG_GLOBAL=/dev/null
cd "$work"

git init --quiet --bare --initial-branch=main origin
git init --quiet --initial-branch=main project
mkdir project/{.ci,tools}
cp "$root/.ci/benchmarks" project/.ci
cp "$root/CMakePresets.json" project
cat >project/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(scratch NONE)
file(COPY saturate scale DESTINATION bin)
add_custom_target(saturate)
END
cat >project/saturate <<'END'
#!/bin/sh
# With a time of 0, Google Benchmark would add iterations for hours.
ITERATIONS=1 SCALE=$(cat "$(dirname "$0")/scale") exec "$FOREIGN_BENCHMARK" "$@"
END
cat >project/tools/bootstrap <<'END'
#!/usr/bin/env bash
[[ $1 != libraries ]] || exec echo libold-dev
[[ $1 != install ]] || exec echo "installing ${*:2}"
mkdir -p build/bin && ln -sf "$COMPARE_RESULTS" build/bin
[[ $1 != run ]] || ./saturate --benchmark_context="commit=$(git rev-parse HEAD)" "${@: -1}"
END
chmod +x project/saturate project/tools/bootstrap

commit() { # branch, scale
  git -C project switch --quiet "$1" 2>/dev/null || git -C project switch --quiet --create "$1"
  echo "$2" >project/scale
  git -C project add --all
  git -C project -c user.name=test -c user.email=test@invalid commit --quiet --allow-empty -m "$2"
  git -C project push --quiet ../origin "$1"
}

check_out() {
  rm -rf runner calls
  git clone --quiet --branch "$1" origin runner
}

step() {
  local command
  command=$(sed -n "s|^ *- run: \(.ci/benchmarks $1 .*\)|\1|p" "$root"/.github/workflows/*.yml)
  expect test -n "$command"
  status=0
  (cd runner && bash -ec "$command") >out 2>err || status=$?
}

push_to_main() { # scale; leaves the status of the check
  commit main "$1"
  check_out main
  for name in measure record; do
    step "$name"
    expect test "$status" = 0
  done
  step check
}

# A pull request is held against its merge base, not against what main has become since.
commit main 2
commit harmless 2
commit slower 3
commit main 1
check_out harmless
step compare
expect grep -q "installing libold-dev" out
expect test "$status" = 0
expect grep -q '^| .BM_scaled.*| unchanged |' calls
check_out slower
step compare
expect test "$status" = 1
expect grep -q '^| .BM_scaled.*+50.0%.*| regressed |' calls

commit timeless 0
check_out timeless
step compare
expect test "$status" = 3
expect grep -q '^::error::Inconclusive' out

# Four results are too few to judge, and one slow result proves nothing.
warnings=
for scale in 1 1 1 1 1 2; do
  push_to_main "$scale"
  expect test "$status" = 0
  warnings+=$(grep -c '^::warning::Inconclusive' out || true)
done
expect test "$warnings" = 111101
slowed=$(git -C project rev-parse HEAD)
push_to_main 2
expect test "$status" = 1
expect grep -q "| step | +100.0% | .*\.\.${slowed:0:10}" calls
expect test "$(git -C origin ls-tree benchmark-history | wc -l)" = 7
expect test "$(git -C origin rev-list --count benchmark-history)" = 7
expect test -z "$(git -C runner status --porcelain --untracked-files=no)"

ACCEPTED_COMMIT=$slowed step check
expect test "$status" = 0
