/* The places where a binary and its debug information may be. */
#include "eventdb/blocks/symbols.h"

#include <stdarg.h>

#include "eventdb/base/cleanup.h"
#include "eventdb/base/text.h"

#define DEBUG_ROOT "/usr/lib/debug"

struct search {
	const struct object *object;
	char id_path[2 * BUILD_ID_SIZE + 2]; /* "ab/cdef..." */
	struct binary *found;
	bool saw_other_build, is_out_of_memory;
};

static void PRINTF_LIKE(2) try_path(struct search *search, const char *format, ...)
{
	autofree char *path = NULL;
	va_list arguments;

	if (search->found)
		return;
	va_start(arguments, format);
	if (vasprintf(&path, format, arguments) < 0)
		path = NULL;
	va_end(arguments);

	const int result =
		path ? binary_open(path, &search->object->build_id, &search->found) : -ENOMEM;

	search->saw_other_build |= result == -ESTALE;
	search->is_out_of_memory |= result == -ENOMEM;
}

/* Ids have 8, 16 or 20 bytes, and recordings pad them with zeros. */
static void format_id_path(struct search *search)
{
	const uint8_t *bytes = search->object->build_id.bytes;
	size_t size = BUILD_ID_SIZE;

	while (size > 8 && load_u32(bytes + size - 4, false) == 0)
		size -= 4;
	for (size_t i = 0; i < size; i++)
		text_append(search->id_path, sizeof(search->id_path), i ? "%02x" : "%02x/",
			    bytes[i]);
}

static void try_kernel(struct search *search, const char *root, const char *release)
{
	try_path(search, "%s/vmlinux", root);
	if (!release)
		return;
	try_path(search, "%s" DEBUG_ROOT "/boot/vmlinux-%s", root, release);
	try_path(search, "%s" DEBUG_ROOT "/lib/modules/%s/vmlinux", root, release);
	try_path(search, "%s/lib/modules/%s/build/vmlinux", root, release);
	try_path(search, "%s/boot/vmlinux-%s", root, release);
}

static void find_program(const struct symbols *symbols, struct search *search, bool is_kernel)
{
	const char *path = search->object->path;

	if (is_kernel) {
		if (symbols->symfs)
			try_kernel(search, symbols->symfs, symbols->kernel_release);
		try_kernel(search, "", symbols->kernel_release);
	} else if (path[0] == '/') {
		if (symbols->symfs) {
			try_path(search, "%s%s", symbols->symfs, path);
			try_path(search, "%s/%s", symbols->symfs, object_name(search->object));
		}
		try_path(search, "%s", path);
	}
	if (symbols->home) {
		try_path(search, "%s/.debug/.build-id/%s/elf", symbols->home, search->id_path);
		try_path(search, "%s/.debug/.build-id/%s/vdso", symbols->home, search->id_path);
	}
}

static void try_debug(struct search *search, const char *root)
{
	try_path(search, "%s" DEBUG_ROOT "/.build-id/%s.debug", root, search->id_path);
	try_path(search, "%s" DEBUG_ROOT "%s.debug", root, search->object->path);
	try_path(search, "%s%s.debug", root, search->object->path);
}

static void find_debug(const struct symbols *symbols, struct search *search)
{
	if (symbols->symfs) {
		try_debug(search, symbols->symfs);
		try_path(search, "%s/%s.debug", symbols->symfs, object_name(search->object));
	}
	try_debug(search, "");
}

/* The kernel is loaded at a random address, which one symbol's recorded address gives away. */
static bool place_kernel(const struct history *history, struct object_files *files)
{
	uint64_t linked;

	if (!history->kernel_symbol || !history->kernel_symbol_address ||
	    !binary_address_of_symbol(files->program, history->kernel_symbol, &linked))
		return false;
	files->kernel_shift = history->kernel_symbol_address - linked;
	return true;
}

static int open_files(const struct symbols *symbols, uint32_t object, struct object_files *files)
{
	struct search search = { &symbols->history->objects.items[object] };

	files->state = BINARY_NO_BUILD_ID;
	if (!build_id_is_known(&search.object->build_id))
		return 0;
	format_id_path(&search);
	find_program(symbols, &search, object == KERNEL_OBJECT);
	files->program = take(search.found);
	if (!files->program)
		files->state = search.saw_other_build ? BINARY_DIFFERS : BINARY_MISSING;
	else if (object == KERNEL_OBJECT && !place_kernel(symbols->history, files))
		files->state = BINARY_UNPLACED;
	else
		files->state = BINARY_FOUND;
	if (files->state == BINARY_FOUND && !binary_has_lines(files->program))
		find_debug(symbols, &search);
	files->debug = search.found;
	return search.is_out_of_memory ? -ENOMEM : 0;
}

int symbols_describe(struct symbols *symbols, struct location location, struct place *place)
{
	*place = (struct place){ 0 };
	if (!symbols->files &&
	    !(symbols->files = calloc(symbols->history->objects.count, sizeof(*symbols->files))))
		return -ENOMEM;

	struct object_files *files = &symbols->files[location.object];

	if (files->state == BINARY_NOT_SOUGHT && open_files(symbols, location.object, files) < 0)
		return -ENOMEM;

	uint64_t address = location.offset - files->kernel_shift;

	if (files->state != BINARY_FOUND ||
	    (location.object != KERNEL_OBJECT &&
	     !binary_address_of_offset(files->program, location.offset, &address)))
		return 0;
	if (files->debug)
		binary_describe(files->debug, address, place);
	binary_describe(files->program, address, place);
	return 0;
}

void symbols_release(struct symbols *symbols)
{
	for (size_t i = 0; symbols->files && i < symbols->history->objects.count; i++) {
		binary_close(symbols->files[i].program);
		binary_close(symbols->files[i].debug);
	}
	free(symbols->files);
}
