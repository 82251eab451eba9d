/* What people call the rows of the table. */
#include "eventdb/decode/labels.h"

#include "eventdb/base/text.h"

struct slice cpu_short_name(const struct eventdb *db, const struct eventdb_cpu *cpu)
{
	struct slice first = { table_text(db, cpu->aliases), 0 };

	/* A listing asks for each event, and these few bytes are not worth a library call. */
	while ((unsigned char)*slice_end(first) > ' ' && *slice_end(first) != ',')
		first.length++;
	return first.length && *slice_end(first) != ' ' ? first
							: slice_of(table_text(db, cpu->name));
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
