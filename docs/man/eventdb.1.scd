eventdb(1)

# NAME

eventdb - browse, compare and resolve the hardware events of any CPU

# SYNOPSIS

*eventdb* _COMMAND_ [_OPTION_...] [_OPERAND_...]

# DESCRIPTION

*eventdb* answers from the CPU vendors' event lists, which are compiled into it. It needs no
privilege and no PMU, and answers for any CPU from any machine.

A terminal gets headings, wrapping and colour. A pipe gets every record whole, on one line. An
operand of *-* reads operands from standard input, one per line, and goes on past failures. Event
names are compared without case.

# COMMANDS

## list [--pmu PMU] [--metrics] [GLOB...]

Lists events with their codes and descriptions. A plain word matches any part of a name; a glob must
match all of it. If the machine's CPU has no such _PMU_ and none was named with *--cpu*, lists it
for the CPUs that have one.

*--pmu* _PMU_
	Only this kind of PMU. *uncore_iio*, *iio* and *uncore_iio_3* name the same kind, and *cpu*
	is every core PMU.

*--metrics*
	Lists metrics, by name or by group, in place of events.

## search [--pmu PMU] [--metrics] [--limit N] WORD...

Lists the events that have every word in their name or descriptions, best first. Each line of
standard input is a search of its own.

*-n*, *--limit* _N_
	Only the best _N_ names, or all for 0. The default is 15 on a terminal, and otherwise 0.

## show [--pmu PMU] NAME...

Shows an event's descriptions, bit fields, perf string, counters, errata, precision and source, or a
metric's formula and events.

## cpus [CPU...]

Lists the CPUs that have data. An operand is a CPU in any spelling, or part of a name.

## pmus [--pmu PMU] [PMU...]

Lists the CPU's kinds of PMU and their instances in sysfs. For one _PMU_, shows its terms and each
instance. Also shows the buses, ports and devices that each IIO stack and PTT PMU serves.

## info

Describes the machine and the data, and tries which classes of event the kernel lets this user
count.

## resolve [--device DEV] [--as FORM] SPEC...

Prints the *perf_event_attr* fields for each event of a perf event string, once for each PMU
instance.

*--device* _DEV_
	Ties IIO and PTT events to a root bus, a PCI address, or a block or network device.

*--as* *perf*|*raw*|*c*
	Prints a perf string that needs no event table, a raw code, or a C initialiser.

## port --to CPU [--as perf] EVENT...

Gives the counterpart on another CPU of each name, perf event string or code: *same*, *re-encoded*,
*renamed* (with the evidence; a guess is labelled) or *missing* (with the nearest events). Warns
when the old code means something else there. *--cpu* is the old CPU.

*--to* _CPU_
	The new CPU.

*--as* *perf*
	Prints only the replacement list for perf's *-e*.

## diff [--pmu PMU] OLD_CPU NEW_CPU

Lists the events that were re-encoded, removed and added.

## fit [OPTION...] EVENT...

Tells whether the events can be counted at once, and on which counters. If not, says why, splits
them into groups, and exits with 1. The defaults are this machine's set-up or, for another machine,
SMT on and the watchdog off.

*--smt-off*, *--smt-on*
	Whether SMT is off, which frees counters on some Intel cores.

*--nmi-watchdog*, *--no-nmi-watchdog*
	Whether the NMI watchdog holds a counter.

*--counters* _N_, *--fixed-counters* _N_
	A core has only so many general or fixed counters, as in a virtual machine.

## import --db FILE PATH...

Reads the vendor files below each _PATH_ into the database _FILE_. A new _FILE_ starts as a copy of
the installed database. *--cpu* names the CPU of a file that does not say.

## sql QUERY

Runs a read-only SQL query on the database.

# OPTIONS

Every command takes these, before or after its operands.

*--cpu* _CPU_
	Answers for this CPU: a name (*spr*, *"Sapphire Rapids"*, *zen4*), an id
	(*GenuineIntel-6-8F*, *0x41d40*), or *all*. The default is the machine's own.

*--sysfs* _DIR_
	Reads this sysfs root in place of _/sys_. With *--cpu*, it is taken to be that CPU's.

*--db* _FILE_
	Answers from this database in place of the compiled table.

*--json*
	Prints one JSON object per line, and nothing else on standard output.

*--color* _WHEN_
	*auto*, *always* or *never*.

*-h*, *--help*
	Shows the command's options and examples.

*--version*
	Shows the version.

# ENVIRONMENT

*PERF_CPUID*, *SYSFS_PATH*, *EVENTDB_DB*
	Defaults for *--cpu*, *--sysfs* and *--db*.

*NO_COLOR*
	Turns colour off.

# EXIT STATUS

0 if every operand had an answer, 1 if one had none or something failed, and 2 for a usage error.

# EXAMPLES

```
eventdb list --pmu uncore_iio
eventdb search --cpu zen4 mispredicted branches
eventdb show --cpu spr mem_load_retired.l3_miss
eventdb port --cpu skx --to spr 0x1c4
eventdb fit --cpu spr cycles mem_load_retired.l1_hit
eventdb resolve --cpu adl br_inst_retired.cond:u
```

# SEE ALSO

*event-rmap*(1), *event-mon*(1), *perf-list*(1), *perf_event_open*(2)
