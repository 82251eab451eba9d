event-rmap(1)

# NAME

event-rmap - name the hardware event that a code stands for

# SYNOPSIS

*event-rmap* [_OPTION_...] _CODE_...

# DESCRIPTION

For each _CODE_, *event-rmap* prints the events that have exactly that code, then
the nearest ones with the fields that differ. It works offline, for any CPU from
any machine. An operand of *-* reads one operand a line from standard input.

A _CODE_ is hex (*0x1c3*), perf's raw form (*r1c3*) or perf's terms
(*cpu/event=0xc3,umask=0x1/*). Enable, interrupt and privilege bits are set
aside. On AMD, a bare number is read both as a config and as an event number.

# OPTIONS

*--pmu* _PMU_
	Take codes as this PMU's. The default is the core PMUs.

*--exact*
	Leave out near matches.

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
