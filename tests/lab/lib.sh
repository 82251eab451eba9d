# shellcheck shell=bash
# Sourced by the lab's tests. Each boots one guest, which runs a job of guest/, and then checks
# what that job left behind. That and the guest's console are kept in $BUILD/lab.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../cli/lib.sh"

LAB=$BUILD/lab
LAB_CACHE=${LAB_CACHE:-$ROOT/data/lab}
LAB_TIMEOUT=${LAB_TIMEOUT:-300}
GUEST=$ROOT/tests/lab/guest
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT

# Both fill the guest's root, which is the current directory.
install_amd64() {
	cp "$BUILD/bin/event-mon" "$GUEST/traffic" opt/bin/
	cp -r "$BUILD/lib/eventdb" opt/lib/
	cp "$LAB"/module/*.ko modules/
	ldd opt/bin/event-mon opt/lib/eventdb/*.so | grep -o '[[:space:]]/[^ ]*' | sort -u |
		xargs cp --parents -t .
}

install_arm64() {
	cp "$LAB/arm64/event-mon" "$LAB/arm64/loop" opt/bin/
	mkdir lib
	cp /usr/aarch64-linux-gnu/lib/{ld-linux-aarch64.so.1,libc.so.6} lib/
}

# make_initrd ARCH JOB
make_initrd() (
	set -e
	mkdir -p "$SCRATCH"/root/{bin,dev,etc,opt/bin,opt/lib,out,proc,sys}
	cd "$SCRATCH/root"
	cp "$LAB_CACHE/$1/busybox" bin/
	cp -r "$LAB_CACHE/$1/modules" "$GUEST/init" .
	cp "$GUEST/$2.sh" job
	"install_$1"
	chmod -R a+rX .
	find . | cpio --quiet -o -H newc -R 0:0 >../initrd
)

# boot ARCH JOB CONSOLE QEMU OPTION...: the options attach the drive "results".
boot() {
	local arch=$1 job=$2 console=$3 log=$LAB/$2.log
	shift 3
	RESULTS=$LAB/results-$job
	rm -rf "$RESULTS"
	make_initrd "$arch" "$job"
	[ -s "$SCRATCH/initrd" ] || fail "cannot make the guest's files"
	truncate -s 256M "$SCRATCH/drive"
	timeout -k 5 "$LAB_TIMEOUT" "$@" -accel tcg -nodefaults -nic none -display none \
		-serial stdio -no-reboot -kernel "$LAB_CACHE/$arch/vmlinuz" \
		-initrd "$SCRATCH/initrd" -append "console=$console quiet panic=-1" \
		-drive "id=results,if=none,format=raw,cache=unsafe,file=$SCRATCH/drive" \
		</dev/null >"$log" 2>&1
	grep -q '^lab: done' "$log" || fail "the guest did not finish; $log ends:" "$(tail "$log")"
	mkdir "$RESULTS"
	tar -xf "$SCRATCH/drive" -C "$RESULTS" || fail "the guest left no results"
}

# One cycle for each instruction, so counts are exact.
boot_arm() {
	boot arm64 "$1" ttyAMA0 qemu-system-aarch64 -M virt -cpu neoverse-n1,pmu=on -m 512 \
		-icount shift=0,sleep=off -device nvme,drive=results,serial=lab
}

# Two sockets of two CPUs. Root ports: 17:00.0, 17:02.0, 85:02.0 with nvme0, and ae:01.0.
boot_x86() {
	local machine=(-M q35 -cpu Skylake-Server -m 1024 -smp '4,sockets=2,cores=2') node slot=0
	local place bus device
	for node in 0 1; do
		machine+=(-object "memory-backend-ram,id=memory$node,size=512M"
			-numa "node,memdev=memory$node,cpus=$((2 * node))-$((2 * node + 1))")
	done
	for place in 17:0 85:1 ae:1; do
		bus=${place%:*} node=${place#*:}
		machine+=(-device "pxb-pcie,id=bus$bus,bus=pcie.0,bus_nr=0x$bus,numa_node=$node")
	done
	for place in 17:0 17:2 85:2 ae:1; do
		bus=${place%:*} device=${place#*:} slot=$((slot + 1))
		machine+=(-device "pcie-root-port,id=port$slot,slot=$slot,bus=bus$bus,addr=$device")
		[ $slot = 3 ] || machine+=(-device "virtio-rng-pci,bus=port$slot")
	done
	boot amd64 "$1" ttyS0 qemu-system-x86_64 "${machine[@]}" \
		-device nvme,drive=results,serial=lab,bus=port3
}

# ran STATUS NAME: like run, for what the guest tried under that name.
ran() {
	cat "$RESULTS/$2.out" >out 2>/dev/null || true
	cp "$RESULTS/$2.err" err
	[ "$(cat "$RESULTS/$2.status")" = "$1" ] ||
		fail "$2: exit $(cat "$RESULTS/$2.status"), not $1" "$(head -n 20 out err)"
}

# near PERCENT "ACTUAL..." "EXPECTED...": each number is that close to its counterpart.
near() {
	awk -v percent="$1" -v actual="$2" -v expected="$3" 'BEGIN {
		count = split(expected, want)
		if (split(actual, got) != count)
			exit 1
		for (i = 1; i <= count; i++)
			if (got[i] !~ /^[0-9]/ || (got[i] - want[i]) ^ 2 > (want[i] * percent / 100) ^ 2)
				exit 1
	}' || fail "got:" "$2" "expected, within $1%:" "$3"
}

test_the_kernel_has_no_complaint() {
	! grep -E -C 10 'Call [Tt]race|BUG:' "$RESULTS/kernel.log"
}
