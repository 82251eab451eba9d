/* Draining a PTT ring and writing perf.data, with a ring in plain memory and perf as the reader. */
#include <endian.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "eventdb/trace/recorder.h"
#include "tests/support/machines.h"

#define RECORD_SIZE 16
#define RECORDS_PER_BLOCK (RING_BLOCK_SIZE / RECORD_SIZE)

struct fixture {
	struct perf_event_mmap_page control;
	struct recorder recorder;
	struct eventdb_machine *machine;
	struct eventdb_attrs *attrs;
	char directory[32], path[48];
	uint32_t sent, received;
	unsigned blocks_during_sink;
};

static int set_up(void **state)
{
	struct eventdb_resolve_options options = { sizeof(options), "eth0" };
	struct fixture *fixture = *state = calloc(1, sizeof(*fixture));

	assert_non_null(fixture);
	fixture->machine = machine_open("kunpeng");
	fixture->attrs = eventdb_attrs_new();
	assert_int_equal(
		eventdb_resolve(fixture->machine, "ptt_inbound", &options, fixture->attrs, NULL),
		0);
	fixture->recorder = (struct recorder){
		.event = eventdb_attrs_at(fixture->attrs, 0),
		.name = "ptt_inbound",
		.ring = { -1, &fixture->control, malloc(RING_MIN_SIZE), RING_MIN_SIZE },
		.writer = WRITER_INIT,
	};
	snprintf(fixture->directory, sizeof(fixture->directory), "/tmp/test-trace.XXXXXX");
	assert_non_null(mkdtemp(fixture->directory));
	snprintf(fixture->path, sizeof(fixture->path), "%s/ptt.data", fixture->directory);
	return 0;
}

static int tear_down(void **state)
{
	struct fixture *fixture = *state;

	writer_close(&fixture->recorder.writer);
	unlink(fixture->path);
	rmdir(fixture->directory);
	free(fixture->recorder.ring.data);
	eventdb_attrs_free(fixture->attrs);
	eventdb_machine_close(fixture->machine);
	free(fixture);
	return 0;
}

/* As the driver does: 4DW memory writes, here with their numbers for addresses. */
static void send_records(struct fixture *fixture, size_t count)
{
	for (; count; count--, fixture->control.aux_head += RECORD_SIZE) {
		uint32_t record[] = { htole32(0xc0000800), htole32(0x0101000f), 0,
				      htole32(fixture->sent++) };

		memcpy(fixture->recorder.ring.data + fixture->control.aux_head % RING_MIN_SIZE,
		       record, RECORD_SIZE);
	}
}

static int check_order(void *context, struct slice bytes, struct eventdb_error *error)
{
	struct fixture *fixture = context;
	uint32_t number;

	(void)error;
	for (; fixture->blocks_during_sink; fixture->blocks_during_sink--)
		send_records(fixture, RECORDS_PER_BLOCK);
	for (size_t at = 0; at < bytes.length; at += RECORD_SIZE) {
		memcpy(&number, bytes.start + at + RECORD_SIZE - sizeof(number), sizeof(number));
		assert_int_equal(le32toh(number), fixture->received++);
	}
	return 0;
}

static bool drain_finds_it_full(struct fixture *fixture)
{
	bool was_full = false;

	assert_int_equal(ring_drain(&fixture->recorder.ring, check_order, fixture, &was_full, NULL),
			 0);
	return was_full;
}

static void records_keep_their_order_across_the_end_of_the_ring(void **state)
{
	struct fixture *fixture = *state;

	for (size_t blocks = 0; blocks < 4; blocks++) {
		send_records(fixture, blocks * RECORDS_PER_BLOCK);
		assert_false(drain_finds_it_full(fixture));
		assert_false(ring_was_paused(&fixture->recorder.ring));
	}
	send_records(fixture, 2 * RECORDS_PER_BLOCK + 7);
	assert_true(ring_was_paused(&fixture->recorder.ring));
	assert_false(drain_finds_it_full(fixture));
	assert_int_equal(fixture->received, 8 * RECORDS_PER_BLOCK + 7);
}

static void a_ring_that_fills_during_a_slow_write_is_noticed(void **state)
{
	struct fixture *fixture = *state;

	send_records(fixture, RECORDS_PER_BLOCK);
	fixture->blocks_during_sink = 2;
	assert_false(drain_finds_it_full(fixture));
	fixture->blocks_during_sink = 2;
	assert_true(drain_finds_it_full(fixture));
}

static void records_that_the_driver_wrote_over_are_skipped(void **state)
{
	struct fixture *fixture = *state;

	send_records(fixture, 4 * RECORDS_PER_BLOCK + 5);
	fixture->received = 5;
	assert_true(drain_finds_it_full(fixture));
	assert_int_equal(fixture->received, fixture->sent);
}

