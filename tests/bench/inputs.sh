# shellcheck shell=bash disable=SC2034,SC2154 # scripts/bench and its parts share their variables
# Sourced by scripts/bench: what the sections need, each made once below $work. A need_ function
# that cannot get it says that WHAT is skipped, and fails.

# unpack ARCHIVE DIR
unpack() {
	[ -d "$2" ] || { [ -f "$1" ] && mkdir -p "$2" && tar -xf "$1" -C "$2"; }
}

# need_snapshot WHAT: sets `snapshot` to the environment that points perf and eventdb at it.
need_snapshot() {
	if ! unpack "$machines/sapphirerapids.tar.xz" "$work/spr"; then
		skip "$1" "it needs sapphirerapids.tar.xz in --machines"
		return 1
	fi
	snapshot=("SYSFS_PATH=$work/spr" "PERF_CPUID=$(cat "$work/spr/cpuid")")
}

# need_archives WHAT NAME...: unpacks them below $work/vendor.
need_archives() {
	local name
	for name in "${@:2}"; do
		unpack "$archives/$name.tar.xz" "$work/vendor/$name" && continue
		skip "$1" "it needs $name.tar.xz in --archives"
		return 1
	done
}

# need_sample WHAT NAME: unpacks it to $work/NAME.data.
need_sample() {
	[ -f "$samples/$2.data.xz" ] && xz -dc "$samples/$2.data.xz" >"$work/$2.data" && return
	skip "$1" "it needs $2.data.xz in --samples"
	return 1
}

# need_kernel WHAT
need_kernel() {
	if [ -z "$kernel" ] &&
		"$ROOT/scripts/fetch-linux" "$work/linux" Makefile arch include scripts tools >/dev/null; then
		kernel=$work/linux
	fi
	[ -d "$kernel/tools/perf" ] && return
	skip "$1" "it needs a Linux source tree in --kernel"
	return 1
}

# need_jevents WHAT: sets `jevents` to the command, which can read only its own tree's `lists`.
need_jevents() {
	need_kernel "$1" || return
	lists=$kernel/tools/perf/pmu-events/arch
	jevents=("$(python3 -c 'import sys; print(sys.executable)')" -B "$lists/../jevents.py"
		all all "$lists" "$work/jevents.c")
}

# need_new_perf WHAT: perf 6.1 crashes on a large file of branch stacks.
need_new_perf() {
	[ -z "$new_perf" ] || return 0
	need_kernel "$1" && mkdir -p "$work/perf" || return
	echo "Building perf from $kernel" >&2
	if make -C "$kernel/tools/perf" -j"$(nproc)" O="$work/perf/" WERROR=0 NO_JEVENTS=1 \
		NO_LIBTRACEEVENT=1 NO_LIBPYTHON=1 NO_LIBPERL=1 NO_LIBBPF=1 perf >"$work/perf.log" 2>&1; then
		new_perf=$work/perf/perf
	else
		tail -n 5 "$work/perf.log" >&2
		skip "$1" "perf did not build; name a recent one with --new-perf"
		return 1
	fi
}

# multiply_lists TIMES DIR: the x86 lists, with that many differently named copies of every entry.
multiply_lists() {
	local file copy
	mkdir -p "$2/arch" && cp -rL "$lists/x86" "$2/arch/" || return
	for file in "$2"/arch/x86/*/*.json; do
		grep -Eq '"(Event|Metric)Name"' "$file" || continue
		for ((copy = 1; copy < $1; copy++)); do
			sed -E "s/\"((Event|Metric)Name|[A-Za-z]*Description)\": *\"/&C${copy}_/" "$file" \
				>"${file%.json}-$copy.json"
		done
	done
}

# make_large_machine DIR: Sapphire Rapids with 256 CPUs and 100 instances of one PMU.
make_large_machine() (
	mkdir -p "$1" && cd "$1" || exit
	# shellcheck source=../machines/lib.sh
	. "$ROOT/tests/machines/lib.sh"
	put ./cpuid GenuineIntel-6-8F-8
	sockets 0-63 64-127 128-191 192-255
	pmu cpu 4 format/event=config:0-7 format/umask=config:8-15
	for ((i = 0; i < 100; i++)); do
		pmu uncore_cha_$i $((20 + i)) cpumask=0,64,128,192 format/event=config:0-7 \
			format/umask=config:8-15,32-63 format/tid_en=config:16 format/edge=config:18 \
			format/inv=config:23 format/thresh=config:24-31 format/filter_tid5=config1:0-9
	done
)

# shuffled_lines COUNT FORMAT...: lines of stdin at random. Each goes through one of printf's formats,
# which is given the line's number too.
shuffled_lines() {
	awk -v count="$1" -v formats="${*:2}" '{ line[NR] = $0 } END {
		srand(1)
		kinds = split(formats, format)
		for (i = 1; i <= count; i++)
			printf format[i % kinds + 1] "\n", line[int(rand() * NR) + 1], i
	}'
}

# repeat_lines COUNT: that many lines, going round those of stdin.
repeat_lines() {
	awk -v count="$1" '{ line[NR] = $0 } END { for (i = 0; i < count; i++) print line[i % NR + 1] }'
}

# The text of a perf report, with a raw code on one line in 200.
report_text() {
	awk 'BEGIN {
		for (i = 0; i < 200; i++)
			printf "  %5.2f%%  server   libc.so.6   [.] 0x00007f3a%08x read_record_%d+0x%x r10\n",
				i / 7, i * 7919, i, i * 13
		print "# Samples: 12K of event r10e:u"
	}'
}
