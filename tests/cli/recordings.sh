# shellcheck shell=bash
# Builds small perf.data files. Every function but `save` prints hex digits, which others nest.
# ORDER is "little" or "big". Layouts follow include/uapi/linux/perf_event.h and perf's header.c.

ORDER=little
SAMPLE_TYPE=0x807 # IP, TID, TIME, BRANCH_STACK
BRANCH_TYPE=8     # ANY
READ_FORMAT=0
ID='' # with PERF_SAMPLE_IDENTIFIER, the id that records carry

# save FILE HEX...
save() {
	printf '%s' "${@:2}" | tr a-f A-F | basenc --base16 -d >"$1"
}

hex_of() {
	basenc --base16 -w0
}

# number BYTES VALUE...
number() {
	local value digits i
	for value in "${@:2}"; do
		printf -v digits %016x "$((value))"
		digits=${digits:16-2*$1}
		if [ "$ORDER" = big ]; then
			printf %s "$digits"
		else
			for ((i = 2 * $1 - 2; i >= 0; i -= 2)); do printf %s "${digits:i:2}"; done
		fi
	done
}

u16() { number 2 "$@"; }
u32() { number 4 "$@"; }
u64() { number 8 "$@"; }

zeros() {
	[ "$1" = 0 ] || printf "%0$((2 * $1))d" 0
}

