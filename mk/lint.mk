# Layout and static checks, on every source file or on some: make lint FILES="eventdb/base/*.c"

SOURCE_DIRS := .ci completions docs eventdb include scripts tests tools
lint_files = $(sort $(shell find $(wildcard $(or $(FILES),$(SOURCE_DIRS))) /dev/null -type f))
lint_c = $(filter %.c %.h,$(lint_files))
lint_shell = $(shell awk '/^(.!.*[ /](ba)?sh|. shellcheck shell=.*)$$/ { print FILENAME } \
	{ nextfile }' $(lint_files) /dev/null)
# Kernel modules build only against a kernel's headers.
lint_tidy = $(shell grep -L '^.include <linux/module.h>' $(filter %.c,$(lint_c)) </dev/null)

.PHONY: lint lint-format lint-shell lint-tidy
lint: lint-format lint-shell lint-tidy

lint-format:
	$(Q)$(if $(lint_c),clang-format --dry-run -Werror $(lint_c))

lint-shell:
	$(Q)$(if $(lint_shell),shellcheck -x -P SCRIPTDIR $(lint_shell))

ifneq ($(filter lint lint-tidy,$(MAKECMDGOALS)),)
lint-tidy: $(addprefix tidy/,$(filter %.c,$(lint_tidy)))
endif

# Without carets the compiler does not count the warnings that it hid in system headers.
tidy/%: FORCE
	$(Q)clang-tidy --quiet $* -- $(OUR_CFLAGS) -fno-caret-diagnostics
