#!/usr/bin/env bash
# scripts/fetch-data, with the real apt on a repository of made-up kernels in a local directory.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

LISTS=tools/perf/pmu-events/arch

# A copy of the scripts in project/, and an apt that knows only repository/ and has no lists.
set_up() {
	command -v apt-get >/dev/null || skip "this system has no apt"
	mkdir -p project/data repository etc/apt.conf.d etc/sources.list.d etc/preferences.d
	cp -r "$ROOT/scripts" project/
	: >repository/Packages
	put etc/sources.list "deb [trusted=yes] copy:$PWD/repository ./"
	put apt.conf "Dir::Etc \"$PWD/etc\";"
	export APT_CONFIG=$PWD/apt.conf
}

# offer SERIES VERSION: adds linux-source-SERIES, whose one event list holds VERSION.
offer() {
	local name=linux-source-$1
	put "$name/$LISTS/x86/only-in-$1.json" "$2"
	put "$name/COPYING" licence
	put "$name/LICENSES/preferred/GPL-2.0" licence
	put "$name/kernel/fork.c" code
	mkdir -p "deb-$1/usr/src" "deb-$1/DEBIAN"
	chmod 755 "deb-$1/DEBIAN"
	tar -cJf "deb-$1/usr/src/$name.tar.xz" "$name"
	printf '%s\n' "Package: $name" "Version: $2" "Architecture: all" "Maintainer: test" \
		"Description: test" >"deb-$1/DEBIAN/control"
	dpkg-deb -b "deb-$1" "repository/$name.deb" >/dev/null
	printf '%s\n' "$(cat "deb-$1/DEBIAN/control")" "Filename: ./$name.deb" \
		"Size: $(stat -c %s "repository/$name.deb")" \
		"SHA256: $(sha256sum <"repository/$name.deb" | cut -c -64)" "" >>repository/Packages
}

files() {
	(cd project/data && find . -type f | sort | paste -sd ' ')
}

test_the_newest_kernel_gives_its_lists_its_licence_and_a_stamp() {
	set_up
	offer 6.9 6.9.3-1
	offer 6.12 1:6.12.122-1~deb12u1
	offer 6.1 6.1.197-1
	run 0 project/scripts/fetch-data
	equal "$(files)" "$(printf './vendor/linux/%s\n' COPYING LICENSES/preferred/GPL-2.0 \
		eventdb-source "$LISTS/x86/only-in-6.12.json" | paste -sd ' ')"
	equal "$(cat project/data/vendor/linux/eventdb-source)" $'name=linux\nversion=6.12.122'
}

test_a_second_fetch_replaces_the_first_and_keeps_the_users_files() {
	set_up
	offer 6.1 6.1.197-1
	run 0 project/scripts/fetch-data
	put project/data/vendor/mine.json '[]'
	offer 7.3 7.3.11-1
	run 0 project/scripts/fetch-data
	files >found
	has found only-in-7.3.json mine.json
	lacks found only-in-6.1.json
}

test_a_failed_download_leaves_the_earlier_data() {
	set_up
	offer 6.1 6.1.197-1
	run 0 project/scripts/fetch-data
	local before
	before=$(files)
	offer 7.3 7.3.11-1
	truncate -s 300 repository/linux-source-7.3.deb
	run 1 project/scripts/fetch-data
	has err "cannot download linux-source-7.3"
	equal "$(files)" "$before"
}

test_with_nothing_on_offer_it_says_what_to_do_and_leaves_no_directory() {
	set_up
	run 1 project/scripts/fetch-data
	has err "no linux-source package" "make VENDOR_DATA="
	equal "$(ls -A project/data)" ""
}

run_tests
