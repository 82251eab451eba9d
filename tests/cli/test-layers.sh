#!/bin/bash
# The source keeps to the order of folders that docs/architecture.md gives.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

test_a_folder_includes_only_those_before_it() {
	local allowed=' ' folder used
	# shellcheck disable=SC2013,SC2016 # words are wanted, and the backquotes are Markdown's
	for folder in $(sed -n '/^| Folder /,/^$/s/^| \(`[^|]*\)|.*/\1/p' "$ROOT/docs/architecture.md" | tr -d '`,'); do
		allowed+="$folder "
		while read -r used; do
			[[ $allowed == *" $used "* ]] || fail "eventdb/$folder includes $used"
		done < <(sed -n 's,^#include "\(eventdb/\)\?\([a-z]*\)/.*,\2,p' "$ROOT/eventdb/$folder"/*.[ch])
	done
	for folder in "$ROOT"/eventdb/*/; do
		[[ $allowed == *" $(basename "$folder") "* ]] || fail "the page lacks $folder"
	done
}

run_tests
