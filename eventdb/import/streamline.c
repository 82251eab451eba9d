/*
 * Arm Streamline (gator's daemon/ directory): pmus.xml, and beside it files of events.
 *
 *   <category counter_set="CCI_400_cnt">
 *     <option_set name="Manager"> <option event_delta="0xa0" name="M0"/> </option_set>
 *     <event event="0x14" option_set="Manager" title="CCI-400" name="Retry fetch" description/>
 *
 * `event`, plus an option's delta, is the whole of config. There are no mnemonics.
 */
#include "eventdb/import/streamline.h"

#include <inttypes.h>

#include "eventdb/base/text.h"
#include "eventdb/import/label.h"
#include "eventdb/import/sources.h"

/* A set's events are multiplied by its options and by its PMUs. */
#define MAX_EVENTS 250000
#define MAX_OPTION_SETS 64 /* in one category */

/* Those after the first six say how Streamline draws the event. */
static const char event_attributes[] =
	"event option_set counter title name description units class display multiplier color "
	"percentage average_selection average_cores series_composition rendering_type per_cpu proc";

struct reader {
	struct import *import;
	struct set_users users;
	size_t event_count;
	const struct found_file *found; /* the file at hand */
	struct catalog_file *file;
	size_t option_set_count; /* of the category at hand */
	const xmlNode *option_sets[MAX_OPTION_SETS];
};

static void reader_release(struct reader *reader)
{
	set_users_release(&reader->users);
}

/* Without a layout the code stays whole, and the event has no config. */
static int write_terms(const struct kinds *kinds, const struct set_user *user, uint64_t code,
		       char terms[LAYOUT_TERMS_SIZE], struct eventdb_error *error)
{
	struct layout layout = kinds_layout(kinds, kinds_find(kinds, user->cpu, user->pmu));
	const uint64_t config[CONFIG_WORDS] = { code };
	struct field_value values[LAYOUT_MAX_FIELDS];
	uint64_t rest[CONFIG_WORDS];

	layout_split(&layout, slice_of(""), config, values, rest);
	if (layout.count && rest[0])
		return error_set(error, -ERANGE, "event 0x%" PRIx64 " does not fit %s's %s PMU",
				 code, user->cpu->name, user->pmu);
	layout_format(&layout, slice_of(""), config, terms);
	return 0;
}

/* `option` may be NULL. */
static int add_variant(struct reader *reader, const struct set_user *user, const xmlNode *node,
		       const xmlNode *option, struct eventdb_error *error)
{
	struct catalog *catalog = reader->import->catalog;
	const struct slice parts[] = { xml_attribute(node, "title"), xml_attribute(node, "name"),
				       xml_attribute(option, "name") };
	char terms[LAYOUT_TERMS_SIZE], brief[1024] = "";
	struct label label = { 0 };
	uint64_t code, delta = 0;
	int result;

	if (++reader->event_count > MAX_EVENTS)
		return error_set(error, -E2BIG, "the files make more than %d events", MAX_EVENTS);
	if ((result = xml_number(node, "event", 0, &code, error)) < 0 ||
	    (option && (result = xml_number(option, "event_delta", 0, &delta, error)) < 0))
		return result;
	if (option && (result = xml_check_attributes(reader->import, option,
						     "event_delta name description", error)) < 0)
		return result;
	if (__builtin_add_overflow(code, delta, &code))
		return error_set(error, -ERANGE, "event plus event_delta does not fit in 64 bits");
	if ((result = write_terms(&catalog->kinds, user, code, terms, error)) < 0)
		return result;
	for (size_t i = 0; i < ARRAY_SIZE(parts); i++) {
		const char *part = catalog_slice(catalog, parts[i]);

		if (!part[0] || strcmp(part, brief) == 0)
			continue;
		label_add(&label, part);
		if (!text_append(brief, sizeof(brief), "%s%s", brief[0] ? ": " : "", part))
			return error_set(error, -E2BIG, "its title and name exceed %zu bytes",
					 sizeof(brief) - 1);
	}
	if (!label.text[0])
		label_add_code(&label, code);

	struct event_claim event = {
		.claim = { user->cpu, reader->file },
		.pmu = user->pmu,
		.identifier = user->identifier,
		.name = label.text,
		.terms = terms,
		.brief = brief,
		.description = catalog_slice(catalog, xml_attribute(node, "description")),
		.obstacle = user->obstacle,
		.flags = EVENT_NAME_IS_MADE_UP,
	};

	return catalog_add_event(catalog, &event, error);
}

