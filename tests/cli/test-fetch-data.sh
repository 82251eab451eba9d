#!/usr/bin/env bash
# scripts/fetch-data, with the real apt and git on made-up repositories in a local directory.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

LISTS=tools/perf/pmu-events/arch

# A copy of the scripts in project/, and an apt that knows only repository/ and has no lists.
set_up() {
	command -v apt-get >/dev/null || skip "this system has no apt"
	mkdir -p project/data repository etc/apt.conf.d etc/sources.list.d etc/preferences.d
	cp -r "$ROOT/scripts" project/
	cp "$ROOT/data/sources.tsv" project/data/
	: >repository/Packages
	put etc/sources.list "deb [trusted=yes] copy:$PWD/repository ./"
	put apt.conf "Dir::Etc \"$PWD/etc\";"
	export APT_CONFIG=$PWD/apt.conf GIT_ALLOW_PROTOCOL=file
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
	(cd project/data && find . -type f ! -name sources.tsv | sort | paste -sd ' ')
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
	offer 6.12 6.12.1-1
	run 0 project/scripts/fetch-data
	put project/data/vendor/mine.json '[]'
	offer 7.3 7.3.11-1
	run 0 project/scripts/fetch-data
	files >found
	has found only-in-7.3.json mine.json
	lacks found only-in-6.12.json
}

test_a_failed_download_leaves_the_earlier_data() {
	set_up
	offer 6.12 6.12.1-1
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
	equal "$(ls -A project/data)" sources.tsv
}

test_a_directory_that_was_not_fetched_is_never_replaced() {
	set_up
	offer 6.12 6.12.1-1
	put project/data/vendor/linux/mine.json '[]'
	run 1 project/scripts/fetch-data
	has err "data/vendor/linux was not fetched"
	equal "$(files)" ./vendor/linux/mine.json
}

EVENTS=CodeXL/Components/CpuProfiling/Data/Events/Public
WANTED="amd-codexl/$EVENTS/0x17_0x0.xml amd-codexl/LICENSE arm-data/cpus.json arm-data/pmu/a53.json
	arm-streamline/daemon/COPYING arm-streamline/daemon/pmus.xml arm-telemetry/data/pmu/cpu/n/n1.json
	intel-perfmon/SPR/events/core.json intel-perfmon/SPR/metrics/perf/spr.json
	intel-perfmon/mapfile.csv linux/COPYING linux/$LISTS/x86/skylake/cache.json"
UNWANTED="amd-codexl/$EVENTS/0x15_0x1.xml amd-codexl/$EVENTS/0x16_0x3.xml arm-data/README.md
	arm-streamline/daemon/main.cpp arm-streamline/daemon/tests/events.xml
	arm-telemetry/data/pmu/cmn/cmn-700.json intel-perfmon/scripts/config.json linux/kernel/fork.c"

# A repository for each source, whose pinned commit is no longer the newest, and the project's own
# sources.tsv pointed at them. The first address of each leads nowhere.
set_up_upstream() {
	local file name version licence revision paths
	export GIT_CONFIG_GLOBAL=$PWD/gitconfig GIT_ALLOW_PROTOCOL=file
	printf '[user]\nname = test\nemail = test@localhost\n[uploadpack]\nallowFilter = true\n' >gitconfig
	mkdir -p project/data
	cp -r "$ROOT/scripts" project/
	for file in $WANTED $UNWANTED; do put "upstream/$file" pinned; done
	grep '^[a-z]' "$ROOT/data/sources.tsv" | while IFS=$'\t' read -r name version licence revision _ paths; do
		(
			cd "upstream/$name"
			git init -q && git add . && git commit -qm pinned
			if [[ $revision = v* ]]; then git tag "$revision"; else revision=$(git rev-parse HEAD); fi
			git ls-files | xargs sed -i s/pinned/later/ && git commit -qam later
			printf '%s\t%s\t%s\t%s\t%s\t%s\n' "$name" "$version" "$licence" "$revision" \
				"file://$PWD/gone file://$PWD" "$paths"
		)
	done >project/data/sources.tsv
}

fetched() {
	(cd project/data/vendor && echo *)
}

test_upstream_gives_the_pinned_event_files_and_nothing_else() {
	set_up_upstream
	run 0 project/scripts/fetch-data --upstream
	cd project/data/vendor
	equal "$(grep -rlx pinned -- * | sort | xargs)" "$(xargs <<<"$WANTED")"
	equal "$(grep -rLx pinned -- * | sed 's|.*/||' | uniq -c | xargs)" "6 eventdb-source"
	equal "$(cat arm-streamline/eventdb-source)" $'name=arm-streamline\nversion=9.7.2'
}

test_choosing_sources_removes_those_fetched_before() {
	set_up_upstream
	run 0 project/scripts/fetch-data --upstream linux arm-data
	equal "$(fetched)" "arm-data linux"
	run 0 project/scripts/fetch-data --upstream --no-gpl
	equal "$(fetched)" "amd-codexl arm-data arm-telemetry intel-perfmon"
	run 2 project/scripts/fetch-data --upstream intel
	has err "no option or source 'intel'"
}

test_one_unreachable_source_leaves_all_the_earlier_data() {
	set_up_upstream
	run 0 project/scripts/fetch-data --upstream arm-data
	local before
	before=$(files)
	rm -rf upstream/amd-codexl
	run 1 project/scripts/fetch-data --upstream
	has err "cannot get amd-codexl"
	equal "$(files)" "$before"
}

test_a_kernel_older_than_the_corrections_gives_way_to_upstream() {
	set_up
	set_up_upstream
	offer 6.8.0 6.8.0-45.45
	run 0 project/scripts/fetch-data
	has err "only linux-source-6.8.0"
	has project/data/vendor/linux/eventdb-source version=7.3
}

test_without_apt_the_data_comes_from_upstream() {
	set_up_upstream
	mkdir bin
	local tool
	for tool in awk cat dirname find git grep mkdir mktemp mv rm tr; do
		ln -s "$(command -v "$tool")" bin/
	done
	run 0 env PATH="$PWD/bin" project/scripts/fetch-data
	equal "$(fetched)" "amd-codexl arm-data arm-streamline arm-telemetry intel-perfmon linux"
}

run_tests
