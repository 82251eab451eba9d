/* Asking the processor, /proc or sysfs which CPU this is. */
#include "eventdb/machine/host.h"

#include "eventdb/base/cleanup.h"

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>

static void running_cpu_id(char id[CPU_ID_SIZE])
{
	unsigned vendor[3], signature, unused[3];

	/* In a VM each CPUID is a trip to the hypervisor, so the leaf count is not asked for. */
	__cpuid(0, unused[0], vendor[0], vendor[2], vendor[1]);
	__cpuid(1, signature, unused[0], unused[1], unused[2]);

	unsigned family = signature >> 8 & 0xf, model = signature >> 4 & 0xf;

	if (family == 0xf)
		family += signature >> 20 & 0xff;
	if (family >= 6)
		model |= signature >> 12 & 0xf0;
	snprintf(id, CPU_ID_SIZE, "%.12s-%u-%X-%X", (const char *)vendor, family, model,
		 signature & 0xf);
}

#elif defined(__powerpc__)

static void running_cpu_id(char id[CPU_ID_SIZE])
{
	unsigned long version;

	__asm__("mfspr %0, 287" : "=r"(version));
	snprintf(id, CPU_ID_SIZE, "0x%08lx", version);
}

#elif defined(__s390__) || defined(__riscv)

/* The word that follows the first `key` in a file. */
static const char *word_after(const char *path, const char *key, char word[32])
{
	autofclose FILE *file = fopen(path, "re");
	char line[512];

	while (file && fgets(line, sizeof(line), file)) {
		const char *at = strstr(line, key);

		if (at) {
			at += strlen(key);
			at += strspn(at, " \t:");
			snprintf(word, 32, "%.*s", (int)strcspn(at, " \n"), at);
			return word;
		}
	}
	return "0";
}

static void running_cpu_id(char id[CPU_ID_SIZE])
{
	char words[3][32];

#ifdef __s390__
	snprintf(id, CPU_ID_SIZE, "IBM,%s,0,%s,%s", word_after("/proc/sysinfo", "Type:", words[0]),
		 word_after("/proc/service_levels", "Counter facility: version=", words[1]),
		 word_after("/proc/service_levels", "authorization=", words[2]));
#else
	snprintf(id, CPU_ID_SIZE, "%s-%s-%s", word_after("/proc/cpuinfo", "mvendorid", words[0]),
		 word_after("/proc/cpuinfo", "marchid", words[1]),
		 word_after("/proc/cpuinfo", "mimpid", words[2]));
#endif
}

#else

static void running_cpu_id(char id[CPU_ID_SIZE])
{
	if (!host_arm_id(&(struct sysfs){ "/sys" }, 0, id))
		snprintf(id, CPU_ID_SIZE, "unknown");
}

#endif

static bool read_id(const struct sysfs *sysfs, const char *path, char id[CPU_ID_SIZE])
{
	char text[SYSFS_TEXT_SIZE];
	int length = sysfs_read(sysfs, text, NULL, "%s", path);

	if (length <= 0 || length >= CPU_ID_SIZE)
		return false;
	memcpy(id, text, (size_t)length + 1);
	return true;
}

bool host_arm_id(const struct sysfs *sysfs, int cpu, char id[CPU_ID_SIZE])
{
	char path[80];

	snprintf(path, sizeof(path), "devices/system/cpu/cpu%d/regs/identification/midr_el1", cpu);
	return read_id(sysfs, path, id);
}

/* An x86 tree tells its family and model, though not its stepping: "...ven0000fam0006mod008F:". */
static void correct_by_modalias(const struct sysfs *sysfs, char id[CPU_ID_SIZE])
{
	char text[SYSFS_TEXT_SIZE], model[CPU_ID_SIZE];
	uint64_t numbers[3];

	if (sysfs_read(sysfs, text, NULL, "devices/system/cpu/modalias") < 0)
		return;

	struct slice rest = slice_of(text);

	if (!slice_skip(&rest, "cpu:type:x86,") || rest.length < 21)
		return;
	for (size_t i = 0; i < 3; i++)
		if (slice_to_u64((struct slice){ rest.start + 7 * i + 3, 4 }, 16, &numbers[i]) < 0)
			return;

	const char *vendor = numbers[0] == 0   ? "GenuineIntel"
			     : numbers[0] == 2 ? "AuthenticAMD"
					       : "x86";
	int length = snprintf(model, sizeof(model), "%s-%u-%X", vendor, (unsigned)numbers[1],
			      (unsigned)numbers[2]);

	if (strncmp(id, model, (size_t)length) != 0 || id[length] != '-')
		memcpy(id, model, (size_t)length + 1);
}

void host_cpu_id(const struct sysfs *sysfs, bool is_snapshot, char id[CPU_ID_SIZE])
{
	if (is_snapshot && (read_id(sysfs, "cpuid", id) || host_arm_id(sysfs, 0, id)))
		return;
	running_cpu_id(id);
	if (is_snapshot)
		correct_by_modalias(sysfs, id);
}
