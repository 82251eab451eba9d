/*
 * Reading vendor files into a catalog. import_paths() lists the files below some paths, and offers
 * the list to each dialect in turn. A dialect recognises its files by content, and takes them.
 */
#ifndef EVENTDB_IMPORT_IMPORT_H
#define EVENTDB_IMPORT_IMPORT_H

#include "eventdb/catalog/catalog.h"
#include "eventdb/table/table.h"

#define IMPORT_MAX_FILE_SIZE (64 << 20)
#define IMPORT_MAX_DEPTH 64	   /* of directories */
#define IMPORT_MAX_ENTRIES 1000000 /* of directories, in all */

/* A file that was named, or a .json, .xml or .csv file below a directory that was. */
struct found_file {
	const char *path;  /* absolute */
	const char *name;  /* the last part of `path` */
	const char *shown; /* for messages */
	bool was_named;	   /* so it is an error if no dialect takes it */
	bool is_taken;
};

/* Something that was changed or left out, for the summary. */
struct tally {
	const char *what;
	size_t count;
};

/* The caller sets the first group of members and zeroes the rest. */
struct import {
	struct catalog *catalog;
	bool keeps_origins; /* record where each user's file was */
			    /* Called before each file is read, and with NULL after the last. */
	void (*on_read)(void *context, const struct import *import, const struct found_file *file);
	void *context;

	struct catalog_cpu *cpu; /* import_choose_cpu()'s, for files that do not say; or NULL */
	const char *cpu_id;	 /* its id, if no source has it */
	struct arena arena;
	ARRAY(struct found_file) files; /* sorted by path; a directory's files are adjacent */
	size_t files_read;
	ARRAY(struct tally) tallies;
	const char *ignored_keys;      /* their tally, once there is one */
	const struct dialect *dialect; /* the one at work, and its tree once it has found one */
	struct catalog_source *source;
	const char *root;
	ARRAY(char) text;
};

struct dialect {
	const char *name;  /* the source's name: "linux" */
	const char *title; /* "Linux" */
	enum source_rank rank;
	/* Sets is_taken in the files that are its own, and adds their claims. */
	int (*import)(struct import *import, struct eventdb_error *error);
};

/* In the order that they get to choose files; ends with NULL. */
extern const struct dialect *const dialects[];

/* Finds the CPU that `spelling` means in `known`, or makes one for an x86 or Arm id that is new. */
int import_choose_cpu(struct import *import, const struct eventdb *known, const char *spelling,
		      struct eventdb_error *error);

/* Fails if the paths hold no event and no metric. */
int import_paths(struct import *import, const char *const *paths, size_t count,
		 struct eventdb_error *error);
void import_release(struct import *import);

/* Adds the events of data/events.tsv. */
int import_own_events(struct catalog *catalog, struct eventdb_error *error);

/* ---- For dialects ---- */

/* Whether a file's first 16 KiB have `needle`. False if it cannot be read. */
bool import_peek(const struct found_file *file, const char *needle);

/*
 * Takes a file and gives its text: without a BOM, followed by a NUL, and valid until the next call.
 * The message of a failure names the file.
 */
int import_read(struct import *import, struct found_file *file, struct slice *text,
		struct eventdb_error *error);

/* The listed file at `directory`/`relative`, or NULL. */
struct found_file *import_find(const struct import *import, struct slice directory,
			       const char *relative);

/* `suffix` is like ".json", and matches in any case. */
bool name_has_suffix(const char *name, const char *suffix);

/* A file's directory, without the last '/'. */
struct slice found_file_directory(const struct found_file *file);

/* The rest of a file's path after `directory`/, or NULL if it is not below that. */
const char *found_file_below(const struct found_file *file, struct slice directory);

/*
 * Declares that the dialect's tree is at `root`, before any import_add_file(). A second tree is
 * refused. `version` is what the files say, or NULL; then a stamp at or above the root is asked.
 */
int import_open_source(struct import *import, struct slice root, const char *version,
		       struct eventdb_error *error);

/* The file that claims come from: `path` within the source, and the list's own version or NULL. */
int import_add_file(struct import *import, const struct found_file *found, const char *path,
		    const char *version, struct catalog_file **file, struct eventdb_error *error);

/*
 * Counts under `what`, a literal that follows a number. Brackets hold what depends
 * on the number: "event[s] left out: [it has|they have] no code".
 */
void import_tally(struct import *import, const char *what, size_t count);

/* Counts an unknown key that cannot be part of an encoding. */
void import_ignore_key(struct import *import, const char *key);

/* The number of the line that `at` is on in `text`, from 1. */
size_t import_line_at(struct slice text, const char *at);

/* For import_paths(): fills in `files`. */
int import_list_files(struct import *import, const char *const *paths, size_t count,
		      struct eventdb_error *error);

#endif