static int note_option_sets(struct reader *reader, const xmlNode *category,
			    struct eventdb_error *error)
{
	reader->option_set_count = 0;
	for (const xmlNode *node = NULL; (node = xml_next(category, node, "option_set"));) {
		if (reader->option_set_count == MAX_OPTION_SETS)
			return error_set(error, -E2BIG, "it has more than %d option sets",
					 MAX_OPTION_SETS);
		reader->option_sets[reader->option_set_count++] = node;
	}
	return 0;
}

static const xmlNode *find_option_set(const struct reader *reader, struct slice name)
{
	const char *wanted = catalog_slice(reader->import->catalog, name);

	for (size_t i = 0; i < reader->option_set_count; i++)
		if (slice_equals(xml_attribute(reader->option_sets[i], "name"), wanted))
			return reader->option_sets[i];
	return NULL;
}

static int add_event(struct reader *reader, struct set_user *user, const xmlNode *node,
		     struct eventdb_error *error)
{
	struct slice name = xml_attribute(node, "option_set");
	int result = 0;

	user->is_served = true;
	if (!user->cpu && (result = import_add_titled(reader->import, user->soc, "arm64", true,
						      &user->cpu, error)) < 0)
		return result;
	if (!name.length || user->ignores_options) {
		import_tally(reader->import,
			     "event[s] kept for all nodes only: select one with nodeid",
			     name.length != 0);
		return add_variant(reader, user, node, NULL, error);
	}

	const xmlNode *options = find_option_set(reader, name);

	if (!options || !xml_next(options, NULL, "option"))
		return error_set(error, -ENOENT, "its category has no options in a set '%.*s'",
				 SLICE_ARGS(name));
	for (const xmlNode *option = NULL; (option = xml_next(options, option, "option"));)
		if (result == 0)
			result = add_variant(reader, user, node, option, error);
	return result;
}

/* The first PMU that counts a category's events, or NULL. */
static struct set_user *first_user(struct reader *reader, const xmlNode *category)
{
	struct slice set = xml_attribute(category, "counter_set");
	const struct dict_entry *entry = NULL;

	if (set.length > 4 && memcmp(slice_end(set) - 4, "_cnt", 4) == 0)
		entry = dict_find(&reader->users.by_set, set.start, set.length - 4);
	/* A file without pmus.xml has one user, under no name, for its events of a core. */
	if (!entry && slice_equals(xml_attribute(category, "per_cpu"), "yes"))
		entry = dict_find(&reader->users.by_set, "", 0);
	return entry && entry->value ? &reader->users.rows.items[entry->value - 1] : NULL;
}

static int add_category(struct reader *reader, const xmlNode *category, struct eventdb_error *error)
{
	struct set_user *first = first_user(reader, category), *rows = reader->users.rows.items;
	int result = note_option_sets(reader, category, error);

	if (result < 0)
		return xml_blame(result, reader->found, category, error);
	for (const xmlNode *node = NULL; (node = xml_next(category, node, "event"));) {
		bool has_code = xml_attribute(node, "event").length;

		if (first)
			result =
				xml_check_attributes(reader->import, node, event_attributes, error);
		import_tally(reader->import, "event[s] left out: [it has|they have] no code",
			     !has_code);
		import_tally(reader->import,
			     "event[s] left out: pmus.xml ties [its|their] set to no PMU",
			     has_code && !first);
		for (struct set_user *user = first; result == 0 && has_code && user;
		     user = user->next ? &rows[user->next - 1] : NULL) {
			result = add_event(reader, user, node, error);
		}
		if (result < 0)
			return xml_blame(result, reader->found, node, error);
	}
	return 0;
}

