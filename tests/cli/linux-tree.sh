# shellcheck shell=bash
# Small trees in the form of Linux's pmu-events/arch, for the tests of the generator and of import.

# x86_list TREE TABLE ID FILE ENTRIES: one list, and its row in the map file.
x86_list() {
	put "$1/x86/$2/$4" "[$5]"
	echo "$3,v1.07,$2,core" >>"$1/x86/mapfile.csv"
}

# spr_list ENTRIES: the tree "arch", whose only list is Sapphire Rapids' pipeline.json.
spr_list() {
	rm -rf arch
	x86_list arch sapphirerapids GenuineIntel-6-8F pipeline.json "$1"
}

# event NAME CODE [MORE MEMBERS]
event() {
	printf '{"EventName": "%s", "EventCode": "%s"%s}' "$1" "$2" "${3:+, $3}"
}

# Makes t.db from the tree "arch".
generate() {
	run 0 eventdb-gen --db t.db arch
}

# rows QUERY EXPECTED: the rows from t.db, with '|' between cells and ' ' between rows.
rows() {
	equal "$(eventdb sql --db t.db "$1" | tail -n +2 | tr '\t' '|' | paste -sd ' ')" "$2"
}
