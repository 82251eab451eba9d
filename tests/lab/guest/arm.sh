# shellcheck shell=dash
# The job of test-arm.sh.

# copies N: a list of that many instruction counts.
copies() {
	yes inst_retired:u | head -n "$1" | tr '\n' , | sed 's/,$//'
}

try six event-mon stat --json -e "$(copies 6)" -- loop
try twelve event-mon stat --json -e "$(copies 12)" -- loop
try twelve-text event-mon stat -e "$(copies 12)" -- loop
try intervals event-mon stat --json -I 50 -e "$(copies 12)" -- loop
try children event-mon stat --json -e instructions:u -- sh -c 'loop; loop; exit 3'
try raw event-mon stat -e r8:u -- loop
try defaults event-mon stat --json -- loop
try big-group event-mon stat -e "{$(copies 7)}" -- loop
try_as_nobody forbidden 'event-mon stat -e inst_retired -- loop'
echo 2 >/proc/sys/kernel/perf_event_paranoid
try_as_nobody user-only 'event-mon stat -e inst_retired -- loop'
