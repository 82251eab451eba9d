/*
 * Reading a code that is one number:
 *
 *   number = [ "0x" ] hex [ "ull" | "H" ]  |  ( "r" | "raw " ) hex  |  "Event[" hex "]"
 *          | [ unit ] "PMCx" hex
 */
#include "eventdb/base/array.h"
#include "eventdb/decode/reader.h"

int number_parse(struct slice text, unsigned base, uint64_t *value)
{
	if (text.length && ascii_lower(slice_end(text)[-1]) == 'h')
		return slice_to_u64((struct slice){ text.start, text.length - 1 }, 16, value);
	/* Without its digit, "full" would be 0xf. */
	for (int i = 0; i < 3 && text.length > 1 && ascii_is_digit(text.start[0]); i++)
		if (ascii_lower(slice_end(text)[-1]) == 'l' ||
		    ascii_lower(slice_end(text)[-1]) == 'u')
			text.length--;
	return slice_to_u64(text, base, value);
}

static bool skip_amd_unit(struct slice *text, struct code *code)
{
	static const char units[][2][8] = {
		{ "PMCx", "" },		  { "L3PMCx", "amd_l3" }, { "DFPMCx", "amd_df" },
		{ "UMCPMCx", "amd_umc" }, { "NBPMCx", "amd_nb" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(units); i++) {
		if (slice_skip_nocase(text, units[i][0])) {
			code->pmu = slice_of(units[i][1]);
			return true;
		}
	}
	return false;
}

int read_number(struct code *code, struct slice text)
{
	code->form = CODE_RAW;
	if (slice_skip(&text, "raw "))
		return slice_to_u64(slice_trim(text), 16, &code->config);
	/* "read" is a name before it is a code. */
	if (slice_has_digit(text) && slice_skip_nocase(&text, "r"))
		return slice_to_u64(text, 16, &code->config);
	if (text.length && slice_end(text)[-1] == ']' && slice_skip_nocase(&text, "Event["))
		return slice_to_u64((struct slice){ text.start, text.length - 1 }, 16,
				    &code->config);
	code->form = CODE_PMC;
	if (skip_amd_unit(&text, code))
		return slice_to_u64(text, 16, &code->config);
	code->form = CODE_HEX;

	int result = number_parse(text, 16, &code->config);

	/* Programs do not pad decimal numbers, and one digit reads the same both ways. */
	if (text.length < 2 || text.start[0] == '0' || slice_to_u64(text, 10, &code->decimal) < 0)
		return result;
	code->form = CODE_DIGITS;
	if (result == -ERANGE)
		code->config = 0; /* only decimal */
	return 0;
}
