# libFuzzer targets: tests/fuzz/NAME.c, with its seeds in tests/fuzz/corpus/NAME/.

FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_SECONDS ?= 60
BY_PRODUCTS += $(O)/fuzz
run_fuzzer = BUILD='$(abspath $(O))' $(O)/fuzz/bin/fuzz-$(1) -timeout=10 -artifact_prefix=$(O)/fuzz/$(1)-

.PHONY: fuzz check-fuzz $(FUZZERS:%=fuzz-%) $(FUZZERS:%=replay-%)

# The table is only data, so the instrumented build borrows this one's.
fuzz: $(TABLE) $$(MACHINES)
	$(Q)$(MAKE) O=$(O)/fuzz TABLE=$(TABLE) CC=clang \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link $(SANITIZE)' $(FUZZERS:%=$(O)/fuzz/bin/fuzz-%)

$(FUZZERS:%=$(O)/bin/fuzz-%): $(O)/bin/fuzz-%: $(O)/obj/tests/fuzz/%.o $(O)/obj/tests/support.a \
		$(INTERNAL) $(TABLE)
	$(call say,LINK)
	$(Q)$(LINK) -fsanitize=fuzzer $(OUR_LIBS) $(shell $(PKG_CONFIG) --libs cmocka)

programs: $(call objects,tests/fuzz/*.c)

# New inputs go to the first directory, so the committed seeds stay as they are.
$(FUZZERS:%=fuzz-%): fuzz-%: fuzz
	$(Q)mkdir -p $(O)/fuzz/corpus/$*
	$(Q)$(call run_fuzzer,$*) -max_total_time=$(FUZZ_SECONDS) $(O)/fuzz/corpus/$* tests/fuzz/corpus/$*

check-fuzz: $(FUZZERS:%=replay-%)

$(FUZZERS:%=replay-%): replay-%: fuzz
	$(Q)$(call run_fuzzer,$*) -runs=0 tests/fuzz/corpus/$* >$(O)/fuzz/$*.log 2>&1 || \
		{ tail -n 60 $(O)/fuzz/$*.log; exit 1; }
	@echo "  PASS   fuzz-$* ($(words $(wildcard tests/fuzz/corpus/$*/*)) seeds)"