# text TEXT: with a NUL, and padded to 8 bytes.
text() {
	printf %s "$1" | hex_of
	zeros $((8 - ${#1} % 8))
}

string() {
	u32 $((${#1} / 8 * 8 + 8))
	text "$1"
}

# field SHIFT WIDTH VALUE: a bit-field's place in a u64, as a number.
field() {
	if [ "$ORDER" = big ]; then echo $(($3 << (64 - $1 - $2))); else echo $(($3 << $1)); fi
}

# attr TYPE CONFIG [CONFIG1]: 80 bytes, with sample_id_all.
attr() {
	u32 "$1" 80
	u64 "$2" 1 "$SAMPLE_TYPE" "$READ_FORMAT" "$(field 18 1 1)" 0 "${3-0}" 0 "$BRANCH_TYPE"
}

# ---- Records ----

# record TYPE MISC HEX...
record() {
	local body
	printf -v body %s "${@:3}"
	u32 "$1"
	u16 "$2" $((8 + ${#body} / 2))
	printf %s "$body"
}

# trailer PID TIME
trailer() {
	u32 "$1" "$1"
	((!(SAMPLE_TYPE & 4))) || u64 "$2"
	[ -z "$ID" ] || u64 "$ID"
}

# map TIME PID START LENGTH OFFSET PATH
map() {
	record 1 2 "$(u32 "$2" "$2" && u64 "$3" "$4" "$5" && text "$6" && trailer "$2" "$1")"
}

# map2 TIME PID START LENGTH OFFSET PATH INODE|id=BUILD_ID
map2() {
	local misc=2 identity id=${7#id=}
	if [ "$id" = "$7" ]; then
		identity=$(u64 0 "$7" 0)
	else
		misc=0x4002 identity=$(number 1 $((${#id} / 2)) 0 0 0)$id$(zeros $((20 - ${#id} / 2)))
	fi
	record 10 "$misc" "$(u32 "$2" "$2" && u64 "$3" "$4" "$5")" "$identity" \
		"$(u32 5 2 && text "$6" && trailer "$2" "$1")"
}

# forked TIME PID PARENT [MISC]
forked() {
	record 7 "${4-0}" "$(u32 "$2" "$3" "$2" "$3" && u64 "$1" && trailer "$2" "$1")"
}

# execed TIME PID
execed() {
	record 3 0x2000 "$(u32 "$2" "$2" && text program && trailer "$2" "$1")"
}

# branches FROM:TO:CYCLES...: newest first. The neighbouring flags are all set.
branches() {
	local entry from to cycles flags
	flags=$(($(field 0 4 15) | $(field 20 4 15)))
	for entry; do
		IFS=: read -r from to cycles <<<"$entry"
		u64 "$from" "$to" $((flags | $(field 4 16 "$cycles")))
	done
}

# sample TIME PID FROM:TO:CYCLES...
sample() {
	record 9 2 "${ID:+$(u64 "$ID")}" "$(u64 0 && ID='' trailer "$2" "$1" && u64 $(($# - 2)))" \
		"$(branches "${@:3}")"
}

# pass TIME PID START END CYCLES: a sample with one timed block.
pass() {
	sample "$1" "$2" "$4:1:$5" "1:$3:0"
}

# compressed TYPE SIZE RECORDS: one zstd frame that never ends, cut into payloads of SIZE bytes.
# Its one block is stored as it is.
compressed() {
	local stream piece
	stream=28b52ffd0058$(ORDER=little number 3 $((${#3} / 2 << 3)))$3
	while [ -n "$stream" ]; do
		piece=${stream:0:2*$2} stream=${stream:2*$2}
		if [ "$1" = 81 ]; then
			record 81 0 "$piece"
		else
			record 83 0 "$(u64 $((${#piece} / 2)))" "$piece" "$(zeros $((-${#piece} / 2 & 7)))"
		fi
		record 68 0
	done
}

# ---- Traces ----

# dws DW...: trace data is little-endian, whatever the file is.
dws() {
	ORDER=little u32 "${@/#/0x}"
}

# entry8 DW0 DW1 DW2 DW3 [TIME [PREFIX]]
entry8() {
	dws ffffffff "${6-0}" "${@:1:4}" 0 "${5-0}"
}

# trace_info KIND [PATTERN]
trace_info() {
	record 70 0 "$(u32 "$1" 0 && u64 42 "${@:2}")"
}

# trace_piece INDEX HEX
trace_piece() {
	record 71 0 "$(u64 $((${#2} / 2)) 0 0 && u32 "$1" 0 0 0)"
	printf %s "$2"
}

# ---- Features, as NUMBER:HEX ----

cpu_id() {
	echo "9:$(string "$1")"
}

# pmus TYPE=NAME...
pmus() {
	local pmu
	printf 16:
	u32 $#
	for pmu; do u32 "${pmu%%=*}" && string "${pmu#*=}"; done
}

# event_name ATTR NAME: for a recording of one event.
event_name() {
	echo "12:$(u32 1 80)$1$(u32 0 && string "$2")"
}

# build_id PATH ID
build_id() {
	echo "2:$(record 0 2 "$(u32 -1)" "$2" "$(zeros $((24 - ${#2} / 2)) && text "$1")")"
}

# ---- Files: MODE "ATTR..." RECORDS [FEATURE...], features in rising order. Attr N has id N. ----

pipe_mode() {
	local each id=1
	u64 0x32454c4946524550 16
	for each in "${@:3}"; do record 80 0 "$(u64 "${each%%:*}")" "${each#*:}"; done
	for each in $1; do record 64 0 "$each" "$(u64 "$id")" && ((id++)); done
	printf %s "$2"
}

# LONG is the size of the writer's long.
file_mode() {
	local attrs each i map=0 data at
	read -ra attrs <<<"$1"
	data=$((104 + 104 * ${#attrs[@]}))
	for each in "${@:3}"; do map=$((map | 1 << ${each%%:*})); done
	u64 0x32454c4946524550 104 96 $((104 + 8 * ${#attrs[@]})) $((96 * ${#attrs[@]})) \
		"$data" $((${#2} / 2)) 0 0
	number "${LONG-8}" "$map"
	zeros $((32 - ${LONG-8}))
	for i in "${!attrs[@]}"; do u64 $((i + 1)); done
	for i in "${!attrs[@]}"; do printf %s "${attrs[i]}" && u64 $((104 + 8 * i)) 8; done
	printf %s "$2"
	at=$((data + ${#2} / 2 + 16 * ($# - 2)))
	for each in "${@:3}"; do
		each=${each#*:}
		u64 "$at" $((${#each} / 2))
		at=$((at + ${#each} / 2))
	done
	for each in "${@:3}"; do printf %s "${each#*:}"; done
}

# patch_at FILE OFFSET HEX
patch_at() {
	save patch.bytes "$3"
	dd if=patch.bytes of="$1" bs=1 seek="$2" conv=notrunc status=none
}
