#!/bin/bash
# --db and eventdb sql.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=linux-tree.sh
. "$ROOT/tests/cli/linux-tree.sh"

# patch_header OFFSET BYTES: SQLite keeps user_version at 60 and application_id at 68.
patch_header() {
	printf '%b' "$2" | dd of=t.db bs=1 seek="$1" conv=notrunc status=none
}

test_the_database_gives_the_compiled_tables_output() {
	local command json status
	while read -r -a command; do
		for json in '' --json; do
			status=0
			"${command[@]}" $json >expected.out 2>expected.err || status=$?
			run $status "${command[@]}" $json --db "$BUILD/events.db"
			cmp expected.out out
			cmp expected.err err
		done
	done <<-END
		eventdb cpus
		eventdb pmus --cpu all
		eventdb pmus --cpu adl
		eventdb list --cpu all --pmu uncore_iio
		eventdb list --cpu n1
		eventdb search --cpu icx cache miss
		eventdb show --cpu spr tma_retiring inst_retired.any no.such
		eventdb resolve --cpu adl machine_clears.smc
		event-rmap --cpu skx 0x1c3 0x1b7
		event-rmap --cpu all 0x1c3
		event-rmap 0x1c3
	END
}

test_a_config_with_bit_63_survives() {
	put arch/riscv/mapfile.csv '0x489-0x8000000000000007-0x[[:xdigit:]]+,v1,sifive/bullet,core'
	put arch/riscv/sifive/bullet/a.json '[{"EventName": "FW", "ConfigCode": "0x8000000000000000"}]'
	generate
	rows "SELECT config FROM events WHERE name = 'fw'" 0x8000000000000000
	run 0 event-rmap --db t.db --cpu bullet --exact 0x8000000000000000
	has out FW
}

test_foreign_newer_and_broken_files_are_refused_by_name() {
	spr_list "$(event A 1)"
	generate
	cp t.db good.db
	patch_header 60 '\0\0\0\x09'
	run 1 eventdb list --db t.db --cpu spr
	has err 't.db has database version 9' newer
	patch_header 68 ABCD
	run 1 eventdb sql --db t.db 'SELECT 1'
	has err 't.db is not an eventdb database'
	head -c 20000 good.db >t.db
	run 1 event-rmap --db t.db --cpu spr 1
	has err t.db
	run 1 eventdb cpus --db absent.db
	has err absent.db 'No such file'
	[ ! -e absent.db ]
}

test_rows_that_do_not_fit_together_are_refused() {
	local edit
	command -v sqlite3 >/dev/null || skip "sqlite3 is not installed"
	spr_list "$(event A 1 '"BriefDescription": "Text"')"
	for edit in 'DELETE FROM prose' 'UPDATE event SET traits_id = 99' 'DELETE FROM layout' \
		'UPDATE pmu SET cpu_id = 9999' 'DELETE FROM cpu WHERE id = 0' 'UPDATE field SET word = 7'; do
		generate
		sqlite3 t.db "$edit"
		run 1 eventdb list --db t.db --cpu spr
		has err 't.db is damaged'
	done
}

test_sql_prints_tabs_in_a_pipe_and_typed_json() {
	run 0 eventdb sql "SELECT 1 a, 'x' || char(9) || 'y' b, NULL c"
	equal "$(cat out)" $'a\tb\tc\n1\tx y\t'
	run 0 eventdb sql --json "SELECT -1 \"a\"\"b\", 0.5 r, 'é' t, NULL n, x'00ff' h"
	json . '{"a\"b":-1,"r":0.5,"t":"é","n":null,"h":"00ff"}'
}

test_sql_searches_descriptions() {
	spr_list "$(event A 1 '"BriefDescription": "Branches that were mispredicted"'), $(event B 2)"
	generate
	rows "SELECT name FROM events
		WHERE description_id IN (SELECT rowid FROM prose_index('mispredict* branches'))" A
}

test_sql_writes_nothing() {
	local query
	spr_list "$(event A 1)"
	generate
	cp t.db before.db
	for query in 'DELETE FROM event' 'SELECT 1; DROP TABLE cpu' 'PRAGMA user_version = 5' \
		"COMMIT; VACUUM INTO 'made.db'" "COMMIT; ATTACH 'made.db' AS other"; do
		run 1 eventdb sql --db t.db "$query"
	done
	cmp before.db t.db
	[ ! -e made.db ]
}

test_sql_points_at_a_mistake() {
	run 1 eventdb sql 'SELECT nmae FROM events'
	has err 'no such column: nmae' '^~~~'
	run 2 eventdb sql
}

run_tests
