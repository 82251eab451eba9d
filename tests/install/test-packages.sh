#!/usr/bin/env bash
# Installs the last commit from a clone, from the source package and from the .deb, removes the
# source trees, and uses what is left.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

if [ ! -e "$ROOT/.git" ]; then
	echo "ok - # SKIP the packages are tested from a git checkout"
	exit
fi
VERSION=$(eventdb --version | awk '{ print $2; exit }')
# The two trees differ in their path, in how they get the data, and in their umask and time zone.
clone=$STAGE/clone unpacked="$STAGE/with space/eventdb-$VERSION"

# Packs, installs and uninstalls the tree $1, into $STAGE/$2.
package_and_install() {
	mkdir "$STAGE/$2"
	build "$1" install PREFIX="$STAGE/$2/prefix"
	build "$1" dist
	cp "$1/build/eventdb-$VERSION.tar.gz" "$STAGE/$2/source.tar.gz"
	command -v dpkg-shlibdeps >/dev/null || return 0
	build "$1" deb
	cp "$1"/build/eventdb_"$VERSION"_*.deb "$STAGE/$2/eventdb.deb"
}

git clone -q "file://$ROOT" "$clone" 2>/dev/null || fail "cannot clone $ROOT"
build "$clone" VENDOR_DATA="$DATA"
package_and_install "$clone" clone-made
[ ! -e "$clone/data/vendor" ] || fail "installing fetched other data than was built"
for target in install uninstall; do
	build "$clone" "$target" DESTDIR="$STAGE/root" PREFIX=/opt/e LIBDIR=/opt/e/lib/some-arch
	cp -a "$STAGE/root" "$STAGE/after-$target"
done
touch "$clone/build/mine"
build "$clone" clean
ls -A "$clone/build" >"$STAGE/after-clean"
rm -rf "$clone"

mkdir "$STAGE/with space"
tar -xf "$STAGE/clone-made/source.tar.gz" -C "$STAGE/with space"
rm "$unpacked/scripts/fetch-linux" # so that the build can only be offline
(umask 077 && export TZ=Asia/Tokyo && package_and_install "$unpacked" tarball-made) || exit
rm -rf "$unpacked"

# works PREFIX LIBDIR [SYSROOT]
works() {
	run 0 "$1/bin/event-rmap" --cpu haswell 0x1c3
	has out MACHINE_CLEARS.CYCLES
	run 0 "$1/bin/eventdb" list --pmu uncore_iio
	has out UNC_IIO_CLOCKTICKS
	# Through a link, as from ~/bin.
	ln -s "$1/bin/eventdb" linked
	run 0 ./linked sql --json 'SELECT count(*) > 1000 AS many FROM events'
	json .many 1
	run 0 "$1/bin/event-rmap" --db "$1/share/eventdb/events.db" --cpu haswell 0x1c3
	has out MACHINE_CLEARS.CYCLES

	cat >main.c <<-'END'
		#include <eventdb/eventdb.h>
		#include <stdio.h>
		int main(void)
		{
			const struct eventdb_cpu *cpu;
			return eventdb_cpu_find(eventdb_builtin(), "spr", &cpu, NULL) ||
			       puts(eventdb_cpu_name(eventdb_builtin(), cpu)) < 0;
		}
	END
	local flags
	read -ra flags < <(PKG_CONFIG_LIBDIR=$2/pkgconfig PKG_CONFIG_SYSROOT_DIR=${3-} \
		PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1 pkg-config --cflags --libs eventdb)
	cc -o shared main.c "${flags[@]}"
	equal "$(LD_LIBRARY_PATH=$2 ./shared)" sapphirerapids
	cc -static -o static main.c "${flags[@]}"
	equal "$(./static)" sapphirerapids
}

test_an_install_from_a_clone_works() {
	works "$STAGE/clone-made/prefix" "$STAGE/clone-made/prefix/lib"
}

test_an_install_from_the_source_package_works_and_is_readable_by_all() {
	works "$STAGE/tarball-made/prefix" "$STAGE/tarball-made/prefix/lib"
	equal "$(find "$STAGE/tarball-made/prefix" ! -perm -o=r)" ""
}

test_the_unpacked_deb_works_and_names_its_dependencies() {
	[ -e "$STAGE/clone-made/eventdb.deb" ] || skip "dpkg-dev is not installed"
	dpkg-deb -x "$STAGE/clone-made/eventdb.deb" root
	works "$PWD/root/usr" "$PWD/root/usr/lib/$(cc -print-multiarch)" "$PWD/root"
	dpkg-deb -f "$STAGE/clone-made/eventdb.deb" Depends >depends
	has depends libc6 libsqlite3-0 libjson-c libxml2
}

test_destdir_and_libdir_are_honoured() {
	local prefix=$STAGE/after-install/opt/e tool
	works "$prefix" "$prefix/lib/some-arch" "$STAGE/after-install"
	for tool in "$prefix"/bin/*; do
		has "$prefix/share/man/man1/${tool##*/}.1" .TH
		has "$prefix/share/bash-completion/completions/${tool##*/}" "${tool##*/}"
		has "$prefix/share/zsh/site-functions/_eventdb" "${tool##*/}"
	done
	has "$prefix/share/man/man3/libeventdb.3" eventdb_resolve
	has "$prefix/share/doc/eventdb/copyright" "Permission is hereby granted"
}

test_uninstall_leaves_no_file() {
	equal "$(cd "$STAGE/after-uninstall" && find . ! -type d -o -name '*eventdb*')" ""
}

test_clean_removes_only_what_was_built() {
	equal "$(cat "$STAGE/after-clean")" mine
}

test_two_builds_give_the_same_bytes() {
	diff -rq -x eventdb.pc "$STAGE"/{clone,tarball}-made/prefix
	[ ! -e "$STAGE/clone-made/eventdb.deb" ] || cmp "$STAGE"/{clone,tarball}-made/eventdb.deb
}

run_tests
