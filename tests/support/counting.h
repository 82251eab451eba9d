/* Known work for tests that count on the running kernel. */
#ifndef TESTS_SUPPORT_COUNTING_H
#define TESTS_SUPPORT_COUNTING_H

#include "tests/support/machines.h"

void skip_unless_counting(void);

/* Two CPUs that the test may run on: the same one twice if there is no other. */
void find_two_cpus(int cpus[2]);
void move_to(int cpu);

/* Causes at least `count` page faults. */
void touch_pages(size_t count);

/* Uses this much CPU time. */
void spin(unsigned milliseconds);

#endif
