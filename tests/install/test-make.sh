#!/usr/bin/env bash
# What make rebuilds, and what it refuses, on a vendor tree of one event.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

# vendor DIR EVENT
vendor() {
	put "$1/arch/x86/mapfile.csv" $'Family-model,Version,Filename,EventType\nGenuineIntel-6-3C,v1,haswell,core'
	put "$1/arch/x86/haswell/other.json" "[{ \"EventName\": \"$2\", \"EventCode\": \"0xc3\", \"UMask\": \"0x1\" }]"
}

# make_with STATUS DIR ARGUMENT...
make_with() {
	run "$1" make --no-print-directory -j"$(nproc)" -C "$ROOT" O="$STAGE/o" CFLAGS=-O0 \
		VENDOR_DATA="$PWD/$2" "${@:3}"
}

named() {
	"$STAGE/o/bin/event-rmap" --cpu haswell --exact --json 0x1c3 | jq -r .name
}

test_a_second_make_does_nothing() {
	vendor one FIRST
	make_with 0 one
	make_with 0 one
	equal "$(cat out err)" ""
}

test_the_table_follows_the_vendor_files_and_the_choice_of_them() {
	vendor old OLDER_FILES
	vendor one FIRST
	make_with 0 one
	equal "$(named)" FIRST
	vendor one EDITED
	make_with 0 one
	equal "$(named)" EDITED
	make_with 0 old
	equal "$(named)" OLDER_FILES
}

test_a_removed_product_is_made_again() {
	vendor one FIRST
	make_with 0 one
	rm "$STAGE/o/events.db" "$STAGE/o/bin/event-rmap"
	make_with 0 one
	run 0 "$STAGE/o/bin/event-rmap" --db "$STAGE/o/events.db" --cpu haswell --exact 0x1c3
}

test_missing_or_empty_data_stops_the_build() {
	make_with 2 absent
	has err "$PWD/absent"
	mkdir empty
	make_with 2 empty
	has err "$PWD/empty"
}

test_a_missing_package_is_named() {
	vendor one FIRST
	make_with 2 one O="$PWD/o" PKG_CONFIG="PKG_CONFIG_LIBDIR=$PWD pkg-config"
	has err json-c scripts/quickstart
}

test_the_source_tree_is_refused_as_the_output_directory() {
	make_with 2 one -n O=.
	has err "O must name"
}

run_tests