static void begin_file(struct fixture *fixture, bool is_stream)
{
	unlink(fixture->path);
	assert_int_equal(writer_open(&fixture->recorder.writer, fixture->path, false, NULL), 0);
	fixture->recorder.writer.is_stream = is_stream;
	assert_int_equal(recorder_begin_file(&fixture->recorder, NULL), 0);
}

/* How many lines of its dump have `text`. A stream goes to its stdin. */
static unsigned count_in_perf_dump(const struct fixture *fixture, const char *text)
{
	autofree char *line = NULL;
	char command[128];
	unsigned count = 0;
	size_t size = 0;

	snprintf(command, sizeof(command),
		 fixture->recorder.writer.is_stream ? "cat %s | perf report -D -i - 2>&1"
						    : "perf report -D -i %s 2>&1",
		 fixture->path);

	FILE *dump = popen(command, "r"); /* NOLINT(cert-env33-c) */

	assert_non_null(dump);
	while (getline(&line, &size, dump) > 0)
		count += strstr(line, text) != NULL;
	assert_int_equal(pclose(dump), 0);
	return count;
}

static void need_perf(void)
{
	/* NOLINTNEXTLINE(cert-env33-c) */
	if (system("perf version 2>/dev/null | grep -Eq 'version ([6-9]|[1-9][0-9])'") != 0)
		skip();
}

static void perf_reads_a_file_and_a_stream_with_a_gap(void **state)
{
	struct fixture *fixture = *state;
	struct recorder *recorder = &fixture->recorder;

	need_perf();
	for (int is_stream = 0; is_stream < 2; is_stream++) {
		writer_close(&recorder->writer);
		begin_file(fixture, is_stream);
		/* A partial block before the trace is stopped is a pause. */
		send_records(fixture, 100);
		assert_int_equal(recorder_finish(recorder, NULL), 0);
		assert_int_equal(recorder_packets(recorder), 100);
		assert_int_equal(count_in_perf_dump(fixture, "Header DW3"), 100);
		assert_int_equal(count_in_perf_dump(fixture, "flags: 0x1 [T]"), 1);
	}
}

/* Returns how many records were kept of 5 and then 100, with room for `room` bytes of the 100. */
static uint64_t write_with_room_for(struct fixture *fixture, rlim_t room)
{
	struct recorder *recorder = &fixture->recorder;
	struct slice trace = { recorder->ring.data, 5UL * RECORD_SIZE };
	struct rlimit before;
	int result;

	writer_close(&recorder->writer);
	begin_file(fixture, false);
	assert_int_equal(writer_add(&recorder->writer, trace, NULL), 0);
	trace.length = 100UL * RECORD_SIZE;
	getrlimit(RLIMIT_FSIZE, &before);
	setrlimit(RLIMIT_FSIZE,
		  &(struct rlimit){ recorder->writer.length + room, before.rlim_max });
	result = writer_add(&recorder->writer, trace, NULL);
	setrlimit(RLIMIT_FSIZE, &before);
	assert_int_equal(result, -EFBIG);
	assert_int_equal(count_in_perf_dump(fixture, "Header DW3"), recorder_packets(recorder));
	return recorder_packets(recorder);
}

static void a_write_that_fails_keeps_every_record_that_fitted(void **state)
{
	struct fixture *fixture = *state;
	const rlim_t piece_header = 48;

	need_perf();
	signal(SIGXFSZ, SIG_IGN);
	send_records(fixture, 100);
	assert_int_equal(write_with_room_for(fixture, 0), 5);
	assert_int_equal(write_with_room_for(fixture, piece_header - 1), 5);
	assert_int_equal(write_with_room_for(fixture, piece_header + 9), 5);
	assert_int_equal(write_with_room_for(fixture, piece_header + 10UL * RECORD_SIZE + 9), 15);
}

static off_t size_of(const char *path)
{
	struct stat status;

	return stat(path, &status) < 0 ? -1 : status.st_size;
}

static void only_a_trace_that_has_begun_changes_the_directory(void **state)
{
	struct fixture *fixture = *state;
	struct writer *writer = &fixture->recorder.writer;

	assert_int_equal(writer_open(writer, fixture->path, false, NULL), 0);
	writer_close(writer);
	assert_int_equal(size_of(fixture->path), -1);

	begin_file(fixture, false);
	writer_close(writer);
	assert_int_equal(truncate(fixture->path, 12345), 0);
	assert_int_equal(writer_open(writer, fixture->path, false, NULL), -EEXIST);
	writer_close(writer);
	assert_int_equal(writer_open(writer, fixture->path, true, NULL), 0);
	writer_close(writer);
	assert_int_equal(size_of(fixture->path), 12345);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(records_keep_their_order_across_the_end_of_the_ring),
		TEST(a_ring_that_fills_during_a_slow_write_is_noticed),
		TEST(records_that_the_driver_wrote_over_are_skipped),
		TEST(perf_reads_a_file_and_a_stream_with_a_gap),
		TEST(a_write_that_fails_keeps_every_record_that_fitted),
		TEST(only_a_trace_that_has_begun_changes_the_directory),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
