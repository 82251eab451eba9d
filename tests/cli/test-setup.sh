#!/usr/bin/env bash
# scripts/setup, on a PATH where stand-ins decide what is installed and who the user is.
# shellcheck disable=SC2016 # the stand-ins expand their own arguments
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

# stand_in NAME SCRIPT
stand_in() {
	put "bin/$1" "#!/bin/sh"$'\n'"$2"
	chmod +x "bin/$1"
}

# system UID: one with apt that lacks only libxml2.
system() {
	local tool
	for tool in cc git make scdoc xz true; do stand_in "$tool" :; done
	for tool in cat cut grep paste sh sort; do ln -s "$(command -v "$tool")" bin/; done
	stand_in pkg-config 'case $* in *libxml*) exit 1 ;; esac'
	stand_in apt-get 'echo "$*" >>apt.log'
	stand_in id "echo $1"
}

setup() {
	run "$1" env PATH="$PWD/bin" "$ROOT/scripts/setup" "${2:-build}" </dev/null
}

test_nothing_is_run_when_nothing_is_missing() {
	system 0
	stand_in pkg-config :
	setup 0
	[ ! -e apt.log ] || fail "apt was run"
	equal "$(cat out err)" ""
}

test_root_installs_only_what_is_missing() {
	system 0
	setup 0
	equal "$(cat apt.log)" $'update -qq\ninstall -y --no-install-recommends libxml2-dev -qq'
}

test_a_user_who_may_sudo_installs_through_it() {
	system 1000
	stand_in sudo 'echo "$*" >>sudo.log; shift; "$@"'
	setup 0
	has sudo.log "-n sh -c apt-get"
	has apt.log libxml2-dev
}

test_any_other_user_is_given_the_command() {
	system 1000
	stand_in sudo 'exit 1'
	setup 1
	has err "apt-get update && apt-get install -y --no-install-recommends libxml2-dev"
	[ ! -e apt.log ] || fail "apt was run"
}

test_without_apt_the_packages_are_named() {
	system 0
	rm bin/apt-get
	setup 1
	has err libxml2-dev "dnf install libxml2-devel"
}

test_an_unknown_group_is_refused() {
	system 0
	setup 1 biuld
	has err "no group 'biuld'" "bench build"
}

run_tests
