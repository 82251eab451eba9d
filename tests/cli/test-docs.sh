#!/bin/bash
# Runs the examples of the README and docs/. A page's examples run in order, in one directory.
#
# In a ```console block, each "$ COMMAND" runs in a terminal of 80 columns. It must succeed, and print
# the words below it, if there are any: white space does not count, and "..." stands for anything.
# Each statement of a ```sql block runs through eventdb sql. Comments before a block adjust it:
#
#   <!-- setup: COMMAND -->          runs first, unseen, in the page's shell; it may export variables
#   <!-- example: WORD... -->        with any of
#       machine=NAME                 on that tree of tests/machines/build
#       status=N                     the commands exit with N
#       varies                       the output differs from run to run, so it is not compared
#       hardware                     it needs a PMU or privilege, so only its options are checked
#       file=NAME                    the block, of any language, is saved under that name
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

# The docs show Linux 6.12's lists, whose descriptions and counts other data need not share.
has_the_docs_data() {
	[ "$(eventdb sql "SELECT count(*) FROM sources UNION ALL
		SELECT count(*) FROM cpus WHERE name = 'clearwaterforest'" | tail -n 2 | paste -sd ' ')" = '2 0' ]
}

words() {
	tr -d ' \t\r\n'
}

# is_shown EXPECTED FILE. Dots are marked first, or a full stop on the line before would join them.
is_shown() {
	local gap=$'\1' expected actual piece
	expected=$(words <<<"${1//.../$gap}")
	actual=$(words <"$2")
	[[ $actual == "${expected%%"$gap"*}"* ]] || return 1
	[[ $expected == *"$gap"* ]] || [ "$actual" = "$expected" ] || return 1
	while [[ $expected == *"$gap"* ]]; do
		piece=${expected%%"$gap"*}
		expected=${expected#*"$gap"}
		[[ $actual == *"$piece"* ]] || return 1
		actual=${actual#*"$piece"}
	done
	[[ $actual == *"$expected" ]]
}

option() {
	[[ " $options " =~ \ $1(=([^ ]*))?\  ]] && echo "${BASH_REMATCH[2]}"
}

# The options of the first command of a pipeline, which --help parses and does not act on.
check_options() {
	local command=${1#sudo }
	command=${command%%#*}
	command=${command%%|*}
	command=${command%% -- *}
	run 0 eval "$command --help"
}

run_example() {
	local command=$1 expected=$2 machine status=0 wanted
	[ -n "$command" ] || return 0
	if option hardware >/dev/null; then
		check_options "$command"
		return
	fi
	machine=$(option machine) && command="export SYSFS_PATH=$BUILD/machines/$machine; $command"
	wanted=$(option status) || wanted=0
	NO_COLOR=1 SHELL=/bin/bash timeout 60 script -qec "stty cols 80; $command" /dev/null >.shown </dev/null || status=$?
	[ "$status" = "$wanted" ] || fail "exit $status, not $wanted: $1" "$(head -n 30 .shown)"
	if [ -n "$compare" ] && [ -n "$(words <<<"$expected")" ] && ! option varies >/dev/null; then
		is_shown "$expected" .shown || fail "$1 printed:" "$(head -n 60 .shown)" "and not:" "$expected"
	fi
}

run_block() {
	local language=$1 text=$2 line command='' expected='' file
	if file=$(option file); then
		printf '%s' "$text" >"$file"
	elif [ "$language" = sql ]; then
		while read -rd ';' command; do run 0 eventdb sql -- "$command"; done <<<"$text"
	elif [ "$language" = console ]; then
		while IFS= read -r line; do
			if [[ $line == '$ '* ]]; then
				run_example "$command" "$expected"
				command=${line#\$ } expected=''
			else
				expected+=$line$'\n'
			fi
		done <<<"$text"
		run_example "$command" "$expected"
	fi
}

run_page() {
	local line language='' text='' options='' compare=''
	! has_the_docs_data || compare=yes
	while IFS= read -ru 3 line; do
		if [ -n "$language" ] && [ "$line" = '```' ]; then
			run_block "$language" "$text"
			language='' text='' options=''
		elif [ -n "$language" ]; then
			text+=$line$'\n'
		elif [[ $line == '```'* ]]; then
			language=${line#???}
			language=${language:-text}
		elif [[ $line =~ ^\<!--\ setup:\ (.*)\ --\>$ ]]; then
			eval "${BASH_REMATCH[1]}"
		elif [[ $line =~ ^\<!--\ example:\ (.*)\ --\>$ ]]; then
			options=${BASH_REMATCH[1]}
		elif [[ $line =~ ^\ {4}(\$\ |(sudo\ )?(eventdb|eventdb-gen|event-rmap|event-mon)\ ) && $line != *[A-Z][A-Z][A-Z]* ]]; then
			fail "this example is in no console block, so nothing runs it:" "$line"
		fi
	done 3<"$ROOT/$1"
}

for page in $(cd "$ROOT" && grep -lE '^(```(console|sql)|    (\$|sudo|event[a-z-]*) )' README.md docs/*.md); do
	eval "test_the_examples_of_${page//[^A-Za-z]/_}_run() { run_page $page; }"
done

# Those that need a PMU or a file of the user's have only their options checked.
test_the_examples_of_help_and_of_the_manual_pages_run() {
	local command
	{
		all_commands | while read -r command; do $command --help | sed '1,/^Examples/d'; done
		sed -n '/^# EXAMPLE/,/^# SEE/p' "$ROOT"/docs/man/*.1.scd
	} | sed -En 's/^ *(perf [^|&]*(&1 \||&&) )?(event(db|db-gen|-rmap|-mon) )/\3/p' | sort -u >examples
	[ "$(wc -l <examples)" -ge 50 ] || fail "too few examples:" "$(cat examples)"
	while read -ru 3 command; do
		case $command in
		event-mon* | *.db\ * | *.txt | *--annotate) check_options "${command%%<*}" ;;
		*--cpu*) run 0 eval "$command" ;;
		*) run 0 eval "$command --sysfs \"\$BUILD/machines/sapphirerapids\"" ;;
		esac
	done 3<examples
}

test_every_link_leads_somewhere() {
	local page link file
	for page in "$ROOT"/*.md "$ROOT"/docs/*.md; do
		while read -r link; do
			file=$(dirname "$page")/${link%%#*}
			[[ $link != '#'* ]] || file=$page
			[ -e "$file" ] || fail "$page links to $link"
			[[ $link != *'#'* ]] || sed -n 's/^#* //p' "$file" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-' |
				grep -qxF -- "${link#*#}" || fail "$page links to $link, which has no such heading"
		done < <(grep -o ']([^):]*)' "$page" | sed 's/^..//; s/.$//')
	done
}

test_the_readme_lists_every_page() {
	local page
	for page in "$ROOT"/docs/*.md; do has "$ROOT/README.md" "(docs/${page##*/})"; done
}

run_tests
