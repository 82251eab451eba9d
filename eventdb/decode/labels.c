/* What people call the rows of the table. */
#include "eventdb/decode/labels.h"

#include "eventdb/base/text.h"

struct slice cpu_short_name(const struct eventdb *db, const struct eventdb_cpu *cpu)
{
	const char *aliases = table_text(db, cpu->aliases);
	struct slice first = slice_between(aliases, strchrnul(aliases, ','));

	if (!first.length || memchr(first.start, ' ', first.length))
		return slice_of(table_text(db, cpu->name));
	return first;
}

void source_label(const struct eventdb *db, const struct table_source *source,
		  char text[LABEL_SIZE])
{
	text[0] = '\0';
	text_append(text, LABEL_SIZE, "%s%s%s", table_text(db, source->title),
		    source->version ? " " : "", table_text(db, source->version));
}

void file_label(const struct eventdb *db, const struct table_file *file, char text[LABEL_SIZE])
{
	source_label(db, &db->sources[file->source], text);
	text_append(text, LABEL_SIZE, ", %s", table_text(db, file->path));
	if (file->version)
		text_append(text, LABEL_SIZE, " (%s)", table_text(db, file->version));
}
