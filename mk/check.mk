# The test suite. TESTS narrows it: make check TESTS="resolve linkage"

UNIT_TESTS := $(patsubst tests/unit/%.c,$(O)/tests/%,$(sort $(wildcard tests/unit/test-*.c)))
CLI_TESTS := $(sort $(wildcard tests/cli/test-*.sh))
chosen = $(if $(TESTS),$(filter $(foreach name,$(TESTS),%/test-$(name) %/test-$(name).sh),$(1)),$(1))
TEST_ENVIRONMENT = BUILD='$(abspath $(O))' VENDOR_DATA='$(abspath $(DATA))' CC='$(CC)' \
	CFLAGS='$(CFLAGS) $(LDFLAGS)'
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

BY_PRODUCTS += $(UNIT_TESTS) $(O)/sanitized $(O)/coverage

.PHONY: check-sanitized coverage programs

$(O)/obj/tests/support.a: $(call objects,tests/support/*.c)
	$(call say,AR)
	$(Q)rm -f $@; $(AR) qcD $@ $^

$(O)/tests/%: $(O)/obj/tests/unit/%.o $(O)/obj/tests/support.a $(INTERNAL) $(TABLE)
	$(call say,LINK)
	$(Q)$(LINK) $(OUR_LIBS) $(shell $(PKG_CONFIG) --libs cmocka) -lm

check: all $(call chosen,$(UNIT_TESTS))
	$(Q)$(TEST_ENVIRONMENT) tests/run $(call chosen,$(UNIT_TESTS) $(CLI_TESTS))

# Everything that compiles, for builds with -Werror.
programs: all $(UNIT_TESTS)

# A finding must not look like the status 1 that a test expects of a failing command.
check-sanitized:
	$(Q)ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 $(MAKE) check \
		O=$(O)/sanitized CFLAGS='-O1 -g $(SANITIZE)'

# Line coverage of eventdb/ under the suite, the least covered files first.
coverage:
	$(Q)find $(O)/coverage -name '*.gcda' -delete 2>/dev/null || true
	$(Q)$(MAKE) check O=$(O)/coverage CC=gcc CFLAGS='-O0 -g --coverage'
	$(Q)LC_ALL=C gcov -n $(O)/coverage/obj/eventdb/*/*.o 2>/dev/null | awk -f tests/coverage.awk
