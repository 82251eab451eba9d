eventdb-gen(1)

# NAME

eventdb-gen - turn vendors' event files into a C table and a database

# SYNOPSIS

*eventdb-gen* [*--c* _FILE_] [*--db* _FILE_] [*--cpu* _CPU_] _PATH_...

# DESCRIPTION

*eventdb-gen* reads the vendor files at any depth below each _PATH_, merges them
into one catalog, and ends with counts of what it read and left out. The build
runs it to make the table that is compiled into the tools and *libeventdb*(3).

It tells each file's dialect by its content: Linux's _pmu-events_ tree, Intel's
perfmon JSON, Arm's data and telemetry JSON, Arm's Streamline XML and AMD's
CodeXL XML. The same files give the same bytes, in any order of the paths. Two
trees of one source are refused. A _PATH_ of *-* reads paths from standard input.

A file named _eventdb-source_ at the top of a tree gives its source and version:

```
name=linux
version=6.12.122
```

To add events to a database that exists, use *eventdb import*.

# OPTIONS

*--c* _FILE_
	Write the C table.

*--db* _FILE_
	Write the SQLite database, which every tool takes with its own *--db*.

*--cpu* _CPU_
	The CPU of files that do not say, such as event lists of your own.

*--json*
	Print the counts as one JSON object.

*--help*, *--version*
	Print the options or the version.

With neither *--c* nor *--db*, the files are only checked. An output file is
replaced whole or not at all.

# EXIT STATUS

0 on success, 1 if a file is refused or cannot be written, 2 for a usage error.

# EXAMPLE

```
eventdb-gen --db events.db linux/tools/perf/pmu-events/arch
event-rmap --db events.db --cpu haswell 0x1c3
```

# SEE ALSO

*eventdb*(1), *event-rmap*(1), *libeventdb*(3)
