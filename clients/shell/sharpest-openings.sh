#!/bin/sh
# Lists the five of 40 openings in which the best move is furthest ahead of the next. Needs qirkat and jq.
set -eu

game=${1:-surakarta}
qirkat arena openings --game "$game" --seed 1 --count 40 |
    qirkat analyse --game "$game" --depth 6 --multipv 2 |
    jq -r '[.lines[].score | numbers] as [$best, $next] | select($next) | [$best - $next, .move, .fen] | @tsv' |
    sort -rn | head -n 5
