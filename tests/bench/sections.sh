# shellcheck shell=bash disable=SC2034,SC2154 # scripts/bench and its parts share their variables
# Sourced by scripts/bench: the comparisons and their targets. A section is a function named
# section_NAME, and a word in SECTIONS.

SECTIONS=(lookup misses list library uncore large database queries commands streams generate sources
	scaling stat intervals blocks ptt)

# compiled_size WHAT OBJECT
compiled_size() {
	judge "$1" "$(size "$2" | awk 'END { print $4 }') / 1e6" " MB" '<=' 7
}

section_lookup() {
	near_empty "event-rmap --cpu hsw 0x1c3" 1.5 "$bin/event-rmap" --cpu hsw 0x1c3 && resident 4
	near_empty "event-rmap --cpu skx 0x1c3 (near only)" 1.5 "$bin/event-rmap" --cpu skx 0x1c3
	near_empty "eventdb resolve --cpu spr NAME" 1.5 \
		"$bin/eventdb" resolve --cpu spr BR_MISP_RETIRED.ALL_BRANCHES && resident 4
	near_empty "event-rmap 0x1c3, with other CPUs" 2 "$bin/event-rmap" 0x1c3
}

section_misses() {
	near_empty "eventdb resolve --cpu clx TYPO" - ! "$bin/eventdb" resolve --cpu clx br_misp_retierd.all_branches
	near_empty "eventdb show --cpu clx TYPO" - ! "$bin/eventdb" show --cpu clx br_misp_retierd.all_branches
	near_empty "event-rmap --cpu clx NEAR_CODE" - "$bin/event-rmap" --cpu clx 0x77fe
}

section_large() {
	local what="resolve on 100 PMU instances" name=unc_cha_clockticks
	local machine=("SYSFS_PATH=$work/large" PERF_CPUID=GenuineIntel-6-8F-8)
	make_large_machine "$work/large"
	race "$what" "${machine[@]}" "$bin/eventdb" resolve "$name" \
		:: "${machine[@]}" "$perf" stat -vv -e "$name" /bin/true &&
		faster "$what" 2 "perf stat -vv"
	near_empty "eventdb pmus, with those and 256 CPUs" - "${machine[@]}" "$bin/eventdb" pmus
}

section_list() {
	local what="eventdb list --pmu uncore_iio --cpu spr"
	need_snapshot "$what" &&
		race "$what" "${snapshot[@]}" "$bin/eventdb" list --pmu uncore_iio --cpu spr \
			:: "${snapshot[@]}" "$perf" list unc_iio &&
		faster "$what" 40 "perf list"
}

section_library() {
	measure "libeventdb" "$BUILD/bench/library" || return
	faster "name to attr" 10 libpfm4
	faster "code to names" 10 "libpfm4's name to attr" 4 1
	faster "terms and modifiers to attr" 5 libpfm4 2 3
}

