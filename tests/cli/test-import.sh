#!/bin/bash
# eventdb import: what it adds, and that nothing it does can lose a database.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=linux-tree.sh
. "$ROOT/tests/cli/linux-tree.sh"

EVENTS="SELECT cpu, name, config, source FROM events WHERE source != 'eventdb' ORDER BY cpu, name"

# t.db has A and B on Sapphire Rapids, and H on Haswell; before.db is a copy.
start() {
	spr_list "$(event A 1 '"BriefDescription": "From Linux"'), $(event B 2)"
	x86_list arch haswell GenuineIntel-6-3C a.json "$(event H 3)"
	generate
	cp t.db before.db
	put mine.json "[$(event MINE 0x42)]"
}

unchanged() {
	cmp before.db t.db
	equal "$(echo t.db*)" t.db
}

test_a_new_file_starts_as_the_installed_database() {
	put mine.json "[$(event MINE 0x42)]"
	run 0 eventdb import --db t.db --cpu hsw mine.json
	has out '1 added' 'Created t.db'
	run 0 eventdb sql --json 'SELECT count(*) + 1 n FROM event'
	rows 'SELECT count(*) FROM event' "$(jq .n out)"
	run 0 event-rmap --db t.db --cpu hsw --exact 0x42
	has out MINE
}

test_newer_data_replaces_its_source_for_the_cpus_it_covers() {
	start
	spr_list "$(event A 9), $(event C 4)"
	put arch/eventdb-source $'name=linux\nversion=9.9'
	run 0 eventdb import --db t.db --json arch
	json '[.source, .version, .added, .changed, .reencoded, .removed]' '["linux","9.9",1,1,1,1]'
	rows "$EVENTS" 'haswell|H|0x3|linux sapphirerapids|A|0x9|linux sapphirerapids|C|0x4|linux'
	rows "SELECT name, version FROM events WHERE name IN ('H', 'C') ORDER BY name" 'C|9.9 H|'
}

test_paths_come_from_stdin_too() {
	start
	run 1 eventdb import --db t.db - </dev/null
	run 0 eventdb import --db t.db --cpu spr - <<<mine.json
	rows "SELECT config FROM events WHERE name = 'MINE'" 0x42
	run 0 eventdb-gen --db t.db - <<<arch
	cmp before.db t.db
}

test_importing_twice_changes_nothing() {
	start
	run 0 eventdb import --db t.db arch
	unchanged
	run 0 eventdb import --db t.db --cpu spr mine.json
	cp t.db before.db
	run 0 eventdb import --db t.db --cpu spr mine.json
	has out '0 added' 'Nothing changed'
	unchanged
}

test_a_users_event_wins_and_outlives_vendor_updates() {
	start
	put mine.json "[$(event a 0x42)]"
	run 0 eventdb import --db t.db --cpu spr mine.json
	spr_list "$(event A 9)"
	run 0 eventdb import --db t.db arch
	rows "SELECT config, source FROM events WHERE name = 'A'" '0x42|user'
	rows "SELECT source, terms FROM claims WHERE name = 'A'" 'user|event=0x42 linux|event=0x9'
}

test_a_users_file_replaces_itself_and_no_other() {
	start
	put other/mine.json "[$(event OTHER 0x43)]"
	run 0 eventdb import --db t.db --cpu spr mine.json
	run 0 eventdb import --db t.db --cpu spr other/mine.json
	put mine.json "[$(event RENAMED 0x42)]"
	run 0 eventdb import --db t.db --cpu spr mine.json
	rows "SELECT name FROM events WHERE source = 'user'" 'OTHER RENAMED'
	put third.json "[$(event other 0x44)]"
	run 0 eventdb import --db t.db --cpu spr third.json
	rows "SELECT config FROM events WHERE name = 'OTHER'" 0x44
}

test_a_users_file_needs_a_cpu_and_on_a_hybrid_a_unit() {
	start
	run 1 eventdb import --db t.db mine.json
	has err mine.json --cpu
	run 1 eventdb import --db t.db --cpu adl mine.json
	has err MINE cpu_core
	run 1 eventdb import --db t.db --cpu saphirerapids mine.json
	has err sapphirerapids
	run 2 eventdb import mine.json
	unchanged
}

