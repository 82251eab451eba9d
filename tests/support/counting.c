/* Known work for tests that count on the running kernel. */
#include "tests/support/counting.h"

#include <sched.h>
#include <sys/mman.h>
#include <time.h>

#include "eventdb/base/cleanup.h"
#include "eventdb/monitor/refusal.h"

void skip_unless_counting(void)
{
	struct perf_event_attr attr = { .type = PERF_TYPE_SOFTWARE,
					.size = sizeof(attr),
					.exclude_kernel = 1 };
	int fd = perf_open(&attr, 0, -1, -1);

	close_at(&fd);
	if (fd < 0) {
		print_message("perf_event_open is not allowed here: %s\n", strerror(-fd));
		skip();
	}
}

void find_two_cpus(int cpus[2])
{
	static cpu_set_t allowed; /* as it was before any move_to() */
	int found = 0;

	if (!CPU_COUNT(&allowed))
		assert_int_equal(sched_getaffinity(0, sizeof(allowed), &allowed), 0);
	for (int cpu = 0; cpu < CPU_SETSIZE && found < 2; cpu++)
		if (CPU_ISSET(cpu, &allowed))
			cpus[found++] = cpu;
	cpus[1] = cpus[found - 1];
}

void move_to(int cpu)
{
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(cpu, &set);
	assert_int_equal(sched_setaffinity(0, sizeof(set), &set), 0);
}

void touch_pages(size_t count)
{
	size_t page = (size_t)sysconf(_SC_PAGESIZE);
	char *pages = mmap(NULL, count * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
			   -1, 0);

	assert_ptr_not_equal(pages, MAP_FAILED);
	madvise(pages, count * page, MADV_NOHUGEPAGE);
	for (size_t i = 0; i < count; i++)
		((volatile char *)pages)[i * page] = 1;
	munmap(pages, count * page);
}

void spin(unsigned milliseconds)
{
	clock_t end = clock() + (clock_t)milliseconds * (CLOCKS_PER_SEC / 1000);

	while (clock() < end)
		;
}
