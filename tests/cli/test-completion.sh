#!/usr/bin/env bash
# The completion files in real shells: a line is typed with a tab in it, and the shell says what
# the line then was.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

# completed SHELL LINE. zsh's zpty is the terminal; Ctrl-A goes to the start of the line.
completed() {
	rm -f line
	printf 'source %q\n' "$ROOT/completions/eventdb.bash" >bashrc
	# shellcheck disable=SC2016 # for zsh to expand
	printf 'bindkey -e; fpath=(%q $fpath); autoload compinit; compinit -uD\n' "$ROOT/completions" >.zshrc
	HOME=$PWD ZDOTDIR=$PWD INPUTRC=/dev/null TERM=dumb timeout 60 zsh -f -s "$@" <<-'END' >/dev/null
		zmodload zsh/zpty
		if [[ $1 = bash ]]; then zpty shell bash --rcfile bashrc; else zpty shell zsh -d; fi
		zpty -w shell 'echo ready-$((1 + 1))'
		zpty -r shell seen '*ready-2*'
		zpty -w shell "$2"$'\t\C-aecho >line \C-e; exit'
		zpty -r shell
	END
	cat line
}

completes_names() {
	equal "$(completed "$1" 'eventdb reso')" 'eventdb resolve'
	equal "$(completed "$1" 'event-rmap --cpu sapph')" 'event-rmap --cpu sapphirerapids'
	equal "$(completed "$1" 'eventdb list --cpu=spr --pmu=uncore_iio_')" \
		'eventdb list --cpu=spr --pmu=uncore_iio_free_running'
	equal "$(completed "$1" 'eventdb resolve --cpu skx cs:u,machine_clears.s')" \
		'eventdb resolve --cpu skx cs:u,machine_clears.smc'
	touch mine.db
	equal "$(completed "$1" 'eventdb list --db mi')" 'eventdb list --db mine.db'
}

test_bash_completes_commands_cpus_pmus_events_and_files() {
	command -v zsh >/dev/null || skip "zsh, which provides the terminal, is not installed"
	completes_names bash
}

test_zsh_completes_commands_cpus_pmus_events_and_files() {
	command -v zsh >/dev/null || skip "zsh is not installed"
	completes_names zsh
}

run_tests
