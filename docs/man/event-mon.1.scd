event-mon(1)

# NAME

event-mon - count hardware events, watch PCIe traffic, and read traces

# SYNOPSIS

*event-mon stat* [_OPTION_...] [[*--*] _COMMAND_...]++
*event-mon iostat* [_OPTION_...] [_DEV_...] [*--* _COMMAND_...]++
*event-mon ptt list*++
*event-mon ptt tune* [*--device* _DEV_] [_SETTING_[=_LEVEL_]...]++
*event-mon ptt record* [_OPTION_...] *--device* _DEV_ [*--* _COMMAND_...]++
*event-mon ptt decode* [_OPTION_...] _FILE_++
*event-mon ptt summary* [_OPTION_...] _FILE_++
*event-mon blocks* [_OPTION_...] _FILE_

# STAT

Counts events for _COMMAND_ and its children, or else for the whole system until
Ctrl-C. The report goes to standard error. With *--json* it goes to standard
output, and the command's own output to standard error.

A count that shared a counter is scaled up, and marked with the share of the time
that it ran. One that never ran is *<not counted>*. If the kernel may not be
counted, only user code is, and *:u* is added to the event. A raw code is shown
with every name that fits it.

*-e*, *--event* _EVENTS_
	Count the events of this perf event string. May be repeated. The default
	is a basic set, less what the machine lacks.

*-a*, *--all-cpus*
	Count the whole system.

*-C*, *--cpus* _LIST_
	Count on these logical CPUs, such as *0-3,8*.

*-p*, *--pid* _PIDS_
	Count these running processes, until they or _COMMAND_ end.

*-i*, *--no-inherit*
	Leave out new threads and children.

*--device* _DEV_
	Tie IIO events to a root bus or a device.

*-A*, *--per-cpu*
	Report each CPU of a system-wide count apart.

*--per-pmu*
	Report each PMU instance apart.

# IOSTAT

Shows inbound (DMA) and outbound (MMIO) read and write bandwidth for each IIO
stack of an Intel server, with the devices below it: once a second, or once for
the whole of _COMMAND_. A _DEV_ chooses rows. It is a root bus (*0000:17*), a PCI
address, a device (*nvme0n1*, *eth0*) or a stack (*uncore_iio_3*).

*-l*, *--list*
	Show the stacks and their devices, and count nothing.

*--by* *bus*|*port*
	Give a row to each root bus, or to each root port with its share of the
	link's capacity. The ports of a stack take turns on its counters.

# OPTIONS OF STAT AND IOSTAT

*-I*, *--interval* _MS_
	Report every _MS_ milliseconds.

*-n*, *--interval-count* _N_
	Stop after _N_ intervals.

*-x*, *--field-separator* _SEP_
	Print CSV.

*-o*, *--output* _FILE_
	Report to _FILE_, or with *-* to standard output.

*--append*
	Add to _FILE_ in place of replacing it.

# PTT

These work with HiSilicon's PCIe Tune and Trace units.

*ptt list* shows the PMUs, and the root ports and requesters that they trace.

*ptt tune* shows a PCIe core's weights and watermarks, or sets them to 0, 1 or 2
and reads them back.

*ptt record* writes the headers of a device's packets to a perf.data file, for a
time, for _COMMAND_, or until Ctrl-C.

*-d*, *--device* _DEV_
	A device, a root bus, or root ports with commas between. For *tune*, a
	PMU or a device on its PCIe core.

*--type* _TYPES_
	*p*, *np*, *cpl*, a list of them, or *all*, the default.

*--direction* _D_
	*inbound*, the default, *outbound*, or the driver's 0 to 3.

*--format* _SIZE_
	*4dw*, the default, or *8dw* for whole headers.

*-e*, *--event* _EVENT_
	A hisi_ptt event, in place of those three.

*-t*, *--duration* _S_
	Stop after this many seconds.

*-o*, *--output* _FILE_
	Where to write: *ptt.data* by default, or with *-* standard output.

*-f*, *--force*
	Replace the file if it exists.

*--ring* _MIB_
	The size of the kernel's ring, a power of two from 16.

*ptt decode* prints each packet of a recording or a raw trace. *ptt summary*
totals them by kind, requester, page and payload size. Both work on any machine,
and read standard input for a _FILE_ of *-*.

*--kind* _KINDS_
	Only *MWr*, *CplD* and so on, or *posted*, *non-posted* or *completion*.

*--requester* _IDS_
	Only these requesters, such as *01:00.0*.

*--address* _RANGES_
	Only _ADDRESS_, _FIRST_-_LAST_ or _FIRST_+_SIZE_.

*--raw* *4dw*|*8dw*
	The format of a raw trace. By default it is told from the start.

*--top* _N_
	For *summary*: show the _N_ busiest pages, and not ten.

# BLOCKS

Ranks the basic blocks of a *perf record -b* recording by their cycles.

*--top* _N_
	Show _N_ blocks. The default is 20 on a terminal, and otherwise all.

*--percent-limit* _P_
	Show blocks with at least _P_ percent of the cycles.

*--symfs* _DIR_
	Look for binaries below _DIR_ first.

# COMMON OPTIONS

*--cpu* _CPU_
	A CPU model, by name or id. Nothing is counted or traced for a model that
	is not the machine's own. Logical CPUs are chosen with *-C*.

*--sysfs* _DIR_
	Use another sysfs root.

*--db* _FILE_
	Take events from this database in place of the compiled table.

*--json*
	Print one JSON object a line.

*--color* _WHEN_
	Use colour *always*, *never* or, with *auto*, on a terminal.

*--help*, *--version*
	Print the usage or the version.

# ENVIRONMENT

*PERF_CPUID*, *SYSFS_PATH* and *EVENTDB_DB* are the defaults of *--cpu*, *--sysfs*
and *--db*. *NO_COLOR* turns colour off. *TMPDIR* is where a piped recording is
copied if it must be read twice.

# EXIT STATUS

That of _COMMAND_, if one ran to its end; 126 or 127 if it could not be run.
Otherwise 0 for success, 1 for a failure, and 2 for a usage error.

# EXAMPLES

```
event-mon stat -e cycles,instructions,r1c3 -- make
event-mon stat -a -A -I 1000 -e cas_count_read
event-mon iostat --by port
event-mon ptt record --device nvme0 -o - | event-mon ptt decode -
```

# SEE ALSO

*eventdb*(1), *event-rmap*(1), *libeventdb*(3), *perf-stat*(1), *perf_event_open*(2)
