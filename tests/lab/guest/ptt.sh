# shellcheck shell=dash
# The job of test-ptt.sh.
insmod /modules/ptt.ko

# record NAME OPTION...: into NAME.data, with packets numbered from 0.
record() {
	name=$1
	shift
	echo 0 >/sys/module/ptt/parameters/next
	try "$name" event-mon ptt record --device nvme0 -o "$name.data" "$@"
}

try list event-mon ptt list --json
try tune event-mon ptt tune qos_tx_np=2
try tuned grep -r . /sys/bus/event_source/devices/hisi_ptt0_2/tune
try_as_nobody tune-forbidden 'event-mon ptt tune qos_tx_p=0'

record million --json --ring 16 --format 8dw --type p -- traffic paced million.data
record overflow --ring 16 -- traffic overflow overflow.data
record duration --duration 0.2 -- sleep 60
record failing -- sh -c 'traffic send 10; exit 7'
record busy -- event-mon ptt record --device nvme0 -o second.data -- true
record counted -- event-mon stat -a -e cpu-clock -- traffic send 300000

echo precious >kept.data
record kept -- touch ran
try kept-forced event-mon ptt record --device nvme0 -o kept.data --force -- no-such-command
seq 100000 >replaced.data
record replaced --force -- traffic send 10

echo 0 >/sys/module/ptt/parameters/next
event-mon ptt record --device 85:02.0 -o interrupt.data 2>interrupt.err &
until [ -s interrupt.data ] || ! kill -0 $!; do sleep 0.1; done
traffic send 1000
kill -INT $!
wait $!
echo $? >interrupt.status

mkdir /small
mount -t tmpfs -o size=6m tmpfs /small
echo 0 >/sys/module/ptt/parameters/next
try full event-mon ptt record --device nvme0 -o /small/full.data -- traffic send 600000
cp /small/full.data .

echo 0 >/sys/module/ptt/parameters/next
try pipe sh -c 'event-mon ptt record --device nvme0 -o - -- sh -c "echo noise; traffic send 5000" |
	tee pipe.data | event-mon ptt decode --json -'

echo 0 >/sys/module/ptt/parameters/next
try redirected event-mon ptt record --device nvme0 -o - -- sh -c 'echo noise; traffic send 10'

try_as_nobody forbidden 'event-mon ptt record --device nvme0 -o forbidden.data -- touch ran'
echo 0 >/proc/sys/kernel/perf_event_paranoid
ulimit -l 8192
try_as_nobody memlock 'event-mon ptt record --device nvme0 -o memlock.data -- touch ran'
ulimit -l 17408
try_as_nobody modest 'event-mon ptt record --device nvme0 -o modest.data -- true'