# is_refused CPU ENTRY TEXT
is_refused() {
	put mine.json "[$2]"
	run 1 eventdb import --db t.db --cpu "$1" mine.json
	has err "$3"
}

test_a_users_event_that_could_not_be_counted_as_meant_is_refused() {
	start
	is_refused spr "$(event 'MY EVENT' 1)" "a name with ' '"
	is_refused spr "$(event A 1 '"ConfigCode": "2"')" 'only one of EventCode'
	is_refused spr '{"EventName": "A", "ConfigCode": "0x1234", "UMask": "1"}' 'no UMask'
	is_refused spr "$(event A 1 '"Unit": "cpu_core"')" 'has no PMU cpu_core'
	is_refused adl "$(event A 1 '"Unit": "cpu_lowpower"')" 'has no PMU cpu_lowpower'
	is_refused adl "$(event A 1 '"Unit": "core"')" 'several kinds of core'
	unchanged
}

test_a_cpu_that_no_source_has_goes_by_its_id() {
	start
	run 0 eventdb import --db t.db --cpu GenuineIntel-19-7 mine.json
	put mine.json "[$(event MINE 0x43)]"
	run 0 eventdb import --db t.db --cpu GenuineIntel-19-7 mine.json
	run 0 eventdb list --db t.db --cpu GenuineIntel-19-7-2 --json
	json '.name + .config' MINE0x43
}

test_a_users_own_tables_are_kept() {
	command -v sqlite3 >/dev/null || skip "sqlite3 is not installed"
	start
	sqlite3 t.db "CREATE TABLE notes (text); INSERT INTO notes VALUES ('keep me')"
	chmod 640 t.db
	ln -s t.db link.db
	run 0 eventdb import --db link.db --cpu spr mine.json
	rows "SELECT text FROM notes, events WHERE name = 'MINE'" 'keep me'
	equal "$(stat -c %a t.db)" 640
}

test_bad_input_leaves_the_database_as_it_was() {
	start
	put wide.json "[$(event WIDE 0x100)]"
	run 1 eventdb import --db t.db --cpu spr mine.json wide.json
	has err wide.json WIDE 'does not fit'
	unchanged
	run 1 eventdb import --db new.db --cpu spr wide.json
	equal "$(echo new.db*)" 'new.db*'
}

test_a_file_that_is_no_database_is_not_overwritten() {
	start
	cp mine.json t.db
	cp mine.json before.db
	run 1 eventdb import --db t.db arch
	has err 't.db is not an eventdb database'
	unchanged
}

test_a_full_disk_leaves_the_database_as_it_was() {
	start
	(
		ulimit -f 16
		run 1 eventdb import --db t.db --cpu spr mine.json
	)
	has err 'cannot write t.db'
	unchanged
}

# signalled SIGNAL: an import gets it while it writes.
signalled() {
	put mine.json "[$(event MINE 0x42)]"
	cp "$BUILD/events.db" t.db
	cp t.db before.db
	eventdb import --db t.db --cpu hsw mine.json >out &
	until [ -e t.db.eventdb-tmp ] || ! kill -0 $! 2>/dev/null; do :; done
	kill "-$1" $! 2>/dev/null || true
	wait $! || true
	[ ! -s out ] || skip "the import ended before the signal came"
}

test_an_interrupted_import_leaves_nothing_behind() {
	signalled TERM
	unchanged
}

test_a_killed_import_leaves_the_database_usable() {
	signalled KILL
	cmp before.db t.db
	run 0 eventdb import --db t.db --cpu hsw mine.json
	equal "$(echo t.db*)" t.db
}

test_importers_take_turns_while_readers_go_on() {
	local pids=() n
	start
	for n in 1 2 3 4; do
		put $n.json "[$(event "N$n" "0x5$n")]"
		eventdb import --db t.db --cpu spr $n.json >/dev/null &
		pids+=($!)
		run 0 eventdb show --db t.db --cpu spr A
	done
	for n in "${pids[@]}"; do wait "$n"; done
	rows "SELECT name FROM events WHERE source = 'user'" 'N1 N2 N3 N4'
}

run_tests
