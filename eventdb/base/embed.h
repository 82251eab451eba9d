/* Files of data/ as strings inside the program, so that an installed tool needs no path to them. */
#ifndef EVENTDB_BASE_EMBED_H
#define EVENTDB_BASE_EMBED_H

/* Defines `const char name[]` with the text of `path`, which is relative to the source root. */
#define EMBED_FILE(name, path)                                                                     \
	__asm__(".pushsection .rodata\n"                                                           \
		".globl " #name "\n"                                                               \
		".hidden " #name "\n" #name ":\n"                                                  \
		".incbin \"" path "\"\n"                                                           \
		".byte 0\n"                                                                        \
		".popsection");                                                                    \
	extern __attribute__((visibility("hidden"))) const char(name)[]

#endif
