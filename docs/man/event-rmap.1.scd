event-rmap(1)

# NAME

event-rmap - name the hardware event that a code stands for

# SYNOPSIS

*event-rmap* [_OPTION_...] _CODE_...

*event-rmap* [_OPTION_...] *--generic*

*event-rmap* [_OPTION_...] *--annotate* [_FILE_...]

*event-rmap* [_OPTION_...] *--live* [_CPULIST_]

*event-rmap* [_OPTION_...] *--recording* _FILE_

# DESCRIPTION

For each _CODE_, *event-rmap* prints the events that have exactly that code, then
the nearest ones with the fields that differ. It works offline, for any CPU from
any machine. An operand of *-* reads one operand a line from standard input.

A _CODE_ is hex (*0x1c3*), perf's raw form (*r1c3*), perf's terms
(*cpu/event=0xc3,umask=0x1/*), a manual's fields (*EventSel=C3H UMask=01H*,
*PMCx0C4*), an attr as perf or strace prints it, a name in any tool's spelling, a
generic event (*cycles*), or a whole *-e* list of them. Enable, interrupt and
privilege bits are set aside. Digits alone are read both as hex and as decimal,
and on AMD a bare number both as a config and as an event number.

# OPTIONS

*--pmu* _PMU_
	Take codes as this PMU's. The default is the core PMUs.

*--exact*
	Leave out near matches.

*--generic*
	List what the kernel programs for each generic event and sysfs alias.

*--annotate*
	Copy each _FILE_, or standard input, adding names beside the event codes.

*--live*
	Name what the counters of the logical CPUs in _CPULIST_ are programmed with
	now. It only reads, and needs the msr device and CAP_SYS_RAWIO.

*--msr-dir* _DIR_
	With *--live*, read _DIR_/_N_/msr in place of /dev/cpu/_N_/msr. A regular file
	there is a saved copy, with 8 bytes for each register.

*--recording* _FILE_
	Name the events of a perf.data file, by the CPU and PMU numbers stored in it.

*--cpu* _CPU_
	Answer for this CPU, by name or id. *all* groups every CPU by meaning.

*--sysfs* _DIR_
	Use another sysfs root.

*--db* _FILE_
	Answer from this database in place of the compiled table.

*--json*
	Print one JSON object a line for each match.

*--color* _WHEN_
	Use colour *always*, *never* or, with *auto*, on a terminal.

*--help*, *--version*
	Print the usage or the version.

# ENVIRONMENT

*PERF_CPUID*, *SYSFS_PATH* and *EVENTDB_DB* are the defaults of *--cpu*, *--sysfs*
and *--db*. *NO_COLOR* turns colour off.

# EXIT STATUS

0 if every code had a match, 1 if one had none or could not be read, and 2 for a
usage error. A near match counts, except under *--exact*.

# SEE ALSO

*eventdb*(1), *event-mon*(1), *perf-list*(1)
