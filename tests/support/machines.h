/* What unit tests share: cmocka, and machines opened on the trees that tests/machines/build makes.
 */
#ifndef TESTS_SUPPORT_MACHINES_H
#define TESTS_SUPPORT_MACHINES_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <eventdb/eventdb.h>

/* The path of a tree, in a buffer that the next call reuses. */
const char *machine_tree(const char *name);

/* "skylakex" is that tree; "@skylakex" is that CPU with no sysfs. Fails the test if it cannot. */
struct eventdb_machine *machine_open(const char *name);

#endif
