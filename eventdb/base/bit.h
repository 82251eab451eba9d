/* One bit of a 64-bit word. */
#ifndef EVENTDB_BASE_BIT_H
#define EVENTDB_BASE_BIT_H

#include <stdint.h>

#define BIT(n) ((uint64_t)1 << (n))

#endif
