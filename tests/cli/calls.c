/* Preloaded into a tool, it counts allocations and reads, and prints both to descriptor 3. */
#include <stdio.h>
#include <sys/syscall.h>

/* Declared here, because the headers may define inline forms of what this file replaces. */
void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void *realloc(void *old, size_t size);
ssize_t read(int fd, void *buffer, size_t size);
long syscall(long number, ...);

void *glibc_malloc(size_t size) __asm__("__libc_malloc");
void *glibc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *glibc_realloc(void *old, size_t size) __asm__("__libc_realloc");

static unsigned long allocations, reads;

void *malloc(size_t size)
{
	allocations++;
	return glibc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
	allocations++;
	return glibc_calloc(count, size);
}

void *realloc(void *old, size_t size)
{
	allocations++;
	return glibc_realloc(old, size);
}

ssize_t read(int fd, void *buffer, size_t size)
{
	reads++;
	return syscall(SYS_read, fd, buffer, size);
}

static __attribute__((destructor)) void report(void)
{
	dprintf(3, "%lu %lu\n", allocations, reads);
}
