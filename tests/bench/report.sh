# shellcheck shell=bash
# Sourced by scripts/bench: runs races, and prints each figure beside its target.

met=0 missed=0 skipped=0 failed=0
times=() peaks=()

# measure WHAT COMMAND...: reads the command's lines of "SECONDS [BYTES]" into `times` and `peaks`.
measure() {
	local what=$1 lines time peak
	shift
	times=() peaks=()
	if ! lines=$("$@"); then
		echo "  $what: FAILED"
		failed=$((failed + 1))
		return 1
	fi
	while read -r time peak; do
		times+=("$time") peaks+=("$peak")
	done <<<"$lines"
}

# race WHAT COMMAND... [:: COMMAND...]: see race.c.
race() {
	measure "$1" "$BUILD/bench/race" "$RACE_SECONDS" "${@:2}"
}

skip() {
	echo "  $1: SKIPPED, $2"
	skipped=$((skipped + 1))
}

duration() {
	awk -v t="$1" 'BEGIN {
		split("s ms us ns", unit)
		for (i = 1; t < 1 && i < 4; i++) t *= 1000
		printf "%.3g %s", t, unit[i]
	}'
}

# judge WHAT EXPRESSION UNIT '<='|'>=' TARGET [DETAIL]. A TARGET of "-" is none.
judge() {
	local verdict=met target="$4 $5" figure
	figure=$(awk "BEGIN { x = $2; printf(x < 100 ? \"%.2f\" : \"%.0f\", x) }")
	if [ "$5" = - ]; then
		verdict='' target=''
	elif awk "BEGIN { exit !(($2) $4 $5) }"; then
		met=$((met + 1))
	else
		missed=$((missed + 1)) verdict=MISSED
	fi
	printf '  %-42s %17s  %-7s %-6s %s\n' "$1" "$figure$3" "$target" "$verdict" "${6-}"
}

# faster WHAT TARGET PEER [OUR_INDEX [PEER_INDEX]]: by default the first time against the second.
faster() {
	local ours=${times[${4-0}]} theirs=${times[${5-1}]}
	judge "$1" "$theirs / $ours" "x faster" '>=' "$2" \
		"$(duration "$ours"), $3 $(duration "$theirs")"
}

# resident MEGABYTES [INDEX]
resident() {
	judge "  resident" "${peaks[${2-0}]} / 1e6" " MB" '<=' "$1"
}

# memory_grows WHAT TARGET: the first command's peak against the second's.
memory_grows() {
	judge "$1" "${peaks[0]} / ${peaks[1]}" "x as much" '<=' "$2" \
		"$((peaks[0] / 1000)) kB, against $((peaks[1] / 1000)) kB"
}

# throughput WHAT INPUT_FILE MEGABYTES_PER_SECOND
throughput() {
	judge "$1" "$(stat -c %s "$2") / 1e6 / ${times[0]}" " MB/s" '>=' "$3"
}

# near_empty WHAT TARGET COMMAND...: a whole process, in multiples of an empty one.
near_empty() {
	race "$1" "${@:3}" :: "$BUILD/bench/empty" || return
	judge "$1" "${times[0]} / ${times[1]}" "x empty" '<=' "$2" \
		"$(duration "${times[0]}"), empty $(duration "${times[1]}")"
}

# Fails if a command did; a missed target is a result.
summary() {
	echo "$met met, $missed missed, $skipped skipped, $failed failed"
	[ "$failed" = 0 ]
}
