/* Lines of the form "key = value", as in a source's stamp and at the top of Linux's Makefile. */
#ifndef EVENTDB_IMPORT_SETTINGS_H
#define EVENTDB_IMPORT_SETTINGS_H

#include "eventdb/base/slice.h"

#define SETTING_SIZE 80

/* Looks at the start of the file `directory`/`name`. False if there is no such file or key. */
bool setting_read(struct slice directory, const char *name, const char *key,
		  char value[SETTING_SIZE]);

#endif
