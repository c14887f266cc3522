# shellcheck shell=bash
# What the tests in shell share. They keep their logs in the files out, err and calls in $work.

# shellcheck disable=SC2034
root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
work=$(mktemp -d -t 'saturate test XXXXXX')
trap 'rm -rf "$work"' EXIT
touch "$work/calls"

expect() {
  "$@" || {
    echo "line ${BASH_LINENO[0]} failed: $*"
    tail -n 30 "$work"/{out,err,calls}
    exit 1
  }
}

lacks() { ! grep -q "$@"; }

gives() { # exit status, command
  local status=0
  "${@:2}" >"$work/out" 2>"$work/err" || status=$?
  [[ $status == "$1" ]]
}
