/* From the ring to the file, across stalls. */
#include "eventdb/trace/recorder.h"

#include "eventdb/device/ptt-config.h"

#define DEFAULT_RING_SIZE (128 * MIB)

int recorder_open(struct recorder *recorder, const struct eventdb_attr *event,
		  const struct recorder_options *options, struct eventdb_error *error)
{
	size_t size = options->ring_size;
	int result = render_for_perf(event, recorder->name, error);

	recorder->event = event;
	if (result < 0 || (result = ring_open(&recorder->ring, event, size ? size : RING_MIN_SIZE,
					      size ? size : DEFAULT_RING_SIZE, error)) < 0)
		return result;
	return writer_open(&recorder->writer, options->path, options->may_replace, error);
}

int recorder_start(struct recorder *recorder, struct eventdb_error *error)
{
	return ring_start(&recorder->ring, error);
}

int recorder_begin_file(struct recorder *recorder, struct eventdb_error *error)
{
	struct trace_identity identity = { .pmu = recorder->event->pmu,
					   .name = recorder->name,
					   .cpu_id = eventdb_machine_cpu_id(
						   attr_machine(recorder->event)),
					   .cpu = recorder->event->cpus[0] };
	int result = ring_attr(recorder->event, &identity.attr, error);

	return result < 0 ? result : writer_begin(&recorder->writer, &identity, error);
}

static int to_file(void *writer, struct slice bytes, struct eventdb_error *error)
{
	return writer_add(writer, bytes, error);
}

static int stop_and_drain(struct recorder *recorder, bool *was_full, struct eventdb_error *error)
{
	ring_stop(&recorder->ring);
	return ring_drain(&recorder->ring, to_file, &recorder->writer, was_full, error);
}

static int note_gap(struct recorder *recorder, bool was_full, struct eventdb_error *error)
{
	recorder->overflows += was_full;
	recorder->pauses += !was_full;
	return writer_mark_gap(&recorder->writer, error);
}

/* Enabling it again would not do: the driver needs a ring that stands at a whole block. */
static int restart(struct recorder *recorder, struct eventdb_error *error)
{
	size_t size = recorder->ring.size;

	ring_close(&recorder->ring);

	int result = ring_open(&recorder->ring, recorder->event, size, size, error);

	return result < 0 ? result : ring_start(&recorder->ring, error);
}

int recorder_drain(struct recorder *recorder, struct eventdb_error *error)
{
	bool was_full = false;
	int result = ring_drain(&recorder->ring, to_file, &recorder->writer, &was_full, error);

	if (result < 0 || (!was_full && !ring_was_paused(&recorder->ring)))
		return result;
	if ((result = stop_and_drain(recorder, &was_full, error)) < 0 ||
	    (result = note_gap(recorder, was_full, error)) < 0)
		return result;
	return restart(recorder, error);
}

int recorder_finish(struct recorder *recorder, struct eventdb_error *error)
{
	bool was_full = false, was_paused = ring_was_paused(&recorder->ring);
	int result = stop_and_drain(recorder, &was_full, error);

	if (result == 0 && (was_full || was_paused))
		result = note_gap(recorder, was_full, error);
	return result < 0 ? result : writer_finish(&recorder->writer, error);
}

void recorder_close(struct recorder *recorder)
{
	ring_close(&recorder->ring);
	writer_close(&recorder->writer);
}

uint64_t recorder_packets(const struct recorder *recorder)
{
	return recorder->writer.traced /
	       ptt_entry_size(ptt_config_split(recorder->event->config[0]).format);
}
