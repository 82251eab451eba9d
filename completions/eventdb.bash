# shellcheck shell=bash
# Completion for the eventdb tools. Each tool knows its own options, CPUs, PMUs and events.

_eventdb() {
	local line=${COMP_LINE:0:COMP_POINT} words last
	# Not COMP_WORDS: bash cuts those at '=' and ':', which event strings are full of.
	read -ra words <<<"${line//[\"\'\\]/}"
	[[ $line != *[[:space:]] ]] || words+=('')
	words=("${words[@]/#\~\//$HOME/}")
	last=${words[-1]}
	mapfile -t COMPREPLY < <("${1/#\~\//$HOME/}" --complete "${words[@]:1}" 2>/dev/null)
	# Bash replaces only the last of those cuts, which is $2.
	COMPREPLY=("${COMPREPLY[@]#"${last%"$2"}"}")
}

complete -o default -F _eventdb eventdb event-rmap event-mon eventdb-gen
