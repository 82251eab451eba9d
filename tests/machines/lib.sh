# shellcheck shell=bash
# Builds pieces of a sysfs tree in the current directory.

put() {
	[ -d "${1%/*}" ] || mkdir -p "${1%/*}"
	printf '%s\n' "$2" >"$1"
}

# link FROM TO: a relative link, as sysfs has them. Both are paths from the root.
link() {
	local up=${1//[!\/]/}
	[ -d "${1%/*}" ] || mkdir -p "${1%/*}"
	ln -s "${up//\//../}$2" "$1"
}

# pmu NAME TYPE [FILE=TEXT...]
pmu() {
	local name=$1 file
	put "devices/$name/type" "$2"
	link "bus/event_source/devices/$name" "devices/$name"
	shift 2
	for file; do put "devices/$name/${file%%=*}" "${file#*=}"; done
}

# sockets CPULIST...: one range of CPUs for each socket.
sockets() {
	local socket=0 cpus cpu
	for cpus; do
		for ((cpu = ${cpus%-*}; cpu <= ${cpus#*-}; cpu++)); do
			put "devices/system/cpu/cpu$cpu/topology/physical_package_id" $socket
			put "devices/system/cpu/cpu$cpu/topology/die_id" 0
			put "devices/system/cpu/cpu$cpu/topology/die_cpus_list" "$cpus"
		done
		socket=$((socket + 1))
	done
	put devices/system/cpu/online "0-${cpus#*-}"
	pmu software 1
	pmu tracepoint 2
	pmu breakpoint 5
}

# pci PATH [CLASS]: a function at devices/PATH.
pci() {
	put "devices/$1/class" "${2:-0x010802}"
	link "bus/pci/devices/${1##*/}" "devices/$1"
}

port() {
	pci "$1" 0x060400
}

# named CLASS PATH: a device such as nvme0 or eth0 at devices/PATH.
named() {
	mkdir -p "devices/$2"
	link "class/$1/${2##*/}" "devices/$2"
}

# config ADDRESS OFFSET=DWORD...: little-endian values in a function's configuration space.
config() {
	local file=bus/pci/devices/$1/config pair value
	shift
	truncate -s 4096 "$file"
	for pair; do
		value=$((${pair#*=}))
		printf '%b' "$(printf '\\x%02x' $((value & 255)) $((value >> 8 & 255)) \
			$((value >> 16 & 255)) $((value >> 24)))" |
			dd of="$file" bs=1 seek=$((${pair%=*})) conv=notrunc status=none
	done
}

# midr CPU VALUE
midr() {
	put "devices/system/cpu/cpu$1/regs/identification/midr_el1" "$2"
}
