/* The msr device, arch/x86/kernel/msr.c. */
#include "eventdb/decode/msr.h"

#include <endian.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *cure_for(int cause)
{
	switch (cause) {
	case ENOENT:
		return "load the driver with 'modprobe msr'; a container also needs the device passed in";
	case EACCES:
		return "the device belongs to root: run this with sudo";
	case EPERM:
		return "opening it takes CAP_SYS_RAWIO: run this with sudo, or give the container that capability";
	case ENXIO:
		return "that CPU is offline, or the msr driver is not loaded";
	default:
		return "";
	}
}

int msr_open(struct msr *msr, const char *directory, int cpu, struct eventdb_error *error)
{
	char path[PATH_MAX];
	struct stat status;

	snprintf(path, sizeof(path), "%s/%d/msr", directory, cpu);

	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK), cause = errno;

	if (fd < 0) {
		error_set_errno(error, -cause, "cannot open %s", path);
		error_hint(error, "%s", cure_for(cause));
		return -cause;
	}
	*msr = (struct msr){ fd, fstat(fd, &status) == 0 && S_ISREG(status.st_mode)
					 ? sizeof(uint64_t)
					 : 1 };
	return 0;
}

bool msr_read(const struct msr *msr, uint32_t number, uint64_t *value)
{
	uint64_t little;

	if (pread(msr->fd, &little, sizeof(little), (off_t)number * msr->stride) != sizeof(little))
		return false;
	*value = le64toh(little);
	return true;
}
