/* Reading perf's terms and the modifiers after them. */
#include "eventdb/base/array.h"
#include "eventdb/decode/reader.h"
#include "eventdb/encode/suffix.h"
#include "eventdb/table/names.h"
#include "eventdb/table/terms.h"

/* Some versions of perf list print the period as "(null)". */
bool term_is_passive(struct slice name)
{
	return term_is_rate(name) || term_is_setting(name) || slice_equals(name, "name") ||
	       slice_equals(name, "cpu") || slice_equals(name, "(null)");
}

int reader_add_term(const struct reader *reader, struct code_term term)
{
	struct code *code = reader->code;
	const char *perf_name = term.is_bare ? NULL : term_of_field(term.name);

	if (term_is_passive(term.name))
		return 0;
	if (code->term_count == CODE_MAX_TERMS)
		return reader_fail(reader, code->text, -E2BIG, "more than %d terms",
				   CODE_MAX_TERMS);
	if (perf_name)
		term.name = slice_of(perf_name);
	/* Two events were run together, and one would be lost. */
	for (size_t i = 0; i < code->term_count && slice_equals(term.name, "event"); i++)
		if (slice_equals(code->terms[i].name, "event"))
			return reader_fail(reader, code->text, -EINVAL, "'event' is given twice");
	code->terms[code->term_count++] = term;
	return 0;
}

int reader_add_terms(const struct reader *reader, struct slice terms)
{
	struct slice rest = terms;
	struct term term;
	int result = 0;

	while (result == 0 && terms_next_escaped(&rest, &term)) {
		struct code_term read = { term.name, .is_bare = !term.value.start };

		if (!term.name.length)
			return reader_fail(reader, terms, -EINVAL, "a term has no name");
		if (!term_is_passive(term.name) &&
		    (result = term_number(&term, &read.value, reader->error)) < 0) {
			if (!term.value.length || !pmu_name_is_ptt(reader->code->pmu))
				return reader_blame(reader, term.value, result);
			read.word = term.value;
		}
		result = reader_add_term(reader, read);
	}
	return result;
}

int reader_add_suffix(const struct reader *reader, struct slice text)
{
	struct suffix suffix;

	suffix.modifiers = (struct modifiers){ 0 };
	suffix.count = 0;
	slice_skip(&text, ":");

	int result = suffix_parse(&suffix, reader->input, text, reader->error);

	for (size_t i = 0; i < suffix.count && result == 0; i++)
		result = reader_add_term(
			reader, (struct code_term){ suffix.terms[i].name, suffix.terms[i].value });
	return result;
}
