/* Sorted ranges of functions and of compilation units, searched by address. */
#include "eventdb/blocks/binary.h"

#include <elfutils/libdw.h>
#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <gelf.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "eventdb/base/cleanup.h"
#include "eventdb/base/order.h"

struct range {
	uint64_t start, size;
	const char *name; /* of a symbol */
	Dwarf_Off unit;	  /* or of a compilation unit's first entry */
	bool is_global;
};

typedef ARRAY(struct range) range_array;

struct binary {
	int fd;
	Elf *elf;
	Dwarf *dwarf;
	bool has_code;
	range_array symbols, labels, units;
};

DEFINE_CLEANUP(struct binary *, binary_close)

/* Of the names for one address, the best comes last, where a search ends. */
static int compare_ranges(const void *left, const void *right)
{
	const struct range *a = left, *b = right;

	if (a->start != b->start || !a->name)
		return COMPARE(a->start, b->start) ?: COMPARE(a->size, b->size);
	if (strspn(a->name, "_") != strspn(b->name, "_"))
		return COMPARE(strspn(b->name, "_"), strspn(a->name, "_"));
	return COMPARE(a->is_global, b->is_global) ?: strcmp(b->name, a->name);
}

static int add_range(range_array *ranges, struct range range)
{
	if (array_reserve(ranges, 1) < 0)
		return -ENOMEM;
	ranges->items[ranges->count++] = range;
	return 0;
}

static const struct range *find_range(const range_array *ranges, uint64_t address)
{
	const size_t after =
		first_not_before(i, 0, ranges->count, ranges->items[i].start <= address);
	const struct range *range = after ? &ranges->items[after - 1] : NULL;

	return range && address - range->start < range->size ? range : NULL;
}

static int read_symbol_table(struct binary *binary, Elf_Scn *section, size_t strings)
{
	Elf_Data *data = elf_getdata(section, NULL);
	GElf_Ehdr header;
	GElf_Sym symbol;
	/* A Thumb function's address has bit 0 set. */
	const uint64_t mode_bit = gelf_getehdr(binary->elf, &header) && header.e_machine == EM_ARM;

	for (int i = 0; data && gelf_getsym(data, i, &symbol); i++) {
		const int type = GELF_ST_TYPE(symbol.st_info);
		const bool is_function =
			(type == STT_FUNC || type == STT_GNU_IFUNC) && symbol.st_size;
		const struct range range = { symbol.st_value & ~mode_bit, symbol.st_size,
					     elf_strptr(binary->elf, strings, symbol.st_name),
					     .is_global =
						     GELF_ST_BIND(symbol.st_info) == STB_GLOBAL };

		if (symbol.st_shndx == SHN_UNDEF || !range.name || !range.name[0] ||
		    (!is_function && (type != STT_NOTYPE || !range.is_global)))
			continue;
		if (add_range(is_function ? &binary->symbols : &binary->labels, range) < 0)
			return -ENOMEM;
	}
	return 0;
}

static int read_sections(struct binary *binary)
{
	GElf_Shdr header;

	binary->has_code = true;
	for (Elf_Scn *section = NULL; (section = elf_nextscn(binary->elf, section));) {
		if (!gelf_getshdr(section, &header))
			continue;
		if (header.sh_type == SHT_NOBITS && (header.sh_flags & SHF_EXECINSTR))
			binary->has_code = false;
		if ((header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM) &&
		    read_symbol_table(binary, section, header.sh_link) < 0)
			return -ENOMEM;
	}
	array_sort(&binary->symbols, compare_ranges);
	return 0;
}

/* libdw's own search by address needs .debug_aranges, which clang does not write. */
static int read_units(struct binary *binary)
{
	Dwarf_Addr base, start, end;
	Dwarf_CU *unit = NULL;
	Dwarf_Die die;

	binary->dwarf = dwarf_begin_elf(binary->elf, DWARF_C_READ, NULL);
	while (binary->dwarf &&
	       dwarf_get_units(binary->dwarf, unit, &unit, NULL, NULL, &die, NULL) == 0) {
		for (ptrdiff_t at = 0;
		     die.addr && (at = dwarf_ranges(&die, at, &base, &start, &end)) > 0;) {
			const struct range range = { start, end - start,
						     .unit = dwarf_dieoffset(&die) };

			/* Code that the linker dropped is left at address 0. */
			if (start && start < end && add_range(&binary->units, range) < 0)
				return -ENOMEM;
		}
	}
	array_sort(&binary->units, compare_ranges);
	return 0;
}

