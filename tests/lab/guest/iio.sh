# shellcheck shell=dash
# The job of test-iio.sh.
insmod /modules/iio.ko

# flows DIE STACK PART INBOUND_READ INBOUND_WRITE OUTBOUND_READ OUTBOUND_WRITE, in MB/s
flows() {
	place="$1 $2 $3"
	shift 3
	for code in '83 4' '83 1' 'c0 4' 'c0 1'; do
		echo "$place $code ${1}000000" >/sys/module/iio/parameters/flow
		shift
	done
}

flows 0 1 0 100 200 30 40
flows 0 1 2 500 700 11 13
flows 1 1 2 1500 3000 50 70
flows 1 2 1 900 20 300 400

try list event-mon iostat --json --list
try total event-mon iostat --json -- sleep 3
try intervals event-mon iostat --json -I 2000 -- sleep 4.5
try ports event-mon iostat --json --by port -- sleep 3
try drive event-mon iostat --json nvme0 -- sleep 3
try stat event-mon stat --json -a -e unc_iio_data_req_of_cpu.mem_write.part2 -- sleep 3
try_as_nobody forbidden 'event-mon iostat -- true'