section_generate() {
	local what="C table from jevents.py's own tree" newer=()
	compiled_size "compiled table" "$BUILD/obj/table.o"
	need_jevents "$what" || return
	need_archives "C table from Linux 7.3" linux-7.3-pmu-events &&
		newer=(:: "$bin/eventdb-gen" --c "$work/newer.c" "$work/vendor/linux-7.3-pmu-events")
	race "$what" "$bin/eventdb-gen" --c "$work/table.c" "$lists" :: "${jevents[@]}" "${newer[@]}" ||
		return
	faster "$what" 8 jevents.py
	[ ${#newer[@]} != 0 ] || return
	faster "C table from Linux 7.3" 8 "jevents.py on its own tree" 2 1
	cc -I"$ROOT" -I"$ROOT/include" -O2 -fPIC -c -o "$work/newer.o" "$work/newer.c" &&
		compiled_size "  compiled" "$work/newer.o"
}

section_sources() {
	local what="six sources to table and database" bin=$work/six/bin trees
	local names=(linux-7.3-pmu-events intel-perfmon arm-{data,telemetry,streamline} amd-codexl)
	need_archives "$what" "${names[@]}" || return
	trees=("${names[@]/#/$work/vendor/}")
	need_jevents "$what" &&
		race "$what" "$BUILD/bin/eventdb-gen" --c "$work/six.c" --db "$work/six.db" "${trees[@]}" \
			:: "${jevents[@]}" &&
		faster "$what" 1.25 "jevents.py on its own tree" && resident 128
	measure "building with six sources" make -s -C "$ROOT" -j"$(nproc)" O="$work/six" \
		VENDOR_DATA="${trees[*]}" || return
	echo "  With that table:"
	section_lookup
	section_database
	section_queries
}

# Ten times the data may cost twelve times as much.
section_scaling() {
	local what="ten times the data: time" generate=("$bin/eventdb-gen" --c "$work/x.c" --db "$work/x.db")
	need_jevents "$what" || return
	multiply_lists 1 "$work/once" && multiply_lists 10 "$work/tenfold" &&
		race "$what" "${generate[@]}" "$work/tenfold" :: "${generate[@]}" "$work/once" || return
	judge "$what" "${times[0]} / ${times[1]}" "x as much" '<=' 12 \
		"$(duration "${times[0]}"), once $(duration "${times[1]}")"
	memory_grows "ten times the data: memory" 12
}

section_database() {
	local db=$bin/../events.db
	near_empty "event-rmap --db FILE --cpu hsw 0x1c3" 20 "$bin/event-rmap" --db "$db" --cpu hsw 0x1c3
	near_empty "eventdb resolve --db FILE --cpu clx NAME" 20 \
		"$bin/eventdb" resolve --db "$db" --cpu clx BR_MISP_RETIRED.ALL_BRANCHES
	near_empty "event-rmap --db FILE --cpu all 0x1c3" - "$bin/event-rmap" --db "$db" --cpu all 0x1c3
}

section_uncore() {
	local what="eventdb resolve UNCORE_NAME" name=unc_iio_data_req_of_cpu.mem_read.part0
	need_snapshot "$what" &&
		race "$what" "${snapshot[@]}" "$bin/eventdb" resolve "$name" \
			:: "${snapshot[@]}" "$perf" stat -vv -e "$name" /bin/true &&
		faster "$what" 8 "perf stat -vv"
}

section_queries() {
	near_empty "event-rmap --cpu all 0x1c3" 10 "$bin/event-rmap" --cpu all 0x1c3
	near_empty "eventdb diff clx spr" 10 "$bin/eventdb" diff clx spr
	near_empty "eventdb search --cpu clx cache miss" 10 "$bin/eventdb" search --cpu clx cache miss
	near_empty "eventdb search --cpu all cache miss" 10 "$bin/eventdb" search --cpu all cache miss
	near_empty "eventdb list --cpu all" 10 "$bin/eventdb" list --cpu all
	near_empty "eventdb search --cpu all e" 10 "$bin/eventdb" search --cpu all e
}

section_commands() {
	local name=mem_load_retired.l3_miss
	near_empty "eventdb show --cpu clx NAME" - "$bin/eventdb" show --cpu clx $name
	near_empty "eventdb port --cpu clx --to spr NAME" - "$bin/eventdb" port --cpu clx --to spr $name
	near_empty "eventdb fit --cpu clx cycles NAME" - "$bin/eventdb" fit --cpu clx cycles $name
	near_empty "eventdb cpus" - "$bin/eventdb" cpus
	near_empty "eventdb info" - "$bin/eventdb" info
	near_empty "eventdb sql, one event" - "$bin/eventdb" sql \
		"SELECT * FROM events WHERE cpu LIKE 'cascadelakex' AND name LIKE '$name'"
}

section_streams() {
	local format
	"$bin/eventdb" list --cpu clx --pmu cpu --json |
		jq -r 'select(.config1 == "0x0").config[2:]' | grep -v 'b[7b]$' >"$work/exact"
	shuffled_lines 1000000 0x%s r%s r%s:u cpu/config=0x%s/ <"$work/exact" >"$work/codes"
	shuffled_lines 100000 cpu/config=0x%s,period=%d/ <"$work/exact" >"$work/distinct"
	for format in "" --json; do
		race "event-rmap $format" "<$work/codes" "$bin/event-rmap" --cpu clx $format - \
			:: "<$work/distinct" "$bin/event-rmap" --cpu clx $format - || continue
		judge "event-rmap ${format:+$format }- (exact codes)" "1 / ${times[0]}" " million/s" '>=' 2
		judge "  no two lines alike" "0.1 / ${times[1]}" " million/s" '>=' 2
	done
	report_text | repeat_lines 2000000 >"$work/report"
	race "event-rmap --annotate" "<$work/report" "$bin/event-rmap" --cpu skx --annotate &&
		throughput "event-rmap --annotate, r10 on every line" "$work/report" 500
	need_kernel "event-rmap --annotate, the kernel's tools/" || return
	find "$kernel/tools" -type f \( -name '*.[ch]' -o -name '*.txt' \) | sort | xargs cat >"$work/sources"
	race "event-rmap --annotate" "<$work/sources" "$bin/event-rmap" --cpu skx --annotate &&
		throughput "event-rmap --annotate, the kernel's tools/" "$work/sources" 500
}

section_stat() {
	local what="event-mon stat -- true" arguments=(stat -e 'task-clock,page-faults' -- /bin/true)
	race "$what" "$bin/event-mon" "${arguments[@]}" :: "$perf" "${arguments[@]}" &&
		faster "$what" 4.5 "perf stat"
}

# It takes 100 seconds.
section_intervals() {
	local what="100,000 intervals against 1,000: memory"
	local count=("$bin/event-mon" stat -I 1 -e 'task-clock,page-faults' -- /bin/sleep)
	RACE_SECONDS=0 race "$what" "${count[@]}" 100 :: "${count[@]}" 1 && memory_grows "$what" 1.1
}

# It writes 4.4 GB below TMPDIR.
section_blocks() {
	local what="event-mon blocks, 400 MB" size blocks=("$bin/event-mon" blocks)
	need_sample "$what" lbr-skx-3procs && need_new_perf "$what" || return
	for size in 400 4000; do
		"$BUILD/bench/repeat-recording" $size <"$work/lbr-skx-3procs.data" >"$work/$size.data"
	done
	race "$what" "${blocks[@]}" "$work/400.data" \
		:: "$new_perf" report --total-cycles --stdio -i "$work/400.data" &&
		faster "$what" 40 "perf report" && resident 32
	what="ten times the size: memory"
	RACE_SECONDS=0 race "$what" "${blocks[@]}" "$work/4000.data" :: "${blocks[@]}" "$work/400.data" &&
		memory_grows "$what" 1.1
	rm "$work"/{400,4000}.data
}

section_ptt() {
	local what="event-mon ptt decode, 64 MB" trace=$work/trace.data
	"$BUILD/bench/make-trace" 64 >"$trace"
	race "$what" "$bin/event-mon" ptt decode "$trace" :: "$perf" report -D -i "$trace" &&
		faster "$what" 25 "perf report -D"
	race "event-mon ptt summary" "$bin/event-mon" ptt summary "$trace" &&
		throughput "event-mon ptt summary" "$trace" 2000
}