static bool has_build_id(Elf *elf, const struct build_id *wanted)
{
	struct build_id id = { 0 };
	const void *bytes;
	const ssize_t size = dwelf_elf_gnu_build_id(elf, &bytes);

	if (size <= 0)
		return false;
	memcpy(id.bytes, bytes, MIN((size_t)size, sizeof(id.bytes)));
	return memcmp(&id, wanted, sizeof(id)) == 0;
}

int binary_open(const char *path, const struct build_id *build_id, struct binary **binary)
{
	struct stat status;

	/* The path comes from the recording, and merely opening a device or a FIFO has effects. */
	if (stat(path, &status) < 0 || !S_ISREG(status.st_mode))
		return -ENOENT;

	cleanup(binary_close_at) struct binary *opened = calloc(1, sizeof(*opened));

	if (!opened)
		return -ENOMEM;
	elf_version(EV_CURRENT);
	if ((opened->fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)) < 0 ||
	    !(opened->elf = elf_begin(opened->fd, ELF_C_READ_MMAP, NULL)) ||
	    elf_kind(opened->elf) != ELF_K_ELF)
		return -ENOENT;
	if (!has_build_id(opened->elf, build_id))
		return -ESTALE;
	if (read_sections(opened) < 0 || read_units(opened) < 0)
		return -ENOMEM;
	/* A profile may have more binaries than a process may have descriptors. */
	if (elf_cntl(opened->elf, ELF_C_FDREAD) == 0)
		close(take_fd(&opened->fd));
	*binary = take(opened);
	return 0;
}

void binary_close(struct binary *binary)
{
	if (!binary)
		return;
	dwarf_end(binary->dwarf);
	elf_end(binary->elf);
	close_at(&binary->fd);
	free(binary->symbols.items);
	free(binary->labels.items);
	free(binary->units.items);
	free(binary);
}

bool binary_has_lines(const struct binary *binary)
{
	return binary->units.count;
}

bool binary_address_of_offset(const struct binary *binary, uint64_t offset, uint64_t *address)
{
	GElf_Phdr segment;

	for (int i = 0; binary->has_code && gelf_getphdr(binary->elf, i, &segment); i++) {
		if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) &&
		    offset - segment.p_offset < segment.p_filesz) {
			*address = offset - segment.p_offset + segment.p_vaddr;
			return true;
		}
	}
	return false;
}

static const struct range *find_name(const range_array *ranges, const char *name)
{
	for (size_t i = 0; i < ranges->count; i++)
		if (strcmp(ranges->items[i].name, name) == 0)
			return &ranges->items[i];
	return NULL;
}

bool binary_address_of_symbol(const struct binary *binary, const char *name, uint64_t *address)
{
	const struct range *range =
		find_name(&binary->labels, name) ?: find_name(&binary->symbols, name);

	if (range)
		*address = range->start;
	return range;
}

void binary_describe(struct binary *binary, uint64_t address, struct place *place)
{
	const struct range *symbol = find_range(&binary->symbols, address);
	const struct range *unit = find_range(&binary->units, address);
	Dwarf_Line *line;
	Dwarf_Die die;
	int number;

	if (symbol && !place->symbol) {
		place->symbol = symbol->name;
		place->symbol_offset = address - symbol->start;
	}
	if (unit && !place->file && dwarf_offdie(binary->dwarf, unit->unit, &die) &&
	    (line = dwarf_getsrc_die(&die, address)) && dwarf_lineno(line, &number) == 0 &&
	    number > 0) {
		place->file = dwarf_linesrc(line, NULL, NULL);
		place->line = (unsigned)number;
	}
}