/* Its claims come from reader->file. */
static int read_events(struct reader *reader, struct found_file *found, struct eventdb_error *error)
{
	autoxml xmlDoc *document = NULL;
	int result = xml_file_read(reader->import, found, &document, error);

	if (result < 0)
		return result;

	const xmlNode *top = xmlDocGetRootElement(document);

	reader->found = found;
	for (const xmlNode *category = NULL; (category = xml_next(top, category, "category"));)
		if ((result = add_category(reader, category, error)) < 0)
			return result;
	/* Those of <spe> are bits of a sample, and have no code. */
	for (const xmlNode *node = NULL; (node = xml_next(top, node, "event"));)
		if (xml_attribute(node, "event").length &&
		    !xmlStrEqual(node->parent->name, BAD_CAST "category"))
			return xml_blame(error_set(error, -EINVAL, "the event is in no category"),
					 found, node, error);
	return 0;
}

static bool has_events(const struct found_file *file)
{
	return import_peek(file, "<category") && import_peek(file, "<event ");
}

static int import_tree(struct import *import, struct found_file *index, struct eventdb_error *error)
{
	cleanup(reader_release) struct reader reader = { import };
	struct slice root = found_file_directory(index);
	int result;

	if ((result = import_open_source(import, root, NULL, error)) < 0 ||
	    (result = streamline_read_pmus(import, index, &reader.users, error)) < 0)
		return result;
	for (size_t i = 0; i < import->files.count; i++) {
		struct found_file *file = &import->files.items[i];
		const char *relative = found_file_below(file, root);

		if (!relative || file->is_taken ||
		    (!has_events(file) &&
		     (strncmp(relative, "events-", 7) != 0 || !strstr(relative, ".xml"))))
			continue;
		if ((result = import_add_file(import, file, relative, NULL, &reader.file, error)) <
			    0 ||
		    (result = read_events(&reader, file, error)) < 0)
			return result;
	}
	for (size_t i = 0; i < reader.users.rows.count; i++)
		import_tally(import, "PMU[s] of pmus.xml skipped: no file has [its|their] set",
			     !reader.users.rows.items[i].is_served);
	return 0;
}

static int import_lone_file(struct import *import, struct found_file *file,
			    struct eventdb_error *error)
{
	cleanup(reader_release) struct reader reader = { import };
	struct dict_entry *entry = dict_add(&reader.users.by_set, "", 0);
	struct set_user *user = array_push(&reader.users.rows);

	if (!entry || !user)
		return error_no_memory(error);
	if (!import->cpu || strcmp(import->cpu->arch, "arm64") != 0 || import->cpu->is_soc) {
		error_describe(error, "%s does not say which Arm CPU it is for", file->shown);
		error_hint(error, "name the directory that has pmus.xml, or use --cpu");
		return -EINVAL;
	}
	*user = (struct set_user){ import->cpu, "cpu" };
	entry->value = 1;

	struct claim claim = { 0 };
	int result = import_claim_lone_file(import, file, &claim, error);

	reader.file = claim.file;
	return result < 0 ? result : read_events(&reader, file, error);
}

static int import_streamline(struct import *import, struct eventdb_error *error)
{
	struct found_file *files = import->files.items;
	int result = 0;

	for (size_t i = 0; result == 0 && i < import->files.count; i++)
		if (!files[i].is_taken &&
		    (strcmp(files[i].name, "pmus.xml") == 0 || import_peek(&files[i], "<pmus")))
			result = import_tree(import, &files[i], error);
	for (size_t i = 0; result == 0 && i < import->files.count; i++)
		if (!files[i].is_taken && has_events(&files[i]))
			result = import_lone_file(import, &files[i], error);
	return result;
}

const struct dialect streamline_dialect = { "arm-streamline", "Arm Streamline", RANK_XML,
					    import_streamline };
