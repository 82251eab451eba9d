/* The clock and the statistic that the benchmarks share. */
#ifndef TESTS_BENCH_TIMING_H
#define TESTS_BENCH_TIMING_H

#include <stdlib.h>
#include <time.h>

static inline double seconds_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static inline int compare_times(const void *left, const void *right)
{
	double a = *(const double *)left, b = *(const double *)right;

	return (a > b) - (a < b);
}

/* Sorts `times`. */
static inline double median(double *times, size_t count)
{
	qsort(times, count, sizeof(*times), compare_times);
	return (times[(count - 1) / 2] + times[count / 2]) / 2;
}

#endif
