/* Ties the IIO and PTT events of a string to the device that the caller named. */
#ifndef EVENTDB_DEVICE_BINDING_H
#define EVENTDB_DEVICE_BINDING_H

#include "eventdb/device/ptt.h"

/* Starts as { machine, device }. The device is looked for when an event first needs it. */
struct binding {
	struct eventdb_machine *machine;
	const char *device;
	bool is_used;

	struct ptt_target ptt;

	bool has_stack;
	int stack_number;
	int cpu; /* -1 if the stack was given by number, which leaves the die open */
	bool is_inferred;
	uint64_t parts; /* the ch_mask of its root ports; 0 for the whole stack */
	char bus[PCI_TEXT_SIZE], ports[8 * PCI_TEXT_SIZE];
};

/* 0 if the instance serves other devices, 1 if it serves this one or none at all, or an error. */
int binding_admits(struct binding *binding, const struct instance *instance,
		   struct eventdb_error *error);

/*
 * Finishes an attr on a PMU that binding_admits(). `given` has the config bits that the string's
 * own terms set. `binding` may be NULL: a PTT event is checked all the same.
 */
int binding_apply(struct binding *binding, const struct eventdb_machine *machine,
		  const struct instance *instance, uint64_t given, struct arena *strings,
		  struct eventdb_attr *attr, struct eventdb_error *error);

/* A device that no event took notice of is a mistake. */
int binding_check_used(const struct binding *binding, struct eventdb_error *error);

#endif
