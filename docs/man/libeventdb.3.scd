libeventdb(3)

# NAME

libeventdb - hardware performance events by name and by code

# SYNOPSIS

*#include <eventdb/eventdb.h>*++
*#include <eventdb/monitor.h>*

cc ... $(*pkg-config --cflags --libs eventdb*)

# DESCRIPTION

The library holds every vendor's event table and needs only libc. The headers
give each call's contract.

*eventdb_builtin*()
	The table. It is immutable, and needs no set-up or release.

*eventdb_cpu_find*(), *eventdb_pmu_find*()
	A CPU by name or id, and one of its kinds of PMU.

*eventdb_cpu_at*(), *eventdb_pmu_at*(), *eventdb_event_at*()
	Iterate, until NULL.

*eventdb_lookup_name*(), *eventdb_lookup_code*()
	The events with a name, or with a config and config1. Neither allocates.

*eventdb_event_name*(), *eventdb_event_config*(), *eventdb_event_text*()
	What the vendor says of an event.

*eventdb_machine_open*(), *eventdb_machine_close*()
	This machine, a sysfs snapshot, or any CPU with no sysfs at all.

*eventdb_resolve*()
	Appends the attrs of a perf event string to a list from
	*eventdb_attrs_new*(), one for each PMU instance.

*eventdb_attr_export*()
	Fills a *struct perf_event_attr* of any published size.

_<eventdb/monitor.h>_ opens a list of attrs, reads it and scales the counts.

# RETURN VALUE

A call that can fail returns a negative errno. If its last argument is not
NULL, it is given a message, a hint, and the span of input at fault.

# THREADS

A database and a machine may be shared between threads. A list of attrs or a
monitor belongs to one thread at a time. The library keeps no writable global,
and never prints, exits, reads the environment or sets a signal handler.

# SEE ALSO

*eventdb*(1), *event-rmap*(1), *event-mon*(1), *perf_event_open*(2)
